package bench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/maps"
)

// townSteps is some twenty seconds of walking, before heading for the portal.
const townSteps = 160

// route is a walk through a world, a step at a time.
type route struct {
	steps []grid.Dir
	// portal is the index of the step that leaves the first room.
	portal int
	// room and cell are where it ends.
	room *maps.Map
	cell grid.Cell
}

// planRoute calls on the first room's people, the nearest first, and then goes
// through a portal to a room without monsters, where nothing moves.
func planRoute(world *maps.World) (*route, error) {
	town := world.First()
	r := &route{room: town, cell: town.Start}
	for people := slices.Clone(town.NPCs); len(people) > 0 && len(r.steps) < townSteps; {
		slices.SortStableFunc(people, func(a, b maps.NPC) int { return cmp.Compare(r.cell.Distance(a.Cell), r.cell.Distance(b.Cell)) })
		r.walk(people[0].Cell, 1) // one who cannot be reached is left out
		people = people[1:]
	}
	i := slices.IndexFunc(town.Portals, func(p maps.Portal) bool { return len(world.Map(p.To).Monsters) == 0 })
	if i < 0 || !r.walk(town.Portals[i].Cell, 0) {
		return nil, errors.New("the first room has no way to a room without monsters")
	}
	r.portal, r.room = len(r.steps)-1, world.Map(town.Portals[i].To)
	gate, _ := r.room.Find(town.Portals[i].At)
	if r.cell = gate.Step(r.steps[r.portal], 1); !r.open(r.cell) || !r.walk(r.room.Start, 0) {
		return nil, fmt.Errorf("there is no way straight on from the portal into %s", r.room.Title)
	}
	return r, nil
}

// open reports whether c can be walked over without meeting anyone or leaving the room.
func (r *route) open(c grid.Cell) bool {
	return r.room.Grid.Walkable(c) &&
		!slices.ContainsFunc(r.room.NPCs, func(n maps.NPC) bool { return n.Cell == c }) &&
		!slices.ContainsFunc(r.room.Portals, func(p maps.Portal) bool { return p.Cell == c })
}

// walk adds a shortest way to goal, less its last few steps, and reports whether there is one.
func (r *route) walk(goal grid.Cell, less int) bool {
	path, found := grid.NewFinder(r.room.Grid).Path(r.cell, goal, r.open, 0)
	for _, next := range path[:max(len(path)-less, 0)] {
		r.steps, r.cell = append(r.steps, r.cell.Toward(next)), next
	}
	return found
}
