package world

import (
	"cmp"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

const (
	// maxDetours is how many doors deep the marker goes, to what opens the door before what opens the door.
	maxDetours = 4
	// goalSearch bounds the look for a door on the way to a goal, in cells: a map of 140 by 140.
	goalSearch = 20_000
)

// Mark is a cell of the room to head for.
type Mark struct {
	Cell grid.Cell
	// Monster is the one that lives there, if that is what is meant.
	Monster *Object
	Set     bool
}

// Goal returns what p should do next, and where to head for it.
func (r *Room) Goal(p *Player) (string, Mark) {
	if p.markStale {
		p.mark, p.markStale = r.findMark(p), false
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
	if q == nil {
		return Mark{}
	}
	here := q.Room == r.Map.Name
	var marks []Mark
	switch missing, unmet := r.unmet(p, q.Until); {
	case unmet && (here || q.Room == ""):
		marks = r.sourcesOf(p, missing, maxDetours)
	case !here:
		marks = r.waysTo(p, q.Room)
	case q.Kill != "":
		marks = r.marksOf(func(t wiring.Thing) bool { return t.Kind == wiring.Monster && t.Name == q.Kill })
	case q.Talk != "":
		marks = r.marksOf(func(t wiring.Thing) bool { return t.Kind == wiring.NPC && t.Name == q.Talk })
	}
	return r.headFor(p, marks, maxDetours)
}

// marksOf returns the things that are wanted. Of monsters it returns the living, if there are any.
func (r *Room) marksOf(wanted func(wiring.Thing) bool) (marks []Mark) {
	for _, m := range r.monsters {
		if m.State != rules.Dead && wanted(m.den.Thing) {
			marks = append(marks, Mark{m.den.Cell, &m.Object, true})
		}
	}
	living := len(marks) > 0
	for _, t := range r.placed {
		if (t.Kind != wiring.Monster || !living) && wanted(t) {
			marks = append(marks, Mark{Cell: t.Cell, Set: true})
		}
	}
	return marks
}

// headFor returns the nearest of some marks, or else what must be done to get there.
func (r *Room) headFor(p *Player, marks []Mark, detours int) Mark {
	if len(marks) == 0 {
		return Mark{}
	}
	distance := func(m Mark) int {
		if m.Monster != nil {
			return p.Cell.Distance(m.Monster.Cell)
		}
		return p.Cell.Distance(m.Cell)
	}
	nearest := slices.MinFunc(marks, func(a, b Mark) int { return distance(a) - distance(b) })
	if missing, barred := r.barrier(p, nearest); barred && detours > 0 {
		return cmp.Or(r.headFor(p, r.sourcesOf(p, missing, detours), detours-1), nearest)
	}
	return nearest
}

// barrier returns what p lacks for the first door on its way to a mark, or for the thing there.
func (r *Room) barrier(p *Player, to Mark) (missing wiring.Term, barred bool) {
	bars := func(c grid.Cell) bool {
		t := r.things[c]
		return t != nil && t.Kind == wiring.Door && !t.on && !r.holds(p, t.Needs())
	}
	goal := to.Cell
	if to.Monster != nil {
		goal = to.Monster.Cell
	}
	// On foot if possible, and otherwise supposing that any water can be leapt.
	for _, ground := range []func(grid.Terrain) bool{grid.Terrain.Walkable, grid.Terrain.Crossable} {
		if !r.gated {
			break
		}
		pass := func(c grid.Cell) bool { return ground(r.Map.Grid.At(c)) }
		path, found := r.finder.Path(p.Cell, goal, pass, goalSearch)
		if i := slices.IndexFunc(path, bars); i >= 0 {
			door := r.things[path[i]]
			if _, round := r.finder.Path(p.Cell, goal, func(c grid.Cell) bool { return pass(c) && !bars(c) }, goalSearch); !round {
				return r.unmet(p, door.Needs())
			}
		}
		if found {
			break
		}
	}
	if to.Monster != nil {
		return missing, false
	}
	return r.unmet(p, r.wiring.At(to.Cell).When)
}

// sourcesOf returns what in this room brings a term about, or else the ways to a room where something does.
func (r *Room) sourcesOf(p *Player, t wiring.Term, detours int) []Mark {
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
		if missing, unmet := r.unmet(p, trigger.When); unmet && detours > 0 && marks == nil && trigger.Brings(t) {
			marks = r.sourcesOf(p, missing, detours-1)
		}
	}
	if room := r.Story.sources[t]; marks == nil && t.Subject != wiring.Signal && room != "" && room != r.Map.Name {
		return r.waysTo(p, room)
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
	for _, usable := range []func(wiring.Condition) bool{open, func(wiring.Condition) bool { return true }} {
		hops := r.Story.hops(room, usable)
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
