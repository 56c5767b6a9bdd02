package game

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
)

// settleTime is how long a box takes no click after it appears or acts, lest the second of a double click buy or undo something.
const settleTime rules.Millis = 400

// On every screen but the board, the mouse stands for keys.
var (
	enterKey, escapeKey = tea.Key{Code: tea.KeyEnter}, tea.Key{Code: tea.KeyEscape}
	buttonKeys          = map[tea.MouseButton]tea.Key{
		tea.MouseRight: escapeKey, tea.MouseWheelUp: {Code: tea.KeyUp}, tea.MouseWheelDown: {Code: tea.KeyDown},
	}
)

// clicker is a screen with rows to click on.
type clicker interface {
	// click takes one of the left button, and returns the key that it stands for, or the zero Key.
	click(x, y int) tea.Key
}

// mouse turns clicks into keys. All screens share one, since the two clicks of a double may land on different screens.
type mouse struct {
	// actedAt is when a click last stood for a key.
	actedAt time.Time
}

// tooSoon reports whether a button is the left one, within settleTime of a click that has acted.
func (m *mouse) tooSoon(b tea.MouseButton) bool {
	return b == tea.MouseLeft && time.Since(m.actedAt) < time.Duration(settleTime)*time.Millisecond
}

// key returns the key that the mouse stands for on a screen, if any.
func (m *mouse) key(on clicker, msg tea.Msg) (k tea.Key, ok bool) {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		k = buttonKeys[msg.Button]
	case tea.MouseClickMsg:
		if k = buttonKeys[msg.Button]; msg.Button == tea.MouseLeft && !m.tooSoon(msg.Button) {
			k = on.click(msg.X, msg.Y)
		}
		if k.Code != 0 {
			m.actedAt = time.Now()
		}
	}
	return k, k.Code != 0
}

// anyClick is a screen with no rows, which a click moves on or closes.
type anyClick struct{ key tea.Key }

func (a anyClick) click(int, int) tea.Key { return a.key }

// list is where some rows were last drawn.
type list struct {
	screen.Rect
	// first is the number of the top one, and gap how many lines each has after its first.
	first, gap int
	// frame is the box round them.
	frame screen.Rect
	// clicked is the number of the row that a click has picked, plus 1, and clickedY the line that it was on.
	clicked, clickedY int
}

// scroll sets and returns first. The picked row goes to the middle, unless a click picked it: a second must find it in its place.
func (l *list) scroll(row, shown, rows int) int {
	if l.clicked != row+1 {
		l.first, l.clicked = row-shown/2, 0
	}
	l.first = max(min(l.first, row, rows-shown), row-shown+1, 0)
	return l.first
}

// click picks the row at a place. On one that is picked already it is Enter, and outside the box it is Esc.
func (l *list) click(x, y int, row *int) tea.Key {
	switch at := l.first + (y-l.Y)/(l.gap+1); {
	case !l.frame.Has(x, y):
		return escapeKey
	case l.Has(x, y) && at == *row, l.clicked == *row+1 && y == l.clickedY: // its description may have pushed it up
		return enterKey
	case l.Has(x, y):
		*row, l.clicked, l.clickedY = at, at+1, y
	}
	return tea.Key{}
}

// point takes a click, or a turn of the wheel.
func (p *play) point(msg tea.MouseMsg) {
	m := msg.Mouse()
	_, clicked := msg.(tea.MouseClickMsg)
	if !clicked && m.Button != tea.MouseWheelUp && m.Button != tea.MouseWheelDown {
		return
	}
	p.asking = noQuestion
	switch option := p.talk.box.optionAt(m.X, m.Y); {
	case p.prefs.mouse.tooSoon(m.Button):
	case p.overlay != nil:
		p.pointAtOverlay(msg)
	case m.Button == tea.MouseWheelUp && p.talk.box.turnsAt(m.X, m.Y):
		p.talk.box.page += p.talk.box.pages - 1
	case m.Button == tea.MouseWheelDown && p.talk.box.turnsAt(m.X, m.Y):
		p.talk.box.page++
	case m.Button == tea.MouseWheelUp:
		p.log.scroll(1)
	case m.Button == tea.MouseWheelDown:
		p.log.scroll(-1)
	case p.onlooker:
	case m.Button == tea.MouseRight:
		p.press(escapeKey)
	case m.Button != tea.MouseLeft:
	case p.talk.box.covers(m.X, m.Y) && p.Now() < p.talk.box.openedAt+settleTime:
	case option > 0:
		p.answer(option, false)
	case p.talk.box.covers(m.X, m.Y):
		p.talk.box.page++
	case p.camera.inSight().Has(m.X, m.Y):
		p.pad.Clear()
		p.errand = p.errandAt(m.X, m.Y)
	}
}

func (p *play) pointAtOverlay(msg tea.MouseMsg) {
	on, hasRows := p.overlay.(clicker)
	if !hasRows {
		on = anyClick{enterKey}
	}
	_, turned := msg.(tea.MouseWheelMsg)
	if k, ok := p.prefs.mouse.key(on, msg); ok && !p.overlay.press(k) && !turned {
		p.overlay = nil
	}
}

// errandAt returns what a click on the board asks for. It goes by where things are drawn.
func (p *play) errandAt(x, y int) *errand {
	column, row := x-p.camera.view.X+2*p.camera.corner.X, y-p.camera.view.Y+p.camera.corner.Y
	e := &errand{cell: grid.Cell{X: p.camera.corner.X + (x-p.camera.view.X)/2, Y: row}}
	for _, o := range p.Objects() {
		drawn := screen.Rect{X: o.Shown.Column, Y: o.Shown.Row, W: 2 * o.Size, H: o.Size}
		if drawn.Has(column, row) && (p.Foe(o) || o.Template.Family() == rules.NPC) {
			e.target = o.ID
		}
	}
	return e
}
