package room

import (
	"cmp"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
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

// viewer is what one client has been told. A frame is the difference between
// that and the present, so a client that falls behind costs no memory.
type viewer struct {
	known  []sighting // in id order
	self   selfSighting
	events []world.Event

	// dirty is set when something in view may have changed.
	dirty bool
	// entering is set until the epoch's first frame, which starts the client's clock at clock.
	entering bool
	clock    rules.Millis
	// sync is a number that the client asked to have repeated.
	sync uint32
	// overview is set when the client has asked for one, which it may again at overviewAt.
	overview   bool
	overviewAt rules.Millis
	// unread counts frames that are not yet acknowledged, and nextAt spaces them.
	unread uint32
	nextAt rules.Millis
}

// sighting is an object as a client last heard of it.
type sighting struct {
	object    *world.Object
	pose      rules.Pose
	hp, level int32
	warps     uint32
	windup    *world.Windup
}

func sight(o *world.Object) sighting {
	return sighting{o, o.Pose, int32(o.HP), int32(o.Level), o.Warps, o.Windup}
}

func (v *viewer) restart(clock rules.Millis) {
	*v = viewer{dirty: true, entering: true, clock: clock, unread: v.unread}
}

func (r *Room) setView(m *Member, x, y uint32) {
	m.ticket.ViewX, m.ticket.ViewY = min(x, maxViewX), min(y, maxViewY)
	p := m.player
	p.ViewX, p.ViewY = int(m.ticket.ViewX), int(m.ticket.ViewY)
	r.viewX, r.viewY = max(r.viewX, p.ViewX), max(r.viewY, p.ViewY)
	m.viewer.dirty = true
}

// spread passes the world's changes and events to the viewers who can see them.
func (r *Room) spread() {
	for _, c := range r.world.Changes {
		// One more than the slack, for an object that has just stepped out.
		r.eachViewer(c, viewSlack+1, func(m *Member) {
			m.unsaved = m.unsaved || m.player.Cell == c
			r.stir(m)
		})
	}
	for _, e := range r.world.Events {
		deliver := func(m *Member) {
			if m.listening && len(m.viewer.events) < maxEvents && (!e.Predicted || e.Object != m.player.ID) {
				m.viewer.events = append(m.viewer.events, e)
				r.stir(m)
			}
		}
		if !e.Private() {
			r.eachViewer(e.Cell, 0, deliver)
		} else if m := r.byID[e.Object]; m != nil {
			deliver(m)
		}
	}
	r.world.Changes, r.world.Events = r.world.Changes[:0], r.world.Events[:0]
}

func (r *Room) stir(m *Member) {
	if !m.viewer.dirty {
		m.viewer.dirty = true
		r.agenda.update(m)
	}
}

// eachViewer visits the members whose viewport, widened by margin, holds c.
func (r *Room) eachViewer(c grid.Cell, margin int, visit func(*Member)) {
	r.near = r.world.PlayersNear(r.near[:0], c, r.viewX+margin, r.viewY+margin)
	for _, o := range r.near {
		if m := r.byID[o.ID]; c.Within(o.Cell, m.player.ViewX+margin, m.player.ViewY+margin) {
			visit(m)
		}
	}
}

// look compares what m's client knows with what it can see, and puts the
// difference in the frame.
func (r *Room) look(m *Member, f *framer) {
	p, known := m.player, m.viewer.known
	r.near = r.world.Near(r.near[:0], p.Cell, p.ViewX+viewSlack, p.ViewY+viewSlack)
	slices.SortFunc(r.near, func(a, b *world.Object) int { return cmp.Compare(a.ID, b.ID) })
	seen := f.seen[:0]
	for _, o := range r.near {
		for ; len(known) > 0 && known[0].object.ID < o.ID; known = known[1:] {
			f.despawn(known[0].object.ID)
		}
		switch {
		case len(known) > 0 && known[0].object.ID == o.ID:
			f.update(known[0], o)
			known = known[1:]
		case o != &p.Object && o.VisibleTo(p) && p.Cell.Within(o.Cell, p.ViewX, p.ViewY):
			f.spawn(o)
		default:
			continue
		}
		seen = append(seen, sight(o))
	}
	for _, s := range known {
		f.despawn(s.object.ID)
	}
	f.seen, m.viewer.known = seen, append(m.viewer.known[:0], seen...)
}
