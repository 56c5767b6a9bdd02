package world

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// alike reports whether two entries mean the same, whatever their glyphs.
func alike(a, b *wiring.Entry) bool {
	same := *a
	same.Glyph, same.Terrain = b.Glyph, b.Terrain
	return a == b || reflect.DeepEqual(&same, b) && (a.Kind != wiring.Terrain || a.Terrain == b.Terrain)
}

// reloadThings installs all but the crates.
func (r *Room) reloadThings(old circuit) {
	nth := map[rune]int{}
	for _, t := range r.placed {
		if t.Kind < wiring.Door && (t.Kind != wiring.Portal || t.When == nil) && (t.Kind != wiring.Terrain || t.Terrain == r.Map.Grid.At(t.Cell)) || t.Kind == wiring.Crate {
			continue
		}
		made := old.things[t.Cell]
		if made != nil && alike(made.Entry, t.Entry) {
			made.Entry = t.Entry
		} else {
			made = newThing(t)
		}
		nth[t.Glyph]++
		r.install(made, nth[t.Glyph])
	}
	for _, was := range old.installed {
		if r.things[was.home] != was {
			r.drop(&was.Object)
		}
	}
}

// reloadCrates leaves each where it has been pushed to, if the map still has it.
func (r *Room) reloadCrates(old []*thing) {
	byHome := map[grid.Cell]*thing{}
	for _, crate := range old {
		r.drop(&crate.Object)
		byHome[crate.home] = crate
	}
	for _, t := range r.placed {
		if t.Kind == wiring.Crate || t.Laden {
			crate := cmp.Or(byHome[t.Cell], newThing(wiring.Thing{Cell: t.Cell, Entry: &wiring.Entry{Kind: wiring.Crate}}))
			r.crates = append(r.crates, crate)
			r.placeCrate(crate, crate.Cell)
		}
	}
}

// rewire gives the signals the states that they had under their names, and has all that goes by them follow.
func (r *Room) rewire(old circuit) {
	broods := map[*wiring.Entry]*[]*den{}
	for _, d := range r.dens {
		if d.Signal != "" {
			d.brood = cmp.Or(broods[d.Entry], new([]*den))
			broods[d.Entry], *d.brood = d.brood, append(*d.brood, d)
		}
		r.listen(d.When, d.Cell, func() { r.updateDen(d) })
		for _, phase := range d.kind.Phases {
			r.listen(phase.Exposed, d.Cell, func() { r.updateGuard(d.monster) })
		}
	}
	r.formGroups()
	for _, g := range old.disturbed {
		for _, was := range g.signals {
			s := r.signal(was.name)
			s.latched, s.offAt = was.latched, was.offAt
			if s.offAt != 0 {
				r.timed = append(r.timed, s)
			}
			r.unsettle(s)
		}
	}
	r.passSignals()
	for _, t := range r.installed {
		if update := kindOf(t.Kind).update; update != nil {
			update(r, t)
		}
	}
	for _, d := range r.dens {
		r.updateDen(d)
	}
	r.moved = nil
	r.forgetDisturbances(func(*group) bool { return true })
	for _, g := range r.groups {
		if slices.ContainsFunc(g.signals, func(s *signal) bool { return old.signals[s.name] != nil && old.signals[s.name].group.disturbed }) ||
			slices.ContainsFunc(g.crates, func(crate *thing) bool { return crate.Cell != crate.home }) {
			r.disturb(g)
		}
	}
}
