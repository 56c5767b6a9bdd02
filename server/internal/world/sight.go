package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// Sees reports whether o can be seen through eye, which need not be a player, if it is within the viewport.
func (r *Room) Sees(eye, o *Object) bool {
	switch {
	case o.loot != nil && !o.loot.lies(eye.player):
		return false
	case o.thing != nil && o.thing.Hidden && !o.thing.on:
		return false
	}
	for c := range rules.Footprint(o.Cell, o.Size) {
		if r.SeesCell(eye, c) {
			return true
		}
	}
	return false
}

// SeesCell reports whether c can be seen through eye.
func (r *Room) SeesCell(eye *Object, c grid.Cell) bool {
	return r.Light == nil || r.Light.Shows(r.board, eye.Cell, c)
}

// On reports whether o is open, pulled, pressed or armed, as seen through eye.
func (r *Room) On(eye, o *Object) bool {
	t, p := o.thing, eye.player
	switch {
	case t == nil:
		return r.harmful(o)
	case p == nil:
	case t.Kind == wiring.Chest:
		return p.character.did(t.once)
	case t.Kind == wiring.Camp:
		return p.character.Camp == r.campAt(t.home)
	case t.Kind == wiring.Portal:
		return r.holds(p, t.When)
	}
	return t.on
}

// Personal reports whether anything here may look different as a character changes.
func (r *Room) Personal() bool { return len(r.things) > 0 || r.keys }

// closeReach is less than the smallest window shows.
const closeReach = 2

// noteLooming lists m if it is a chief in a fight, or is winding up a blow that reaches far.
func (r *Room) noteLooming(m *monster) {
	far := m.Windup != nil && m.Windup.attack.Reach+m.Size > closeReach
	if looming := m.State != rules.Dead && (far || m.mood == chasing && m.steadfast()); looming != m.Looming {
		m.Looming = true
		r.markChanged(&m.Object) // for those far off, either way
		m.Looming = looming
	}
	if m.Looming {
		r.looming = append(r.looming, &m.Object)
	}
}

// AllLooming returns the objects that are, to be looked at only.
func (r *Room) AllLooming() []*Object { return r.looming }

// LoomsOver reports whether one who sees x columns and y rows round a cell must know
// of o even if it is further off: its blow will land in their view, or it is a chief that they may be fighting.
func (o *Object) LoomsOver(at grid.Cell, x, y int) bool {
	if !o.Looming || !o.OnBoard {
		return false
	}
	if leash := o.monster.den.kind.Leash; o.steadfast() && at.Within(o.Cell, leash, leash) {
		return true
	}
	return o.Windup != nil && slices.ContainsFunc(o.Windup.Cells, func(c grid.Cell) bool { return at.Within(c, x, y) })
}
