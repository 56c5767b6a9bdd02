package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// campReach is how near a camp one must come to have passed it: the width of a road.
const campReach = 2

func (r *Room) campAt(c grid.Cell) Place {
	return Place{Room: RoomID{Map: r.ID.Map}, Cell: c, Placed: true}
}

// passCamps has p wake at the camp that it is by, if any.
func (r *Room) passCamps(p *Player) {
	r.scratch = r.Near(r.scratch[:0], p.Cell, campReach, campReach)
	var nearest *Object
	for _, l := range r.scratch {
		o := l.Object
		if o.Template == rules.Camp && r.board.InSight(p.Cell, o.Cell) && (nearest == nil || p.Cell.Distance(o.Cell) < p.Cell.Distance(nearest.Cell)) {
			nearest = o
		}
	}
	if nearest != nil && p.character.Camp != r.campAt(nearest.Cell) {
		p.character.Camp = r.campAt(nearest.Cell)
		r.earn(p)
		r.narrate(p, "A camp. If you fall, you will wake here.")
	}
}

// refuge returns p's last camp, or else where new characters begin.
func (r *Room) refuge(p *Player) Place {
	to, found := p.character.Camp, false
	if m := r.Maps.Map(to.Room.Map); m != nil && to.Placed {
		// The map may have been redrawn since.
		was := to.Cell
		for t := range wiring.Of(m).Possible() {
			if t.Kind == wiring.Camp && (!found || was.Distance(t.Cell) < was.Distance(to.Cell)) {
				to.Cell, found = t.Cell, true
			}
		}
	}
	if !found {
		return r.placeIn(r.Maps.First().Name, "")
	}
	to.Room = r.placeIn(to.Room.Map, "").Room
	return to
}

// sendToRefuge sends p to its camp, or to the world's start if it is at that camp already.
func (r *Room) sendToRefuge(p *Player) {
	if to := r.refuge(p); to.Placed && to.Room == r.ID && p.Cell.Within(to.Cell, campReach, campReach) {
		r.SendToStart(p)
	} else {
		r.send(p, to)
	}
}

// Waking returns where p would wake, in words.
func (r *Room) Waking(p *Player) string {
	switch to := r.respawnPlace(p); {
	case p.run != nil:
		return "in " + r.titleOf(to.Room.Map)
	case to.Placed:
		return "at your camp in " + r.Maps.Map(to.Room.Map).Title
	case r.Map.PvP:
		return "here"
	}
	return "in " + r.Maps.First().Title
}
