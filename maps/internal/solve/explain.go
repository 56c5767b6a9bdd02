package solve

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// maxExplained findings each have the world played again, to see what lies behind them.
const maxExplained = 10

// barrier is a door, or a portal with a condition, that a player gets to and cannot pass.
type barrier struct {
	wiring.Thing
	visit *visit
	term  wiring.Term
}

// barriers returns those that no visit passes, one for each glyph of a room.
func (g *game) barriers(among func(room string) bool) (found []barrier) {
	type spot struct {
		room string
		cell grid.Cell
	}
	passed := map[spot]bool{}
	for _, v := range g.visits {
		if !among(v.Name) {
			continue
		}
		meet := func(t wiring.Thing, c wiring.Condition, node int) {
			if term, unmet := v.unmet(c, node, &t.Cell); unmet {
				found = append(found, barrier{t, v, term})
			} else {
				passed[spot{v.Name, t.Cell}] = true
			}
		}
		for from, next := range v.ground.next {
			for _, to := range next {
				if door := v.ground.doors[to]; door != nil && v.reached[from] {
					meet(wiring.Thing{Cell: v.ground.cells[to], Entry: door}, door.Needs(), from)
				}
			}
		}
		for _, s := range v.sites {
			if s.Kind == wiring.Portal && v.near(s) {
				meet(s.Thing, s.When, s.from[0])
			}
		}
	}
	// A wide gate is passed if any of its cells is.
	for grew := true; grew; {
		before := len(found)
		found = slices.DeleteFunc(found, func(b barrier) bool {
			for _, c := range around(b.Cell) {
				if passed[spot{b.visit.Name, c}] && b.visit.At(c) == b.Entry {
					passed[spot{b.visit.Name, b.Cell}] = true
				}
			}
			return passed[spot{b.visit.Name, b.Cell}]
		})
		grew = len(found) < before
	}
	met := map[*wiring.Entry]bool{}
	return slices.DeleteFunc(found, func(b barrier) bool {
		again := met[b.Entry]
		met[b.Entry] = true
		return again
	})
}

// judge reports the barriers of some rooms.
func (s *Solution) judge(alone, together *game, among func(room string) bool) {
	locked := map[*wiring.Entry]bool{}
	for _, b := range together.barriers(among) {
		locked[b.Entry] = true
		s.Findings = append(s.Findings, Finding{Room: b.visit.Name, Cell: b.Cell, Code: LockedOut, Term: &b.term})
	}
	for _, b := range alone.barriers(among) {
		if !locked[b.Entry] && !b.Company {
			s.Findings = append(s.Findings, Finding{Room: b.visit.Name, Cell: b.Cell, Code: NeedsCompany, Text: fmt.Sprintf(
				"nobody can pass %s alone: %s. If it is meant for two, add company = true", name(b.Thing), b.whyNotAlone())})
		}
	}
}

func name(t wiring.Thing) string {
	if t.Kind == wiring.Portal {
		return fmt.Sprintf("the portal to %q at %v", t.Portal, t.Cell)
	}
	return fmt.Sprintf("the %s at %v", t.Name, t.Cell)
}

func (b barrier) whyNotAlone() string {
	v, t := b.visit, b.term
	sources := v.brief[t.Name]
	_, tracked := v.bit(t.Name)
	switch {
	case t.Subject != wiring.Signal:
	case len(sources) > 0 && sources[0].Kind == wiring.Lever:
		lever, took := sources[0], "far longer"
		if ms, found := v.race(lever, v.game.work)[b.Cell]; found {
			took = (time.Duration(ms) * time.Millisecond).String()
		}
		return fmt.Sprintf("the lever at %v holds for %v, and the quickest way from there takes %s", lever.Cell, lever.For, took)
	case tracked && (t.Not || v.lasting[t.Name]):
		return fmt.Sprintf("it needs %q, and the doors on the way to it need the opposite", t)
	case v.plates[t.Name] != nil && !slices.ContainsFunc(v.plates[t.Name], func(s site) bool { return !v.near(s) && !s.Laden }):
		return fmt.Sprintf("there are too few crates to hold down the plates of %q meanwhile; add one, or let the plates stay", t.Name)
	}
	return v.game.source(v.Room, t) + " is where only company gets"
}

// source names what brings a term about.
func (w *world) source(room *Room, t wiring.Term) string {
	if t.Subject == wiring.Has && w.rules.Items[t.Name] != nil {
		return "the " + w.rules.Items[t.Name].Name
	}
	for thing := range room.Possible() {
		if t.Subject == wiring.Signal && room.Brings(thing.Entry, t) {
			return fmt.Sprintf("the %s at %v that sets %q", cmp.Or(thing.Name, thing.Kind.String()), thing.Cell, t.Name)
		}
	}
	return fmt.Sprintf("what sets %q", t)
}

// explain says of each barrier that nobody passes what is missing.
func (s *Solution) explain(w *world) {
	explained := 0
	for i, f := range s.Findings {
		if f.Code != LockedOut {
			continue
		}
		room := w.rooms[f.Room]
		thing := wiring.Thing{Cell: f.Cell, Entry: room.At(f.Cell)}
		s.Findings[i].Text = name(thing) + " can never be passed: " + w.whyNever(room, thing, *f.Term, explained < maxExplained)
		explained++
	}
}

func (w *world) whyNever(room *Room, thing wiring.Thing, t wiring.Term, replay bool) string {
	switch {
	case contradicts(thing.Needs(), t):
		return fmt.Sprintf("it asks for %q and for the opposite; take one out", t)
	case t.Subject == wiring.Level:
		return fmt.Sprintf("nobody is ever of %q, since the levels run from 1 to %d; ask for another", t, len(w.rules.Player.Levels)+1)
	case t.Subject == wiring.Has && !w.offers(t):
		return fmt.Sprintf("nothing in this world gives %s; put it in a chest: chest = [%q]", w.source(room, t), t.Name)
	}
	if replay {
		g := w.newGame(true, thing.Entry).play(w.first)
		if !slices.ContainsFunc(g.visits, func(v *visit) bool { return v.Name == room.Name }) {
			g.play(room.Name)
		}
		if slices.ContainsFunc(g.visits, func(v *visit) bool { return v.Name == room.Name && v.may(t, anywhere, nil) }) {
			return fmt.Sprintf("%s is behind the %s that it opens; move it to this side", w.source(room, t), thing.Kind)
		}
	}
	if plates := w.plans[room.Name].plates[t.Name]; t.Subject == wiring.Signal && plates != nil {
		return fmt.Sprintf("the plates of %q can never all be held down; put them, and a crate for each that needs one, within reach", t.Name)
	}
	return fmt.Sprintf("nobody can get to %s; open a way to it", w.source(room, t))
}

// offers reports whether anything gives an item, whether or not it can be reached.
func (w *world) offers(item wiring.Term) bool {
	for _, room := range w.rooms {
		for t := range room.Possible() {
			if room.Brings(t.Entry, item) || t.Kind == wiring.Monster && w.rules.Drops(t.Name, item.Name) {
				return true
			}
		}
		if slices.ContainsFunc(room.Triggers, func(t *wiring.Trigger) bool { return t.Brings(item) }) {
			return true
		}
	}
	return slices.ContainsFunc(w.quests, func(q rules.Staged) bool { return q.Effects().Brings(item) })
}
