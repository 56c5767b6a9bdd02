package room

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/server/internal/world"
)

// look puts in the frame the difference between what v knows and what it can see.
func (r *Room) look(v *Viewer, f *framer) {
	if v.lookAround || v.eye.Cell != v.at || r.world.Light != nil || !r.lookAtNotes(v, f) {
		r.lookAround(v, f)
	}
	clear(v.notes[:v.noted])
	v.lookAround, v.noted, v.at = false, 0, v.eye.Cell
}

// lookAtNotes is the short way, for the usual frame in which the eye stood
// still and nothing came or went. It does nothing, and returns false, for any other.
func (r *Room) lookAtNotes(v *Viewer, f *framer) bool {
	at, x, y := v.eye.Cell, int(v.x), int(v.y)
	var few [maxNoted]int
	changed := few[:0]
	for _, o := range v.notes[:v.noted] {
		i, known := v.find(o.ID)
		switch {
		case known && v.known[i].object == o && o.OnBoard && at.Within(o.Cell, x+viewSlack, y+viewSlack):
			changed = append(changed, i)
		case known || at.Within(o.Cell, x, y):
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
func (r *Room) lookAround(v *Viewer, f *framer) {
	at, x, y := v.eye.Cell, int(v.x), int(v.y)
	kept, inView := 0, 1 // the eye
	for _, s := range v.known {
		o := s.object
		if !o.OnBoard {
			o = r.world.Object(s.id) // a player who respawns keeps their id
		}
		if o == nil || !at.Within(o.Cell, x+viewSlack, y+viewSlack) && !o.LoomsOver(at, x, y) {
			f.despawn(s.id)
			continue
		}
		now := sight(o)
		if !o.Personal && r.world.Light == nil {
			f.update(s, o)
		} else if seen, known := r.glimpse(v, o); known {
			now = seen
			f.compare(s, now)
		} else {
			f.despawn(s.id)
			continue
		}
		v.known[kept] = now
		kept++
		if at.Within(o.Cell, x, y) {
			inView++
		}
	}
	clear(v.known[kept:])
	v.known = v.known[:kept]
	r.near = r.world.Near(r.near[:0], at, x, y)
	for i := 0; i < len(r.near) && len(r.near) != inView; i++ {
		r.discover(v, r.near[i].Object, f)
	}
	for _, o := range r.world.AllLooming() {
		if o.LoomsOver(at, x, y) {
			r.discover(v, o, f)
		}
	}
}

// discover tells v of an object, unless it knows of it or is not to.
func (r *Room) discover(v *Viewer, o *world.Object, f *framer) {
	i, known := v.find(o.ID)
	if known || o == v.eye {
		return
	}
	if seen, sent := r.glimpse(v, o); sent {
		f.spawn(seen)
		v.known = slices.Insert(v.known, i, seen)
	}
}

// glimpse returns o as v sees it, and whether v is to know of it at all. A blow is never hidden.
func (r *Room) glimpse(v *Viewer, o *world.Object) (s sighting, known bool) {
	s = sight(o)
	s.on, s.veiled = r.world.On(v.eye, o), !r.world.Sees(v.eye, o)
	return s, !s.veiled || o.Windup != nil && len(o.Windup.Cells) > 0
}

// find returns where an id is, or would be, among the known. It is written out
// because a comparison function would copy each sighting.
func (v *Viewer) find(id grid.ID) (i int, known bool) {
	for end := len(v.known); i < end; {
		if middle := (i + end) / 2; v.known[middle].id < id {
			i = middle + 1
		} else {
			end = middle
		}
	}
	return i, i < len(v.known) && v.known[i].id == id
}
