package room

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/server/internal/world"
)

const (
	// The largest viewport, in cells on each side of the player.
	maxViewX, maxViewY = 40, 24
	// viewSlack is how much further out objects leave than they enter, so that
	// one on the edge does not flicker.
	viewSlack = 2
	// maxEvents are kept for a viewer's next frame; more than that could not be told apart.
	maxEvents = 48
)

func (r *Room) setView(m *Member, x, y uint32) {
	m.ticket.ViewX, m.ticket.ViewY = min(x, maxViewX), min(y, maxViewY)
	p, v := m.player, &m.viewer
	p.ViewX, p.ViewY = int(m.ticket.ViewX), int(m.ticket.ViewY)
	v.x, v.y, v.dirty, v.lookAround = int8(p.ViewX), int8(p.ViewY), true, true
	r.viewX, r.viewY = max(r.viewX, p.ViewX), max(r.viewY, p.ViewY)
}

// broadcast passes the world's changes and events to the viewers who can see them.
func (r *Room) broadcast() {
	for _, c := range r.world.Changes {
		// One more than the slack, for an object that has just stepped out.
		r.eachViewer(c.Cell, viewSlack+1, func(m *Member, self *world.Object) {
			if c.Object == self {
				m.unsaved = true
			} else {
				m.viewer.note(c.Object)
			}
			r.markDirty(m)
		})
	}
	for _, e := range r.world.Events {
		deliver := func(m *Member, self *world.Object) {
			if m.listening && len(m.viewer.events) < maxEvents && (!e.Predicted || e.Object != self.ID) {
				m.viewer.events = append(m.viewer.events, e)
				r.markDirty(m)
			}
		}
		if !e.Private() {
			r.eachViewer(e.Cell, 0, deliver)
		} else if m := r.byID[e.Object]; m != nil {
			deliver(m, &m.player.Object)
		}
	}
	r.world.Changes, r.world.Events = r.world.Changes[:0], r.world.Events[:0]
}

func (r *Room) markDirty(m *Member) {
	if !m.viewer.dirty {
		m.viewer.dirty = true
		r.agenda.update(m)
	}
}

// eachViewer visits the members whose viewport, widened by margin, holds c.
func (r *Room) eachViewer(c grid.Cell, margin int, visit func(m *Member, self *world.Object)) {
	r.near = r.world.PlayersNear(r.near[:0], c, r.viewX+margin, r.viewY+margin)
	for _, l := range r.near {
		if m := r.members[l.Tag]; c.Within(l.Cell(), int(m.viewer.x)+margin, int(m.viewer.y)+margin) {
			visit(m, l.Object)
		}
	}
}
