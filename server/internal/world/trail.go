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

// leave notes that o is about to step off its cell.
func (o *Object) leave(now rules.Millis) {
	if o.trail == nil {
		o.trail = new(trail)
	}
	o.trail.steps[o.trail.count%trailLength] = footprint{int16(o.Cell.X), int16(o.Cell.Y), now}
	o.trail.count++
}

// stoodOn reports whether o has been on c at any time from since until now.
func (o *Object) stoodOn(c grid.Cell, since rules.Millis) bool {
	for i := uint(0); o.trail != nil && i < min(o.trail.count, trailLength); i++ {
		if f := o.trail.steps[i]; f.left >= since && c == rules.Nearest(grid.Cell{X: int(f.x), Y: int(f.y)}, o.Size, c) {
			return true
		}
	}
	return o.nearest(c) == c
}
