package world

import (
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
		return r.Harmful(o)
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
