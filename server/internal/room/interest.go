package room

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/world"
)

const (
	// viewSlack is how much further out objects leave than they enter, so that
	// one on the edge does not flicker.
	viewSlack = 2
	// farthestBlow is the longest reach, radius and size that rules allow.
	farthestBlow = 52
	// maxPatience is in milliseconds.
	maxPatience = 100
	// maxEvents are kept for a viewer's next frame; more than that could not be told apart.
	maxEvents = 48
	// maxSaid of them may be for its player alone, which are not lost in a crowd's noise.
	maxSaid = 256
)

func (r *Room) setView(m *Member, x, y uint32) {
	p, v := m.player, &m.viewer
	r.widen(v, x, y)
	m.client.ViewX, m.client.ViewY = uint32(v.x), uint32(v.y)
	p.ViewX, p.ViewY = int(v.x), int(v.y)
}

// widen gives v another viewport, and has the room look as far for changes.
func (r *Room) widen(v *Viewer, x, y uint32) {
	v.resize(x, y)
	r.viewX, r.viewY = max(r.viewX, int(v.x)), max(r.viewY, int(v.y))
}

// broadcast passes the world's changes and events to the viewers who can see them.
func (r *Room) broadcast() {
	for _, c := range r.world.Changes {
		// One more than the slack, for an object that has just stepped out.
		r.eachViewer(c.Cell, viewSlack+1, func(v *Viewer) {
			if c.Object == v.eye {
				v.subject.unsaved = true
			} else {
				v.note(c.Object)
			}
			if v.patience == 0 || !r.canWait(v, c.Object) {
				r.markDirty(v)
			} else if !v.stale {
				v.stale = true
				r.agenda.update(v)
			}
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
			played := e.Predicted && v.member != nil && v.eye.ID == e.Object
			wanted := len(v.events) < maxEvents && !played
			if e.Private() {
				wanted = len(v.events) < maxSaid && (v.watch == nil || !e.Personal)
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
			for _, v := range m.watchers {
				deliver(v)
			}
		}
	}
	r.world.Changes, r.world.Events = r.world.Changes[:0], r.world.Events[:0]
}

// canWait reports whether o is a stranger who can neither hurt v's player nor bar their next step.
func (r *Room) canWait(v *Viewer, o *world.Object) bool {
	if o.Template.Family() != rules.Player || o.Cell.Distance(v.eye.Cell) <= 1 || r.world.Map.PvP {
		return false
	}
	party := v.subject.player.Party
	return party == 0 || r.byID[o.ID] != nil && r.byID[o.ID].player.Party != party
}

func (r *Room) markDirty(v *Viewer) {
	if !v.dirty {
		v.dirty = true
		if v.watch != nil {
			v.nextAt = max(v.nextAt, r.agenda.next+v.watch.lag)
		}
		r.agenda.update(v)
	}
}

// eachViewer visits the viewers whose viewport, widened by margin, holds c.
func (r *Room) eachViewer(c grid.Cell, margin int, visit func(*Viewer)) {
	r.near = r.world.PlayersNear(r.near[:0], c, r.viewX+margin, r.viewY+margin)
	for _, l := range r.near {
		m := r.members[l.Tag]
		if v := &m.viewer; c.Within(l.Cell(), int(v.x)+margin, int(v.y)+margin) {
			visit(v)
		}
		for _, v := range m.watchers {
			if c.Within(l.Cell(), int(v.x)+margin, int(v.y)+margin) {
				visit(v)
			}
		}
	}
}
