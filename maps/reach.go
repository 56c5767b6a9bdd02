package maps

import (
	"iter"

	"github.com/cango/cango/grid"
)

// reach finds the cells that a player can get to by steps, jumps and teleports.
// NPCs are in the way for good. Monsters are not, since they move and die.
type reach struct {
	grid                   *grid.Grid
	teleportCells          int
	npcs, portals, reached cellSet
}

func newReach(m *Map, teleportCells int) *reach {
	r := &reach{m.Grid, teleportCells, newCellSet(m.Grid), newCellSet(m.Grid), newCellSet(m.Grid)}
	for _, npc := range m.NPCs {
		r.npcs.add(npc.Cell)
	}
	for _, portal := range m.Portals {
		r.portals.add(portal.Cell)
	}
	return r
}

// free reports whether a player can move onto c.
func (r *reach) free(c grid.Cell) bool { return r.grid.Walkable(c) && !r.npcs.has(c) }

// open reports whether a player can move onto c and still be in the room.
func (r *reach) open(c grid.Cell) bool { return r.free(c) && !r.portals.has(c) }

// touches reports whether a player can stand next to c.
func (r *reach) touches(c grid.Cell) bool {
	for _, d := range grid.Dirs() {
		if n := c.Step(d, 1); r.open(n) && r.reached.has(n) {
			return true
		}
	}
	return false
}

// beside returns the cells on which a player may arrive at a glyph on c: any
// open one next to it, or else the nearest on foot, or else c itself.
func (r *reach) beside(c grid.Cell) []grid.Cell {
	var cells []grid.Cell
	for _, d := range grid.Dirs() {
		if n := c.Step(d, 1); r.open(n) {
			cells = append(cells, n)
		}
	}
	if len(cells) > 0 {
		return cells
	}
	for n := range flood(c, r.grid.Walkable, newCellSet(r.grid)) {
		if n != c && r.open(n) {
			return []grid.Cell{n}
		}
	}
	return []grid.Cell{c}
}

// canLeave reports whether any move leads off c.
func (r *reach) canLeave(c grid.Cell) bool {
	for _, d := range grid.Dirs() {
		if r.free(c.Step(d, 1)) || r.jump(c, d) != c || r.teleport(c, d) != c {
			return true
		}
	}
	return false
}

// spread adds from, and all that can be reached from it.
func (r *reach) spread(from grid.Cell) {
	var edge, next []grid.Cell
	visit := func(c grid.Cell) {
		if !r.reached.has(c) {
			r.reached.add(c)
			if !r.portals.has(c) {
				next = append(next, c)
			}
		}
	}
	for visit(from); len(next) > 0; {
		edge, next = next, edge[:0]
		for _, c := range edge {
			for _, d := range grid.Dirs() {
				n := c.Step(d, 1)
				if r.free(n) {
					visit(n)
				}
				// A leap over open cells gains nothing on walking, so leaps
				// are tried only at water, NPCs and portals.
				if !r.open(n) && r.grid.At(n).Crossable() {
					for landing := range r.leaps(c, d) {
						visit(landing)
					}
				}
			}
		}
	}
}

// leaps yields where a player lands who leaps in direction d from c, or from an
// open cell behind it. Those count because a teleport cannot be cut short: to
// land on a near island, one steps back first.
func (r *reach) leaps(c grid.Cell, d grid.Dir) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		more := yield(r.jump(c, d))
		for back := 0; more && back < r.teleportCells && r.open(c.Step(d, -back)); back++ {
			more = yield(r.teleport(c.Step(d, -back), d))
		}
	}
}

// jump returns where a jump from c ends, which is c if it is blocked.
func (r *reach) jump(c grid.Cell, d grid.Dir) grid.Cell {
	if to := c.Step(d, 2); r.grid.At(c.Step(d, 1)).Crossable() && r.free(to) {
		return to
	}
	return c
}

// teleport returns where a teleport from c ends, which is c if it is blocked.
func (r *reach) teleport(c grid.Cell, d grid.Dir) grid.Cell {
	farthest := c
	for n := 1; n <= r.teleportCells && r.grid.At(c.Step(d, n)).Crossable(); n++ {
		if to := c.Step(d, n); r.free(to) {
			farthest = to
		}
	}
	return farthest
}
