package editor

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// dialogWidth is as wide as a line is comfortable to read.
	dialogWidth = 66
	// maxIntroRows leaves most of a small window to the items of a menu.
	maxIntroRows = 6
)

// list is the box and the scrolling that dialogs have in common.
type list struct {
	box        art.Box
	row, first int
	// rows is where the rows were last drawn.
	rows screen.Rect
}

// frame draws a box for n rows, and a note of the given height above them, in
// the middle of an area. It returns the place for the note.
func (l *list) frame(b *screen.Buffer, area screen.Rect, title string, width, n, noteRows int) screen.Rect {
	w, h := min(width, area.W), min(n+noteRows+2, area.H)
	note := l.box.Frame(b, screen.Rect{X: (area.W - w) / 2, Y: area.Y + (area.H-h)/2, W: w, H: h}, title, art.Gold)
	l.rows = note
	note.H = max(min(noteRows, note.H-min(n, 3)), 0)
	l.rows.Y, l.rows.H = l.rows.Y+note.H, l.rows.H-note.H
	l.first = max(min(scrolled(l.first, l.row, l.rows.H), n-l.rows.H), 0)
	if l.first+l.rows.H < n {
		art.Right(b, l.rows.X+l.rows.W, l.rows.Y+l.rows.H, " ▾ more ", art.Plain(art.Grey))
	}
	return note
}

// drawNote draws as much of a note as fits.
func drawNote(b *screen.Buffer, r screen.Rect, n notice) {
	lines := art.Wrap(n.text, r.W)
	for i, line := range lines[:min(len(lines), r.H)] {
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
			l.row = min(l.first+msg.Y-l.rows.Y, n-1)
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

func (m *menu) draw(b *screen.Buffer, area screen.Rect) {
	introRows := min(len(art.Wrap(m.intro, min(dialogWidth, area.W)-4))+1, maxIntroRows)
	drawNote(b, m.frame(b, area, m.title, dialogWidth, len(m.items), introRows), notice{m.intro, art.White})
	keyWidth, noteColumn := 0, 0
	for _, it := range m.items {
		keyWidth = max(keyWidth, screen.Width(it.key))
		if it.note != "" {
			noteColumn = max(noteColumn, min(screen.Width(it.label), dialogWidth/3))
		}
	}
	r := m.rows
	for i, it := range m.items[m.first : m.first+r.H] {
		mark, style := marker(m.first+i == m.row)
		x, y := r.X+keyWidth+4, r.Y+i
		b.Text(r.X, y, 1, mark, style)
		b.Text(r.X+2, y, keyWidth, it.key, art.Plain(art.Gold))
		if it.swatch != nil {
			it.swatch.Draw(b, x, y)
			x += 3
		}
		if it.note != "" && m.first+i != m.row {
			style = art.Plain(art.White)
		}
		x += max(b.Text(x, y, r.X+r.W-x, it.label, style), noteColumn) + 2
		b.Text(x, y, r.X+r.W-x, ansi.Truncate(it.note, r.X+r.W-x, "…"), art.Plain(art.Grey))
	}
}
