package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

// tour is where in a world a character could walk to as it is, with no lever pulled, no monster slain and no secret known.
type tour struct {
	maps      *maps.World
	rules     *rules.Rules
	character *Character
	rooms     map[string]*reach.Search
	// arrivals are those in each room, in the order found.
	arrivals map[string][]Place
}

// Meeting returns where /join takes a character who is here: the camp nearest to a friend
// there, or else the nearest way in. It is one that the character could have walked to, or
// else there is none. It may be here itself. It searches the whole world, so it is not for a room's goroutine.
func Meeting(all *maps.World, tuning *rules.Rules, c *Character, here, there Place) (to Place, found bool) {
	t := &tour{all, tuning, c, map[string]*reach.Search{}, map[string][]Place{}}
	t.enter(all.First().Name, "")
	for _, at := range []Place{here, c.Camp} {
		if m := all.Map(at.Room.Map); m != nil && at.Placed && m.Grid.Walkable(at.Cell) {
			t.spread(m, at.Cell)
		}
	}
	m, search := all.Map(there.Room.Map), t.rooms[there.Room.Map]
	if search == nil {
		return to, false
	}
	spots := map[grid.Cell]Place{}
	arrivals := t.arrivals[m.Name]
	for _, thing := range wiring.Of(m).Things {
		if thing.Kind == wiring.Camp && search.Reached.Has(thing.Cell) {
			spots[thing.Cell] = Place{Cell: thing.Cell, Beside: append(arrivals, Place{})[0].Beside}
		}
	}
	if len(spots) == 0 {
		for _, at := range slices.Backward(arrivals) {
			spots[at.Cell] = at
		}
	}
	if here.Room == there.Room {
		spots[here.Cell] = here
	}
	nearest, found := grid.NewFinder(m.Grid).Nearest(there.Cell, func(c grid.Cell) bool { return m.Grid.At(c).Crossable() }, func(c grid.Cell) bool {
		_, isSpot := spots[c]
		return isSpot
	})
	return Place{Room: there.Room, Cell: nearest, Placed: true, Beside: spots[nearest].Beside}, found
}

func (t *tour) passes(c wiring.Condition) bool {
	_, unmet := c.Unmet(func(term wiring.Term) bool { return term.Subject != wiring.Signal && t.character.is(term, t.rules) })
	return !unmet
}

func (t *tour) search(m *maps.Map) *reach.Search {
	if t.rooms[m.Name] == nil {
		t.rooms[m.Name] = reach.NewSearch(m.Grid, wiring.Of(m), t.rules.Player.TeleportCells)
		for thing := range wiring.Of(m).Possible() {
			if thing.Kind == wiring.Door && (thing.Hidden || !t.passes(thing.Needs())) {
				t.rooms[m.Name].Board.Cover(thing.Cell, grid.Wall)
			}
		}
	}
	return t.rooms[m.Name]
}

// enter goes on from beside a glyph of a room, or from its start.
func (t *tour) enter(room, glyph string) {
	m := t.maps.Map(room)
	if m == nil || slices.ContainsFunc(t.arrivals[room], func(at Place) bool { return at.Beside == glyph }) {
		return
	}
	cell := m.Start
	if c, drawn := m.Find(glyph); drawn && glyph != "" {
		cell = t.search(m).Beside(c)[0]
	}
	t.arrivals[room] = append(t.arrivals[room], Place{Cell: cell, Beside: glyph})
	t.spread(m, cell)
}

func (t *tour) spread(m *maps.Map, from grid.Cell) {
	search := t.search(m)
	if search.Reached.Has(from) {
		return
	}
	search.Spread(from)
	for _, thing := range wiring.Of(m).Things {
		if thing.Kind == wiring.Portal && search.Reached.Has(thing.Cell) && t.passes(thing.When) {
			t.enter(thing.Portal, thing.At)
		}
	}
}

// Meet sends p to a Meeting, unless that would be an escape.
func (r *Room) Meet(p *Player, at Place, now rules.Millis) {
	r.now = now
	if p.run == nil && r.mayLeave(p, "/join") {
		at.Within = true
		r.send(p, at)
		r.tell(p, "You hurry to "+r.titleOf(at.Room.Map)+".")
	}
}
