package client

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

const (
	// maxBehind is how many cells an object may trail on screen before it snaps.
	maxBehind = 3
	// trailLength covers a whole glide, and then the longest rewind at a player's speed.
	trailLength = 8
)

// Spot is a place on screen. A cell is two columns wide, so Column counts half cells.
type Spot struct{ Column, Row int }

// SpotOf returns where a cell is drawn.
func SpotOf(c grid.Cell) Spot { return Spot{2 * c.X, c.Y} }

// footprint is a cell that an object left after room time seen, and was drawn on until left.
type footprint struct {
	seen, left rules.Millis
	x, y       int16
	valid      bool
}

// moveTo takes a new pose from the server. The old one held until room time seen.
func (o *Object) moveTo(to rules.Pose, teleported bool, seen, now rules.Millis) {
	from := o.Cell
	o.Pose = to
	if to.Cell == from && !teleported {
		return
	}
	if teleported {
		o.trail, o.Shown, o.way = nil, SpotOf(to.Cell), o.way[:0]
		return
	}
	if o.trail == nil {
		o.trail = make([]footprint, trailLength)
	}
	if len(o.way) == 0 {
		o.glideAt = max(o.glideAt, now)
	}
	// One frame may hold several steps, and it is drawn on each cell between.
	for c := from; c != to.Cell && len(o.way) <= maxBehind; {
		copy(o.trail[1:], o.trail)
		o.trail[0] = footprint{x: int16(c.X), y: int16(c.Y), seen: seen, valid: true}
		c = c.Step(c.Toward(to.Cell), 1)
		o.way = append(o.way, c)
	}
	if len(o.way) > maxBehind {
		o.snap(now)
	}
}

// snap ends a glide.
func (o *Object) snap(now rules.Millis) {
	for i := range o.way {
		o.trail[i].left = now
	}
	o.Shown, o.way = SpotOf(o.Cell), o.way[:0]
}

// shownOn reports whether o is gliding over c, or was drawn on it at since or later,
// and returns a room time at which it had not yet left.
func (o *Object) shownOn(c grid.Cell, since rules.Millis) (seen rules.Millis, ok bool) {
	for i, f := range o.trail {
		if f.valid && rules.Nearest(grid.Cell{X: int(f.x), Y: int(f.y)}, o.Size, c) == c && (i < len(o.way) || f.left >= since) {
			return f.seen, true
		}
	}
	return 0, false
}

// glide moves Shown along at the object's own speed, or twice that when it is
// behind. It returns when it will move next, or 0 if it has arrived.
func (o *Object) glide(now rules.Millis) rules.Millis {
	for len(o.way) > 0 && o.glideAt <= now {
		goal, span := SpotOf(o.way[0]), o.step/2
		switch {
		case o.Shown.Column < goal.Column:
			o.Shown.Column++
		case o.Shown.Column > goal.Column:
			o.Shown.Column--
		default:
			o.Shown.Row, span = goal.Row, o.step
		}
		if len(o.way) > 1 && o.Template.Creature() {
			span /= 2
		}
		if o.Shown == goal {
			o.way = append(o.way[:0], o.way[1:]...)
			o.trail[len(o.way)].left = o.glideAt
		}
		o.glideAt += span
	}
	if len(o.way) == 0 {
		return 0
	}
	return o.glideAt
}

// Glide moves every object's Shown on to now. It returns when one of them will
// move next, or 0 if all have arrived. One for which skips holds, if that is not nil, arrives at once.
func (r *Replica) Glide(now rules.Millis, skips func(*Object) bool) (next rules.Millis) {
	for _, o := range r.objects {
		if len(o.way) == 0 {
			continue
		}
		if skips != nil && skips(o) {
			o.snap(now)
		}
		if at := o.glide(now); at != 0 && (next == 0 || at < next) {
			next = at
		}
	}
	return next
}
