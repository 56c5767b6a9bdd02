// Package reach works out where on a map a player can get to. The map check and the server both go by it.
package reach

import (
	"iter"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// Search finds the cells that a player can get to by steps, jumps and teleports.
// NPCs, levers, chests and signs are Fixed in the way. Monsters and crates are not.
type Search struct {
	// Board has every door open, unless the caller covers it.
	Board                   *grid.Board
	jumps                   bool
	teleportCells           int
	Fixed, Portals, Reached Set
}

// NewSearch returns a search of a room that has reached nothing.
func NewSearch(g *grid.Grid, room *wiring.Room, teleportCells int) *Search {
	r := &Search{grid.NewBoard(g), !room.NoJump, teleportCells, NewSet(g), NewSet(g), NewSet(g)}
	if room.NoTeleport {
		r.teleportCells = 0
	}
	for _, t := range room.Things {
		switch {
		case !g.Contains(t.Cell):
		case t.Kind.Fixed():
			r.Fixed.Add(t.Cell)
		case t.Kind == wiring.Portal:
			r.Portals.Add(t.Cell)
		}
	}
	return r
}

// free reports whether a player can move onto c.
func (r *Search) free(c grid.Cell) bool { return r.Board.Walkable(c) && !r.Fixed.Has(c) }

// Open reports whether a player can move onto c and still be in the room.
func (r *Search) Open(c grid.Cell) bool { return r.free(c) && !r.Portals.Has(c) }

// Touches reports whether a player can stand next to c.
func (r *Search) Touches(c grid.Cell) bool {
	for _, d := range grid.Dirs() {
		if n := c.Step(d, 1); r.Open(n) && r.Reached.Has(n) {
			return true
		}
	}
	return false
}

// Beside returns the cells on which a player may arrive at a glyph on c: any
// Open one next to it, or else the nearest on foot, or else c itself.
func (r *Search) Beside(c grid.Cell) []grid.Cell {
	var cells []grid.Cell
	for _, d := range grid.Dirs() {
		if n := c.Step(d, 1); r.Open(n) {
			cells = append(cells, n)
		}
	}
	if len(cells) > 0 {
		return cells
	}
	for n := range Flood(c, r.Board.Walkable, NewSet(r.Board.Grid)) {
		if n != c && r.Open(n) {
			return []grid.Cell{n}
		}
	}
	return []grid.Cell{c}
}

// CanLeave reports whether any move leads off c.
func (r *Search) CanLeave(c grid.Cell) bool {
	for _, d := range grid.Dirs() {
		if r.free(c.Step(d, 1)) || r.jump(c, d) != c || r.teleport(c, d) != c {
			return true
		}
	}
	return false
}

// Spread adds from, and all that can be reached from it.
func (r *Search) Spread(from grid.Cell) {
	var edge, next []grid.Cell
	visit := func(c grid.Cell) {
		if !r.Reached.Has(c) {
			r.Reached.Add(c)
			if !r.Portals.Has(c) {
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
				// are tried only at water, portals and what is fixed.
				if !r.Open(n) && r.Board.At(n).Crossable() {
					for landing := range r.leaps(c, d) {
						visit(landing)
					}
				}
			}
		}
	}
}

// leaps yields where a player lands who leaps in direction d from c, or from an
// Open cell behind it. Those count because a teleport cannot be cut short: to
// land on a near island, one steps back first.
func (r *Search) leaps(c grid.Cell, d grid.Dir) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		more := yield(r.jump(c, d))
		for back := 0; more && back < r.teleportCells && r.Open(c.Step(d, -back)); back++ {
			more = yield(r.teleport(c.Step(d, -back), d))
		}
	}
}

// jump returns where a jump from c ends, which is c if it is blocked.
func (r *Search) jump(c grid.Cell, d grid.Dir) grid.Cell {
	if to := c.Step(d, 2); r.jumps && r.Board.At(c.Step(d, 1)).Crossable() && r.free(to) {
		return to
	}
	return c
}

// teleport returns where a teleport from c ends, which is c if it is blocked.
func (r *Search) teleport(c grid.Cell, d grid.Dir) grid.Cell {
	farthest := c
	for n := 1; n <= r.teleportCells && r.Board.At(c.Step(d, n)).Crossable(); n++ {
		if to := c.Step(d, n); r.free(to) {
			farthest = to
		}
	}
	return farthest
}
