// Package draft is a map's file while it is being edited. It holds the file's
// own lines, not a parsed map, so whatever is not edited stays byte for byte,
// mistakes included.
package draft

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/cango/cango/internal/text/maptext"
)

// Draft is the text of a map, with its history. One goroutine owns it.
type Draft struct {
	// UndoBytes, if set, is how much history is kept. Past it the oldest steps are forgotten.
	UndoBytes int

	state
	lines   []line
	history history

	// The rest follows from the lines.
	opening, closing int   // the lines of the two fences, or none
	rows             []int // the line of each row
	width            int
	legend           *Legend
}

// none is the index of a line that is not there.
const none = -1

// state is all that undo restores besides the lines.
type state struct {
	encoding maptext.Encoding
	// unended says that the file stops short of its last line's end.
	unended  bool
	revision int
}

// line is a line of the file. Its Number is not kept up.
type line struct {
	maptext.Line
	cells int
}

func newLine(text, end string) line {
	l := line{Line: maptext.Line{Text: text, End: end}}
	l.cells = utf8.RuneCountInString(l.Trimmed())
	return l
}

// Parse returns the draft of a file. It fails only for one that is not plain
// text, or is far too large.
func Parse(file []byte) (*Draft, error) {
	encoding, lines, err := maptext.ReadAll(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	d := &Draft{state: state{encoding: encoding}}
	for _, l := range lines {
		if l.End == "" {
			d.unended, l.End = true, d.lineEnd()
		}
		d.lines = append(d.lines, newLine(l.Text, l.End))
	}
	d.index()
	return d, nil
}

// lineEnd returns the end for a new line.
func (d *Draft) lineEnd() string {
	if len(d.lines) == 0 {
		return "\n"
	}
	return d.lines[0].End
}

// index finds the front matter and the rows. A blank line inside the grid
// counts as a row without cells, so that it can be drawn on.
func (d *Draft) index() {
	matters := func(l line) bool { return l.cells > 0 && !l.IsComment() }
	d.opening, d.closing, d.rows, d.width = none, none, d.rows[:0], 0
	first := slices.IndexFunc(d.lines, matters)
	if first != none && d.lines[first].IsFence() {
		d.opening, first = first, len(d.lines)
		if n := slices.IndexFunc(d.lines[d.opening+1:], line.IsFence); n != none {
			d.closing = d.opening + 1 + n
			first = d.closing + 1
		}
	}
	height := 0
	for i := max(first, 0); i < len(d.lines); i++ {
		if l := d.lines[i]; matters(l) {
			d.rows, d.width = append(d.rows, i), max(d.width, l.cells)
			height = len(d.rows)
		} else if height > 0 && !l.IsComment() {
			d.rows = append(d.rows, i)
		}
	}
	d.rows = d.rows[:height]
}

// Snapshot returns a function that gives the file as it is now. That function,
// which does the slow part, may be called later and from any goroutine.
func (d *Draft) Snapshot() func() []byte {
	lines, encoding := make([]maptext.Line, len(d.lines)), d.encoding
	for i, l := range d.lines {
		lines[i] = l.Line
	}
	if d.unended && len(lines) > 0 {
		lines[len(lines)-1].End = ""
	}
	return func() []byte { return encoding.Encode(lines) }
}

// Bytes returns the file.
func (d *Draft) Bytes() []byte { return d.Snapshot()() }

// Become replaces the whole text with another's, as an edit that can be undone.
func (d *Draft) Become(other *Draft) {
	d.splice(0, len(d.lines), slices.Clone(other.lines)...)
	d.encoding, d.unended = other.encoding, other.unended
	d.index()
}

// Lines returns the number of lines in the file.
func (d *Draft) Lines() int { return len(d.lines) }

// Length returns about how many bytes the file has.
func (d *Draft) Length() (n int) {
	for _, l := range d.lines {
		n += len(l.Text) + len(l.End)
	}
	return n
}

// Line returns the text of a line, counted from 0.
func (d *Draft) Line(i int) string { return d.lines[i].Text }

// RowAt returns the row that is written on line i, if one is.
func (d *Draft) RowAt(i int) (y int, ok bool) { return slices.BinarySearch(d.rows, i) }

// LineOf returns the line on which row y is written.
func (d *Draft) LineOf(y int) int { return d.rows[y] }

// ReplaceLines puts texts in place of n lines from line i.
func (d *Draft) ReplaceLines(i, n int, texts ...string) {
	lines := d.newLines(texts)
	if n > 0 && len(lines) > 0 {
		lines[len(lines)-1].End = d.lines[i+n-1].End
	}
	d.splice(i, n, lines...)
	d.index()
}

func (d *Draft) newLines(texts []string) []line {
	lines := make([]line, len(texts))
	for i, text := range texts {
		lines[i] = newLine(text, d.lineEnd())
	}
	return lines
}
