package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

const (
	// forgetAfter is how long nobody must have been near a group before it resets.
	forgetAfter rules.Millis = 60_000
	// groupReach is how many cells from one of its things count as near.
	groupReach = 8
)

// group is signals that are wired together, with all that goes by them. It resets as one.
type group struct {
	signals []*signal
	cells   []grid.Cell
	dens    []*den
	crates  []*thing
	// disturbed is set once it differs from how it began, and nearAt is when somebody was last near it.
	disturbed bool
	nearAt    rules.Millis
}

func (r *Room) newGroup(signals ...*signal) *group {
	g := &group{signals: signals}
	r.groups = append(r.groups, g)
	return g
}

// join makes one group of the signals among some terms, and returns it, or nil if there are none.
func (r *Room) join(terms []wiring.Term) (all *group) {
	for _, t := range terms {
		if t.Subject != wiring.Signal || t.Name == "" {
			continue
		}
		g := r.signal(t.Name).group
		if all == nil || len(g.signals) > len(all.signals) {
			all, g = g, all
		}
		if g == nil || g == all {
			continue
		}
		for _, s := range g.signals {
			s.group = all
		}
		all.signals, all.cells, all.dens = append(all.signals, g.signals...), append(all.cells, g.cells...), append(all.dens, g.dens...)
		*g = group{}
	}
	return all
}

// formGroups finds what is wired together. A crate goes with the nearest plate.
func (r *Room) formGroups() {
	for _, t := range r.wiring.Triggers {
		r.join(slices.Concat(t.When, t.Sets))
	}
	for _, t := range r.placed {
		terms := slices.Concat(t.When, t.Sets, []wiring.Term{{Name: t.Signal}})
		for _, c := range r.wiring.Choices(t.Talk, nil) {
			terms = slices.Concat(terms, c.When, c.Sets)
		}
		if g := r.join(terms); g != nil {
			g.cells = append(g.cells, t.Cell)
		}
	}
	for _, d := range r.dens {
		if g := r.join(slices.Concat(d.When, d.phaseTerms(), []wiring.Term{{Name: d.Signal}})); g != nil {
			g.dens = append(g.dens, d)
		}
	}
	plates := slices.Collect(r.each(wiring.Plate))
	for _, crate := range r.crates {
		if len(plates) == 0 {
			crate.group = r.newGroup()
		} else {
			nearest := slices.MinFunc(plates, func(a, b wiring.Thing) int { return crate.home.Distance(a.Cell) - crate.home.Distance(b.Cell) })
			crate.group = r.signal(nearest.Signal).group
		}
		crate.group.crates, crate.group.cells = append(crate.group.crates, crate), append(crate.group.cells, crate.home)
	}
}

func (r *Room) disturb(g *group) {
	g.nearAt = r.now
	if !g.disturbed {
		g.disturbed, r.disturbed = true, append(r.disturbed, g)
	}
}

// resetAll puts the signals, the crates and the monsters that go by signals back as they began.
func (r *Room) resetAll() {
	for _, g := range r.disturbed {
		r.reset(g)
	}
	r.passSignals()
	r.moved = r.moved[:0]
	r.forgetDisturbances(func(*group) bool { return true })
}

func (r *Room) forgetDisturbances(of func(*group) bool) {
	r.disturbed = slices.DeleteFunc(r.disturbed, func(g *group) bool {
		g.disturbed = !of(g)
		return !g.disturbed
	})
}

func (r *Room) reset(g *group) {
	for _, s := range g.signals {
		r.latch(s, false)
	}
	for _, crate := range g.crates {
		if crate.OnBoard {
			r.remove(&crate.Object)
		}
	}
	for _, crate := range g.crates {
		r.placeCrate(crate, crate.home)
	}
	r.passSignals()
	for _, d := range g.dens {
		r.resetDen(d)
	}
}

// resetForgotten resets, in a room that never empties, what nobody has been near for a while.
func (r *Room) resetForgotten() {
	var due []*group
	for _, g := range r.disturbed {
		switch {
		case r.ID.Owner != 0 || len(g.cells) == 0:
		case r.attended(g):
			g.nearAt = r.now
		case r.now < g.nearAt+forgetAfter:
		case r.wouldShutIn(g):
			g.nearAt += forgetAfter / 10
		default:
			due = append(due, g)
		}
	}
	for _, g := range due {
		r.reset(g)
	}
	if due != nil {
		r.forgetDisturbances(func(g *group) bool { return slices.Contains(due, g) })
		r.repeatStandingOrders()
	}
}

// repeatStandingOrders sets again the signals of an [[on]] that holds by a character alone, since that will not come true anew.
func (r *Room) repeatStandingOrders() {
	for i, t := range r.wiring.Triggers {
		if t.When.OnSignals() || !slices.ContainsFunc(r.players, func(p *Player) bool { return p.held[i] }) {
			continue
		}
		for _, set := range t.Sets {
			if set.Subject == wiring.Signal && !r.signal(set.Name).group.disturbed {
				r.latch(r.signal(set.Name), !set.Not)
			}
		}
	}
}

func (r *Room) attended(g *group) bool {
	near := func(c grid.Cell) bool {
		r.scratch = r.PlayersNear(r.scratch[:0], c, groupReach, groupReach)
		return len(r.scratch) > 0
	}
	return slices.ContainsFunc(g.cells, near) ||
		slices.ContainsFunc(g.crates, func(crate *thing) bool { return near(crate.Cell) }) ||
		slices.ContainsFunc(g.dens, func(d *den) bool { return d.monster != nil && near(d.monster.Cell) })
}

func (r *Room) wouldShutIn(g *group) bool {
	return slices.ContainsFunc(r.players, func(p *Player) bool { return r.shutIn(p, g) && !r.shutIn(p, nil) })
}
