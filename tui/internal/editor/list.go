package editor

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// list is the box and the scrolling that dialogs have in common.
type list struct {
	box        art.Box
	row, first int
	// rows is where the rows were last drawn.
	rows screen.Rect
	// owners has the row of each line, where rows may take several. first then counts lines.
	owners []int
}

// frame draws a box for n lines, and a note of the given height above them, in
// the middle of an area. It returns the place for the note.
func (l *list) frame(b *screen.Buffer, area screen.Rect, title string, width, n, noteH int) screen.Rect {
	w, h := min(width, area.W), min(n+noteH+2, area.H)
	note := l.box.Frame(b, screen.Rect{X: (area.W - w) / 2, Y: area.Y + (area.H-h)/2, W: w, H: h}, title, art.Gold)
	top, foot := l.row, l.row
	if l.owners != nil {
		top, _ = slices.BinarySearch(l.owners, l.row)
		foot, _ = slices.BinarySearch(l.owners, l.row+1)
		foot--
	}
	l.rows = note
	note.H = max(min(noteH, note.H-min(n, max(3, foot-top+1))), 0)
	l.rows.Y, l.rows.H = l.rows.Y+note.H, l.rows.H-note.H
	l.first = max(min(scrolled(l.first, foot, l.rows.H), top, n-l.rows.H), 0)
	if l.first+l.rows.H < n {
		art.Right(b, l.rows.X+l.rows.W, l.rows.Y+l.rows.H, " ▾ more ", art.Plain(art.Grey))
	}
	return note
}

// noteRows returns the height of the longest of some notes in a dialog, with a gap below it unless the area is low.
func noteRows(area screen.Rect, width int, notes ...string) (rows int) {
	for _, note := range notes {
		rows = max(rows, len(art.Wrap(note, min(width, area.W)-4)))
	}
	return rows + min((area.H+2)/lowWindow, 1)
}

// drawNote draws as much of a note as fits.
func drawNote(b *screen.Buffer, r screen.Rect, n notice) {
	lines := art.Wrap(n.text, r.W)
	for i, line := range lines[:min(len(lines), r.H)] {
		if i == r.H-1 && len(lines) > r.H {
			line = art.Clip(line+" …", r.W)
		}
		b.Text(r.X, r.Y+i, r.W, line, art.Plain(n.colour))
	}
}

// browse moves among n rows, and reports whether the message is one that does.
func (l *list) browse(msg tea.Msg, n int) bool {
	step := 0
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		step = map[string]int{"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pgup": -l.rows.H, "pgdown": l.rows.H}[keyName(msg)]
	case tea.MouseWheelMsg:
		step = wheelLines(msg.Mouse())
	case tea.MouseClickMsg:
		if within(l.rows, msg.Mouse()) {
			line := l.first + msg.Y - l.rows.Y
			if l.row = min(line, n-1); line < len(l.owners) {
				l.row = l.owners[line]
			}
			return true
		}
	}
	l.row = max(min(l.row+step, n-1), 0)
	return step != 0
}

func cancels(msg tea.Msg) bool {
	k, ok := msg.(tea.KeyPressMsg)
	return ok && (keyName(k) == "esc" || keyName(k) == "ctrl+c")
}

func confirms(msg tea.Msg) bool {
	k, ok := msg.(tea.KeyPressMsg)
	return ok && keyName(k) == "enter"
}

// scrolled returns the first line of a list, moved as little as it takes to show line i.
func scrolled(first, i, shown int) int { return max(min(first, i), i-shown+1, 0) }

func marker(selected bool) (string, screen.Style) {
	if selected {
		return "▸", art.Bold(art.Gold)
	}
	return " ", art.Plain(art.Grey)
}
