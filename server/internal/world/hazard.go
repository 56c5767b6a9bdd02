package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// maxHazards lie in a room at once. Past that, the oldest go.
const maxHazards = 600

// hazard is one cell of ground that does something for a while.
type hazard struct {
	Object
	kind *rules.Ground
	blow blow
	// It works from one time until before the other.
	from, until rules.Millis
}

// harmful reports whether o is ground that players should keep off.
func (r *Room) harmful(o *Object) bool {
	h := o.hazard
	return h != nil && !h.blow.kind.Kindly() && (h.blow.by.player == nil || r.Map.PvP)
}

// lay leaves ground on those of some cells that can be stood on. Where it lies already, it lasts longer.
func (r *Room) lay(b blow, kind *rules.Ground, cells []grid.Cell) {
	for _, c := range cells {
		if !r.board.Walkable(c) {
			continue
		}
		from := r.now - r.now%Tick + Tick + kind.Warning/Tick*Tick
		if i := slices.IndexFunc(r.hazards, func(h *hazard) bool { return h.Cell == c && h.kind == kind && h.blow.by == b.by }); i >= 0 {
			r.hazards[i].until = from + kind.For
			continue
		}
		h := &hazard{kind: kind, blow: b, from: from, until: from + kind.For}
		h.Object = Object{Template: rules.Hazard, Name: kind.Name, Pose: rules.Pose{Cell: c, Facing: grid.Down}, hazard: h}
		if kind.Warning > 0 && r.harmful(&h.Object) {
			h.Windup = &Windup{Cells: []grid.Cell{c}, Lands: from}
		}
		if len(r.hazards) == maxHazards {
			r.remove(&r.hazards[0].Object)
			r.hazards = r.hazards[1:]
		}
		r.add(&h.Object)
		r.hazards = append(r.hazards, h)
	}
}

func (r *Room) clearHazards(gone func(*hazard) bool) {
	r.hazards = slices.DeleteFunc(r.hazards, func(h *hazard) bool {
		if gone(h) {
			r.remove(&h.Object)
		}
		return !h.OnBoard
	})
}

// updateHazards has each work, once on each creature however many cells of it they stand on.
func (r *Room) updateHazards() {
	r.clearHazards(func(h *hazard) bool { return r.now >= h.until || h.blow.by.player != nil && !h.blow.by.OnBoard })
	type touch struct {
		kind *rules.Ground
		who  *Object
	}
	var touched []touch
	for _, h := range slices.Clone(r.hazards) { // what they do may lay or clear others
		if h.Windup != nil && r.now >= h.from {
			h.Windup = nil
			r.markChanged(&h.Object)
		}
		if r.now < h.from || r.now%max(h.kind.Every/Tick*Tick, Tick) != 0 || !h.OnBoard {
			continue
		}
		cells := []grid.Cell{h.Cell}
		if h.kind.Do.Shape == rules.Ring {
			cells = rules.Disc(r.board, h.Cell, h.kind.Do.Reach)
		}
		for _, o := range r.concerned(h.blow, cells) {
			if !slices.Contains(touched, touch{h.kind, o}) {
				touched = append(touched, touch{h.kind, o})
				r.land(h.blow, o, cells)
			}
		}
	}
}
