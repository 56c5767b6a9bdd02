package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// trailLength covers the longest rewind for a player who drains a backlog at double speed.
const trailLength = 8

// trail is the last cells that a creature left, for checking hit claims.
type trail struct {
	steps [trailLength]footprint
	count uint
}

type footprint struct {
	x, y int16
	left rules.Millis
}

func (t *trail) push(c grid.Cell, left rules.Millis) {
	t.steps[t.count%trailLength] = footprint{int16(c.X), int16(c.Y), left}
	t.count++
}

// stoodOn reports whether o has been on c at any time from since until now.
func (o *Object) stoodOn(c grid.Cell, since rules.Millis) bool {
	for _, f := range o.trail.steps[:min(o.trail.count, trailLength)] {
		if f.left >= since && c == rules.Nearest(grid.Cell{X: int(f.x), Y: int(f.y)}, o.Size, c) {
			return true
		}
	}
	return o.nearest(c) == c
}
