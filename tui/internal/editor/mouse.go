package editor

import (
	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
)

// wheelStep is how many cells or lines one notch of the wheel scrolls.
const wheelStep = 3

// button is a part of the last picture that can be clicked.
type button struct {
	area screen.Rect
	run  func()
}

func within(r screen.Rect, m tea.Mouse) bool { return r.Has(m.X, m.Y) }

// wheel returns the way that the wheel was turned. Shift turns it sideways.
func wheel(m tea.Mouse) grid.Dir {
	shifted := m.Mod&tea.ModShift != 0
	switch {
	case m.Button == tea.MouseWheelLeft, m.Button == tea.MouseWheelUp && shifted:
		return grid.Left
	case m.Button == tea.MouseWheelRight, m.Button == tea.MouseWheelDown && shifted:
		return grid.Right
	case m.Button == tea.MouseWheelUp:
		return grid.Up
	}
	return grid.Down
}

// wheelLines returns how far down the wheel moves in a list.
func wheelLines(m tea.Mouse) int { return grid.Cell{}.Step(wheel(m), wheelStep).Y }

func (e *Editor) mouse(msg tea.MouseMsg) {
	m := msg.Mouse()
	if _, clicked := msg.(tea.MouseClickMsg); clicked && e.pressButton(m) || e.toDialog(msg) {
		return
	}
	dragging := e.stroke != nil && e.stroke.dragged
	switch msg.(type) {
	case tea.MouseClickMsg:
		e.click(m)
	case tea.MouseMotionMsg:
		if dragging {
			e.moveTo(e.view.cellAt(m.X, m.Y))
		}
	case tea.MouseReleaseMsg:
		if dragging {
			e.finish(e.brush)
		}
	case tea.MouseWheelMsg:
		if within(e.view.panel, m) {
			e.panel.first += wheelLines(m)
		} else {
			e.moveTo(e.view.scroll(wheel(m), e.draft, e.cursor))
		}
	}
}

func (e *Editor) pressButton(m tea.Mouse) bool {
	e.notice = notice{}
	for _, b := range e.buttons {
		if m.Button == tea.MouseLeft && within(b.area, m) {
			b.run()
			return true
		}
	}
	return false
}

func (e *Editor) click(m tea.Mouse) {
	cell := e.view.cellAt(m.X, m.Y)
	if !within(e.view.board, m) || cell != e.onGrid(cell) {
		return
	}
	e.moveTo(cell)
	switch {
	case m.Button != tea.MouseLeft:
		if e.draft.Legend().Meaning(e.draft.At(cell)).Known {
			e.brush = e.draft.At(cell)
		}
	case e.route != 0:
		e.addPatrolPoint()
	default:
		if e.stroke == nil || e.stroke.tool == selectTool {
			e.begin()
		}
		e.stroke.dragged = true
	}
}
