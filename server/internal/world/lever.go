package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// This file has what a player works a signal with: levers, plates, and the crates that go on those.

func (r *Room) updateLever(t *thing) { r.turn(t, r.signal(t.Signal).on) }

func (r *Room) pull(p *Player, t *thing) {
	s := r.signal(t.Signal)
	r.latch(s, !s.latched)
	if s.latched && t.For > 0 {
		s.offAt = r.now + rules.Millis(t.For.Milliseconds())
		if !slices.Contains(r.timed, s) {
			r.timed = append(r.timed, s)
		}
	}
	told := len(r.Events)
	p.narrated = ""
	r.noteActor(p)
	r.settle()
	if !slices.ContainsFunc(r.Events[told:], func(e Event) bool { return e.Kind == Told && e.Object == p.ID }) {
		r.narrate(p, map[bool]string{true: "The lever clicks over, and nothing moves. Not yet.", false: "The lever clicks back."}[s.latched])
	}
	if s.offAt != 0 {
		r.narrate(p, fmt.Sprintf("The lever is ticking: it holds for %v.", t.For))
	}
}

// weigh notes that something has come onto c, or left it.
func (r *Room) weigh(c grid.Cell) {
	if len(r.things) == 0 {
		return
	}
	t := r.things[c]
	if t == nil || t.Kind != wiring.Plate {
		return
	}
	t.pressed = false
	if id := r.board.Occupant(c); id != 0 {
		o := r.objects[id]
		t.pressed = o.Template == rules.Crate || o.player != nil && !t.ByCrate
	}
	r.updatePlate(t)
	r.unsettle(r.signal(t.Signal))
}

func (r *Room) updatePlate(t *thing) { r.turn(t, t.pressed || t.Stays && r.signal(t.Signal).latched) }

// tread tells p what its weight does, on the cell that it has left or the one that it is on.
func (r *Room) tread(p *Player, from grid.Cell) {
	for _, c := range [...]grid.Cell{from, p.Cell} {
		if t := r.things[c]; t != nil && t.Kind == wiring.Plate {
			r.noteActor(p)
		}
	}
	if t := r.things[p.Cell]; t != nil && t.Kind == wiring.Plate && t.ByCrate && len(r.crates) == 1 {
		r.narrate(p, "The plate wants something heavier.")
	}
}

// push moves a crate on by one cell, and reports whether it could.
func (r *Room) push(p *Player, crate *thing) bool {
	to := crate.Cell.Step(p.Cell.Toward(crate.Cell), 1)
	if !r.open(to) || !r.move(&crate.Object, to) {
		return false
	}
	r.noteFooting(crate)
	r.disturb(crate.group)
	r.noteActor(p)
	p.markStale = true // it may be on this crate
	return true
}

// noteFooting shows whether a crate is on a plate.
func (r *Room) noteFooting(crate *thing) {
	under := r.things[crate.Cell]
	r.turn(crate, under != nil && under.Kind == wiring.Plate)
}

// placeCrate puts a crate that is off the board on a cell, or as near to it as it can.
func (r *Room) placeCrate(crate *thing, c grid.Cell) {
	if free, found := r.nearest(c, r.open); found {
		crate.Cell = free
		r.add(&crate.Object)
		r.noteFooting(crate)
	}
}
