package editor

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// dialogWidth is as wide as a line is comfortable to read. Long items and values widen a dialog up to widestDialog.
	dialogWidth, widestDialog = 66, 120
	// noteColumn is the furthest that the notes of a menu go from the start of their labels, to be in line.
	noteColumn = 22
)

// menu is a dialog that offers things to do.
type menu struct {
	list
	title, intro string
	items        []item
}

// item is a line of a menu. Its key, which it need not have, chooses it at once.
type item struct {
	key, label, note string
	// value is what it puts in a field, if it is offered for one.
	value  string
	swatch *art.Tile
	// remove, which it need not have, deletes what it stands for.
	run, remove func()
}

func (it item) answersTo(k tea.KeyPressMsg) bool {
	if k.Text != "" {
		return it.key == k.Text
	}
	return strings.EqualFold(it.key, keyName(k))
}

func (m *menu) hints() []string {
	hints := []string{"↑↓", "move", "Enter", "choose", "Esc", "close"}
	if m.items[m.row].remove != nil {
		hints = append(hints, "Ctrl+X", "remove")
	}
	return hints
}

func (m *menu) update(msg tea.Msg) bool {
	_, clicked := msg.(tea.MouseClickMsg)
	chosen := m.browse(msg, len(m.items)) && clicked || confirms(msg)
	k, pressed := msg.(tea.KeyPressMsg)
	if remove := m.items[m.row].remove; remove != nil && keyName(k) == "ctrl+x" {
		remove()
		return false
	}
	for i, it := range m.items {
		if pressed && it.answersTo(k) {
			m.row, chosen = i, true
		}
	}
	if chosen {
		m.items[m.row].run()
	}
	return !chosen && !clicked && !cancels(msg) && k.Code != tea.KeyF1
}

// columns returns the width of the keys, that of the labels which have notes, and that of a box which shortens nothing.
func (m *menu) columns() (keys, labels, box int) {
	for _, it := range m.items {
		keys = max(keys, screen.Width(it.key))
		if it.note != "" {
			labels = max(labels, min(screen.Width(it.label), noteColumn))
		}
	}
	for _, it := range m.items {
		box = max(box, it.indent(keys)+it.width(labels)+4)
	}
	return keys, labels, min(max(box, dialogWidth), widestDialog)
}

// indent returns the columns before its label.
func (it item) indent(keys int) int {
	if it.swatch != nil {
		return keys + 7
	}
	return keys + 4
}

// width returns that of its label and its note.
func (it item) width(labels int) int {
	if it.note == "" {
		return screen.Width(it.label)
	}
	return max(screen.Width(it.label), labels) + 2 + screen.Width(it.note)
}

// wrapped returns the lines of its label and then of its note, or nil if one line holds both.
func (it item) wrapped(labels, width int) (lines []notice) {
	if it.width(labels) <= width {
		return nil
	}
	for _, line := range art.Wrap(it.label, width) {
		lines = append(lines, notice{text: line})
	}
	if it.note != "" {
		for _, line := range art.Wrap(it.note, width) {
			lines = append(lines, notice{line, art.Grey})
		}
	}
	return lines
}

// layOut wraps the items that are too long: all of them if they then fit a height, or else the marked one.
func (m *menu) layOut(height int, wrap func(item) []notice) (wrapped map[int][]notice) {
	for _, all := range []bool{len(m.items) < height, false} {
		m.owners, wrapped = m.owners[:0], map[int][]notice{}
		for i, it := range m.items {
			if all || i == m.row {
				wrapped[i] = wrap(it)
			}
			for range max(len(wrapped[i]), 1) {
				m.owners = append(m.owners, i)
			}
		}
		if !all || len(m.owners) <= height {
			break
		}
	}
	return wrapped
}

func (m *menu) draw(b *screen.Buffer, area screen.Rect) {
	const shortestNote = 12
	keys, labels, width := m.columns()
	introRows := noteRows(area, width, m.intro)
	wrapped := m.layOut(area.H-2-introRows, func(it item) []notice { return it.wrapped(labels, min(width, area.W)-4-it.indent(keys)) })
	drawNote(b, m.frame(b, area, m.title, width, len(m.owners), introRows), notice{m.intro, art.White})
	r := m.rows
	for n, i := range m.owners[m.first : m.first+r.H] {
		it := m.items[i]
		top, _ := slices.BinarySearch(m.owners, i)
		x, y, end := r.X+it.indent(keys), r.Y+n, r.X+r.W
		mark, style := marker(i == m.row)
		if m.first+n == top {
			b.Text(r.X, y, 1, mark, style)
			b.Text(r.X+2, y, keys, it.key, art.Plain(art.Gold))
			if it.swatch != nil {
				it.swatch.Draw(b, x-3, y)
			}
		}
		if it.note != "" && i != m.row {
			style = art.Plain(art.White)
		}
		if wrapped[i] != nil {
			line := wrapped[i][m.first+n-top]
			if line.colour != 0 {
				style = art.Plain(line.colour)
			}
			b.Text(x, y, end-x, line.text, style)
			continue
		}
		x += max(art.Line(b, x, y, end-x, it.label, style), labels) + 2
		if end-x >= min(screen.Width(it.note), shortestNote) {
			b.Text(x, y, end-x, art.Clip(it.note, end-x), art.Plain(art.Grey))
		}
	}
}
