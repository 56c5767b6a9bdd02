package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// maxHearsay is how many [[on]]s deep the marker looks for what sets off the one before.
const maxHearsay = 4

// Mark is a cell of the room to head for.
type Mark struct {
	Cell grid.Cell
	// Monster is the one to be found there, if that is what is meant.
	Monster *Object
	Set     bool
}

// Errand is what a player has been sent to another room for, since it bars the way to a quest's goal.
type Errand struct {
	Quest string
	For   wiring.Term
}

// Goal returns what p should do next, and where to head for it.
func (r *Room) Goal(p *Player) (string, Mark) {
	if p.markStale {
		p.mark, p.markStale = r.findMark(p), false
	}
	if p.run != nil {
		return r.floorGoal(p.mark), p.mark
	}
	if q := r.followed(p); q != nil {
		return r.goalText(p, q), p.mark
	}
	if len(r.Story.Broken) > 0 || slices.ContainsFunc(p.quests, func(q *rules.Quest) bool { return q != nil && q.Line == "" }) {
		return "", Mark{}
	}
	return r.Story.epilogue, Mark{}
}

// refreshGoal has p's sheet sent again if the mark has moved, as when another monster has become the nearest.
func (r *Room) refreshGoal(p *Player) {
	if !p.markStale && !r.gated && p.mark.Monster == nil && !r.hunting(p) {
		return
	}
	was := p.mark
	p.mark, p.markStale = r.findMark(p), false
	if p.mark != was {
		r.resendSheet(p)
	}
}

func (r *Room) hunting(p *Player) bool {
	q := r.followed(p)
	return q != nil && q.Room == r.Map.Name && q.Talk == ""
}

func (r *Room) findMark(p *Player) Mark {
	q := r.followed(p)
	if p.run != nil {
		q = &rules.Quest{ID: "stairs", Room: r.Map.Name}
	} else if q == nil {
		return Mark{}
	}
	here := q.Room == r.Map.Name
	if missing, guarded := r.guardOf(p); guarded {
		if mark, found := (&detour{Room: r, player: p, quest: q.ID, searches: maxSearches}).bringAbout([]wiring.Term{missing}); found {
			return mark
		}
	}
	var marks []Mark
	search := &detour{Room: r, player: p, quest: q.ID, searches: maxSearches}
	if errand := p.errand; errand.Quest == q.ID && !here && !r.holds(p, wiring.Condition{errand.For}) {
		if mark, found := search.bringAbout([]wiring.Term{errand.For}); found {
			return mark
		}
	}
	switch missing, unmet := r.unmet(p, q.Until); {
	case p.run != nil:
		marks = r.marksOf(func(t wiring.Thing) bool { return t.Stair != "" })
	case unmet && (here || q.Room == ""):
		mark, _ := search.bringAbout([]wiring.Term{missing})
		return mark
	case !here:
		marks = r.waysTo(p, q.Room)
	case q.Kill != "":
		marks = r.marksOf(func(t wiring.Thing) bool { return t.Kind == wiring.Monster && t.Name == q.Kill })
	case q.Talk != "":
		marks = r.marksOf(func(t wiring.Thing) bool { return t.Kind == wiring.NPC && t.Name == q.Talk })
	}
	mark, _ := search.headFor(marks, nil)
	return mark
}

// guardOf returns what must be brought about before a monster that p is fighting can be properly hurt.
func (r *Room) guardOf(p *Player) (missing wiring.Term, guarded bool) {
	for _, m := range r.monsters {
		if reach := m.den.kind.Leash; m.Statuses.Has(rules.Guarded) && m.phases > 0 && p.Cell.Within(m.Cell, reach, reach) {
			return r.unmet(p, m.phase().Exposed)
		}
	}
	return missing, false
}

// marksOf returns the things that are wanted. Of monsters it returns the living, if there are any.
func (r *Room) marksOf(wanted func(wiring.Thing) bool) (marks []Mark) {
	for _, m := range r.monsters {
		if m.State != rules.Dead && wanted(m.den.Thing) {
			marks = append(marks, Mark{r.haunt(m), &m.Object, true})
		}
	}
	living := len(marks) > 0
	for _, t := range r.placed {
		// The dens of one ambush wait for the same thing, and would crowd out all else that might be tried.
		sameAmbush := func(m Mark) bool { return t.Kind == wiring.Monster && t.When != nil && r.wiring.At(m.Cell) == t.Entry }
		if (t.Kind != wiring.Monster || !living) && wanted(t) && !slices.ContainsFunc(marks, sameAmbush) {
			marks = append(marks, Mark{Cell: t.Cell, Set: true})
		}
	}
	return marks
}

// haunt returns where to look for m. That is its den, unless it has strayed: it may
// have found no way back, or fallen asleep on the way, and then waiting there is no use.
func (r *Room) haunt(m *monster) grid.Cell {
	at, roam := m.Cell, m.den.kind.Roam
	if m.mood != calm {
		at = m.anchor
	}
	switch {
	case r.ID.IsFloor() && !r.board.InSight(m.den.Cell, m.Cell): // a door may have shut behind it, for good
		return m.Cell
	case at.Within(m.den.Cell, roam, roam):
		return m.den.Cell
	}
	return at
}

// sourcesOf returns what in this room brings a term about.
func (r *Room) sourcesOf(p *Player, t wiring.Term, depth int) []Mark {
	marks := r.marksOf(func(source wiring.Thing) bool {
		live := r.things[source.Cell]
		switch {
		case source.Kind == wiring.Chest && p.character.did(live.once), source.Kind == wiring.Plate && live.pressed:
			return false
		case source.Kind == wiring.Monster && t.Subject == wiring.Has:
			return r.Rules.Drops(source.Name, t.Name)
		}
		return r.wiring.Brings(source.Entry, t)
	})
	if crates := r.cratesFor(t); crates != nil {
		return crates
	}
	for _, trigger := range r.wiring.Triggers {
		if missing, unmet := r.unmet(p, trigger.When); unmet && depth > 0 && marks == nil && trigger.Brings(t) {
			marks = r.sourcesOf(p, missing, depth-1)
		}
	}
	return marks
}

// cratesFor returns the loose crates of the plates of a signal, unless a player's own weight will do.
func (r *Room) cratesFor(t wiring.Term) (marks []Mark) {
	s := r.signals[t.Name]
	if t.Subject != wiring.Signal || t.Not || s == nil || len(s.plates) == 0 || len(s.plates) == 1 && s.plates[0].Stays && !s.plates[0].ByCrate {
		return nil
	}
	for _, crate := range s.group.crates {
		if !crate.on {
			marks = append(marks, Mark{Cell: crate.Cell, Set: true})
		}
	}
	return marks
}

// waysTo returns what begins a shortest way to another room: by portals that will let p through, if there are such.
func (r *Room) waysTo(p *Player, room string) []Mark {
	open := func(c wiring.Condition) bool {
		return !slices.ContainsFunc(c, func(t wiring.Term) bool { return t.Subject != wiring.Signal && r.is(p, t) == t.Not })
	}
	hops := r.hops
	for _, usable := range []func(wiring.Condition) bool{open, func(wiring.Condition) bool { return true }} {
		r.Story.countHops(room, usable, hops)
		left, linked := hops[r.Map.Name]
		if !linked {
			continue
		}
		onward := func(e *wiring.Effects) bool {
			next, known := hops[e.Portal]
			return known && next < left
		}
		return r.marksOf(func(t wiring.Thing) bool {
			return onward(&t.Effects) && usable(t.When) ||
				t.Talk != "" && slices.ContainsFunc(r.wiring.Choices(t.Talk, nil), func(c *wiring.Choice) bool { return onward(&c.Effects) })
		})
	}
	return nil
}
