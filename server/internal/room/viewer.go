package room

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/world"
)

// maxNoted changes are remembered one by one. Past that, looking around is as cheap.
const maxNoted = 12

// viewer is what one client has been told. A frame is the difference between
// that and the present, so a client that falls behind costs no memory.
type viewer struct {
	// x and y are the viewport.
	x, y int8
	// dirty is set when something in view may have changed: what is noted, or anything if lookAround.
	dirty, lookAround bool
	noted             int8
	// unread counts frames that are not yet acknowledged, and nextAt spaces them.
	unread uint32
	nextAt rules.Millis
	notes  [maxNoted]*world.Object

	known  []sighting // in id order
	self   selfSighting
	events []world.Event

	// entering is set until the epoch's first frame, which starts the client's clock at clock.
	entering bool
	clock    rules.Millis
	// sync is a number that the client asked to have repeated.
	sync uint32
	// overview is set when the client has asked for one, which it may again at overviewAt.
	overview   bool
	overviewAt rules.Millis
}

// sighting is an object as a client last heard of it.
type sighting struct {
	id        grid.ID
	object    *world.Object
	pose      rules.Pose
	hp, level int32
	warps     uint32
	windup    *world.Windup
}

func sight(o *world.Object) sighting {
	return sighting{o.ID, o, o.Pose, int32(o.HP), int32(o.Level), o.Warps, o.Windup}
}

func (v *viewer) restart(clock rules.Millis) {
	*v = viewer{x: v.x, y: v.y, dirty: true, lookAround: true, entering: true, clock: clock, unread: v.unread}
}

func (v *viewer) note(o *world.Object) {
	switch {
	case v.lookAround || slices.Contains(v.notes[:v.noted], o):
	case v.noted == maxNoted:
		v.lookAround = true
	default:
		v.notes[v.noted] = o
		v.noted++
	}
}

// look puts in the frame the difference between what m's client knows and what it can see.
func (r *Room) look(m *Member, f *framer) {
	v := &m.viewer
	if v.lookAround || !r.lookAtNotes(m, f) {
		r.lookAround(m, f)
	}
	clear(v.notes[:v.noted])
	v.lookAround, v.noted = false, 0
}

// lookAtNotes is the short way, for the usual frame in which the player stood
// still and nothing came or went. It does nothing, and returns false, for any other.
func (r *Room) lookAtNotes(m *Member, f *framer) bool {
	p, v := m.player, &m.viewer
	var few [maxNoted]int
	changed := few[:0]
	for _, o := range v.notes[:v.noted] {
		i, known := v.find(o.ID)
		switch {
		case known && v.known[i].object == o && o.OnBoard && p.Cell.Within(o.Cell, p.ViewX+viewSlack, p.ViewY+viewSlack):
			changed = append(changed, i)
		case known || p.Cell.Within(o.Cell, p.ViewX, p.ViewY):
			return false
		}
	}
	slices.Sort(changed)
	for _, i := range changed {
		s := &v.known[i]
		f.update(*s, s.object)
		*s = sight(s.object)
	}
	return true
}

// lookAround goes through all that is known, and then looks for anything new.
func (r *Room) lookAround(m *Member, f *framer) {
	p, v := m.player, &m.viewer
	kept, inView := 0, 1 // the player itself is in view
	for _, s := range v.known {
		o := s.object
		if !o.OnBoard {
			o = r.world.Object(s.id) // a player who respawns keeps their id
		}
		if o == nil || !p.Cell.Within(o.Cell, p.ViewX+viewSlack, p.ViewY+viewSlack) {
			f.despawn(s.id)
			continue
		}
		f.update(s, o)
		v.known[kept] = sight(o)
		if kept++; p.Cell.Within(o.Cell, p.ViewX, p.ViewY) {
			inView++
		}
	}
	clear(v.known[kept:])
	v.known = v.known[:kept]
	if r.near = r.world.Near(r.near[:0], p.Cell, p.ViewX, p.ViewY); len(r.near) == inView {
		return
	}
	for _, l := range r.near {
		if i, known := v.find(l.ID); !known && l.ID != p.ID && l.Object.VisibleTo(p) {
			f.spawn(l.Object)
			v.known = slices.Insert(v.known, i, sight(l.Object))
		}
	}
}

// find returns where an id is, or would be, among the known. It is written out
// because a comparison function would copy each sighting.
func (v *viewer) find(id grid.ID) (i int, known bool) {
	for end := len(v.known); i < end; {
		if middle := (i + end) / 2; v.known[middle].id < id {
			i = middle + 1
		} else {
			end = middle
		}
	}
	return i, i < len(v.known) && v.known[i].id == id
}
