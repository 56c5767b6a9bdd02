package draft

import (
	"slices"
	"strings"

	"github.com/cango/cango/grid"
)

// lineBytes is about what a line in the history costs besides its text.
const lineBytes = 96

// history holds the steps that can be undone and redone.
type history struct {
	done, undone []step
	// open gathers the changes since the last Commit.
	open      step
	bytes     int // of done
	revisions int
}

// step is what one undo takes back.
type step struct {
	changes       []change
	before, after state
	where         grid.Cell
	bytes         int
}

// change is lines that were replaced by others. If it is partial, old and new
// each hold just the part of one line that differs, which starts at offset.
type change struct {
	line, offset int
	partial      bool
	old, new     []line
}

// splice replaces n lines from line i. The caller then calls index.
func (d *Draft) splice(i, n int, lines ...line) {
	if old := d.lines[i : i+n]; !slices.Equal(old, lines) {
		d.record(change{line: i, old: slices.Clone(old), new: lines})
	}
}

// rewrite replaces the text of line i, and remembers only the part that differs.
func (d *Draft) rewrite(i int, text string) {
	old, offset := d.lines[i].Text, 0
	if old == text {
		return
	}
	for old != "" && text != "" && old[0] == text[0] {
		old, text, offset = old[1:], text[1:], offset+1
	}
	for old != "" && text != "" && old[len(old)-1] == text[len(text)-1] {
		old, text = old[:len(old)-1], text[:len(text)-1]
	}
	part := func(s string) []line { return []line{newLine(strings.Clone(s), "")} }
	d.record(change{line: i, offset: offset, partial: true, old: part(old), new: part(text)})
}

func (d *Draft) record(c change) {
	h := &d.history
	if len(h.open.changes) == 0 {
		h.open.before = d.state
	}
	h.open.changes, h.undone = append(h.open.changes, c), nil
	for _, l := range slices.Concat(c.old, c.new) {
		h.open.bytes += lineBytes + len(l.Text)
	}
	h.revisions++
	d.revision = h.revisions
	d.apply(c, c.old, c.new)
}

func (d *Draft) apply(c change, from, to []line) {
	if !c.partial {
		d.lines = slices.Replace(d.lines, c.line, c.line+len(from), to...)
		return
	}
	l := d.lines[c.line]
	d.lines[c.line] = newLine(l.Text[:c.offset]+to[0].Text+l.Text[c.offset+len(from[0].Text):], l.End)
}

// Revision names the present text. Undo and redo bring back earlier revisions.
func (d *Draft) Revision() int { return d.revision }

// Uncommitted returns about how many bytes the edits since the last Commit take.
func (d *Draft) Uncommitted() int { return d.history.open.bytes }

// Discard takes back the edits since the last Commit, for good.
func (d *Draft) Discard() {
	h := &d.history
	if len(h.open.changes) > 0 {
		d.takeBack(h.open)
		h.open = step{}
	}
}

func (d *Draft) takeBack(s step) {
	for _, c := range slices.Backward(s.changes) {
		d.apply(c, c.new, c.old)
	}
	d.state = s.before
	d.index()
}

// Commit makes one step of the edits since the last Commit, if there were any.
// Undo and Redo give back where they were made.
func (d *Draft) Commit(where grid.Cell) {
	h := &d.history
	if len(h.open.changes) == 0 {
		return
	}
	h.open.after, h.open.where = d.state, where
	h.done, h.bytes, h.open = append(h.done, h.open), h.bytes+h.open.bytes, step{}
	for d.UndoBytes > 0 && h.bytes > d.UndoBytes && len(h.done) > 1 {
		h.bytes -= h.done[0].bytes
		h.done[0], h.done = step{}, h.done[1:]
	}
}

// Undo takes back the last step, if there is one.
func (d *Draft) Undo() (where grid.Cell, ok bool) {
	d.Commit(grid.Cell{})
	h := &d.history
	s, ok := move(&h.done, &h.undone)
	if ok {
		d.takeBack(s)
		h.bytes -= s.bytes
	}
	return s.where, ok
}

// Redo repeats the last step that was undone, if there is one.
func (d *Draft) Redo() (where grid.Cell, ok bool) {
	h := &d.history
	s, ok := move(&h.undone, &h.done)
	if ok {
		for _, c := range s.changes {
			d.apply(c, c.old, c.new)
		}
		d.state, h.bytes = s.after, h.bytes+s.bytes
		d.index()
	}
	return s.where, ok
}

// move takes the top step from one stack to the other.
func move(from, to *[]step) (step, bool) {
	top := len(*from) - 1
	if top < 0 {
		return step{}, false
	}
	s := (*from)[top]
	*from, *to = (*from)[:top], append(*to, s)
	return s, true
}
