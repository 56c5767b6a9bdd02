package room

import (
	"github.com/cango/cango/grid"
)

const (
	// The largest viewport, in cells on each side of the player.
	maxViewX, maxViewY = 40, 24
	// viewSlack is how much further out objects leave than they enter, so that
	// one on the edge does not flicker.
	viewSlack = 2
	// farthestBlow is the longest reach, radius and size that rules allow.
	farthestBlow = 52
	// maxEvents are kept for a viewer's next frame; more than that could not be told apart.
	maxEvents = 48
	// maxSaid of them may be for its player alone, which are not lost in a crowd's noise.
	maxSaid = 256
)

func (r *Room) setView(m *Member, x, y uint32) {
	p, v := m.player, &m.viewer
	v.resize(x, y)
	m.client.ViewX, m.client.ViewY = uint32(v.x), uint32(v.y)
	p.ViewX, p.ViewY = int(v.x), int(v.y)
	r.viewX, r.viewY = max(r.viewX, p.ViewX), max(r.viewY, p.ViewY)
}

// broadcast passes the world's changes and events to the viewers who can see them.
func (r *Room) broadcast() {
	for _, c := range r.world.Changes {
		// One more than the slack, for an object that has just stepped out.
		r.eachViewer(c.Cell, viewSlack+1, func(v *Viewer) {
			if c.Object == v.self {
				v.member.unsaved = true
			} else {
				v.note(c.Object)
			}
			r.markDirty(v)
		})
		if c.Far {
			r.eachViewer(c.Cell, farthestBlow, func(v *Viewer) {
				if !c.Cell.Within(v.eye.Cell, int(v.x), int(v.y)) {
					v.lookAround = true
					r.markDirty(v)
				}
			})
		}
	}
	for _, e := range r.world.Events {
		deliver := func(v *Viewer) {
			played := e.Predicted && v.self != nil && v.self.ID == e.Object
			wanted := len(v.events) < maxEvents && !played
			if e.Private() {
				wanted = len(v.events) < maxSaid
			} else if wanted {
				wanted = r.world.SeesCell(v.eye, e.Cell)
			}
			if v.listening() && wanted {
				v.events = append(v.events, e)
				r.markDirty(v)
			}
		}
		if !e.Private() {
			r.eachViewer(e.Cell, 0, deliver)
		} else if m := r.byID[e.Object]; m != nil {
			deliver(&m.viewer)
		}
	}
	r.world.Changes, r.world.Events = r.world.Changes[:0], r.world.Events[:0]
}

func (r *Room) markDirty(v *Viewer) {
	if !v.dirty {
		v.dirty = true
		r.agenda.update(v)
	}
}

// eachViewer visits the viewers whose viewport, widened by margin, holds c.
func (r *Room) eachViewer(c grid.Cell, margin int, visit func(*Viewer)) {
	r.near = r.world.PlayersNear(r.near[:0], c, r.viewX+margin, r.viewY+margin)
	for _, l := range r.near {
		if v := &r.members[l.Tag].viewer; c.Within(l.Cell(), int(v.x)+margin, int(v.y)+margin) {
			visit(v)
		}
	}
	for _, v := range r.onlookers {
		if c.Within(v.eye.Cell, int(v.x)+margin, int(v.y)+margin) {
			visit(v)
		}
	}
}
