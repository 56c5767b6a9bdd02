package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// scatterTries finds a free cell on all but the most crowded maps.
const scatterTries = 200

// arrival returns the cell on which to enter at a place.
func (r *Room) arrival(at Place, facing grid.Dir) grid.Cell {
	if at.Placed {
		return at.Cell
	}
	if c, ok := r.Map.Find(at.Beside); ok && at.Beside != "" {
		beside := func(n grid.Cell) bool { return n != c && r.open(n) }
		// Straight on, if possible, so that a held key does not lead back in.
		if ahead := c.Step(facing, 1); beside(ahead) {
			return ahead
		}
		if n, ok := r.finder.Nearest(c, r.board.Walkable, beside); ok {
			return n
		}
		return c
	}
	for i := 0; r.Map.Scatter && i < scatterTries; i++ {
		if c := (grid.Cell{X: r.dice.layout.IntN(r.board.Width()), Y: r.dice.layout.IntN(r.board.Height())}); r.standable(c) {
			return c
		}
	}
	return r.Map.Start
}

// laneSearch bounds the look for a cell with space round it: enough for some hundreds who stand still.
const laneSearch = 2000

// spaceNear returns c if a player can stand there, or else the nearest cell that leaves lanes free.
func (r *Room) spaceNear(c grid.Cell) (grid.Cell, bool) {
	nearest, found := r.nearest(c, r.standable)
	if !found || nearest == c || r.crowdAt(nearest) <= 1 {
		return nearest, found
	}
	looked := 0
	if apart, found := r.finder.Nearest(nearest, func(n grid.Cell) bool { looked++; return looked < 4*laneSearch && r.board.Walkable(n) }, r.roomy); found {
		return apart, true
	}
	return nearest, true
}

// crowdAt returns how many players stand next to c, or next to one who does.
func (r *Room) crowdAt(c grid.Cell) int {
	r.scratch = r.PlayersNear(r.scratch[:0], c, 2, 2)
	return len(r.scratch)
}

// roomy reports whether a body on c could be walked round on every side.
func (r *Room) roomy(c grid.Cell) bool {
	for n := range rules.Footprint(grid.Cell{X: c.X - 1, Y: c.Y - 1}, 3) {
		if !r.open(n) || r.things[n] != nil {
			return false
		}
	}
	return r.Free.Has(c)
}
