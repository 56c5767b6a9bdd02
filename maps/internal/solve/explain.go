package solve

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/cango/cango/grid"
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
		if !among(v.Name) || g.work.spent() {
			continue
		}
		meet := func(t wiring.Thing, c wiring.Condition, node int) {
			if term, unmet := v.unmet(c, node, onto(t.Cell)); unmet {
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
	for grew := true; grew && g.work.spend(len(found)*termCost); {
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
		s.Findings = append(s.Findings, Finding{Room: b.visit.Name, Cell: b.Cell, Code: LockedOut, barrier: b})
	}
	for _, b := range alone.barriers(among) {
		if !locked[b.Entry] && !b.Company {
			s.Findings = append(s.Findings, Finding{Room: b.visit.Name, Cell: b.Cell, Code: NeedsCompany,
				Text: notAlone("pass "+name(b.Thing), b.visit.whyNotAlone(b.term, onto(b.Cell)))})
		}
	}
}

func notAlone(what, why string) string {
	return fmt.Sprintf("nobody can %s alone: %s. If it is meant for two, add company = true", what, why)
}

func name(t wiring.Thing) string {
	if t.Stair != "" {
		return fmt.Sprintf("the stair at %v", t.Cell)
	}
	if t.Kind == wiring.Portal {
		return fmt.Sprintf("the portal to %q at %v", t.Portal, t.Cell)
	}
	return fmt.Sprintf("the %s at %v", t.Name, t.Cell)
}

func (v *visit) nearAllPlates(signal string) bool {
	return v.plates[signal] != nil && !slices.ContainsFunc(v.plates[signal], func(s site) bool { return !v.near(s) && !s.Laden })
}

func (v *visit) whyNotAlone(t wiring.Term, at *stance) string {
	sources := v.brief[t.Name]
	_, tracked := v.bit(t.Name)
	switch {
	case t.Subject != wiring.Signal:
	case at != nil && len(sources) > 0 && sources[0].Kind == wiring.Lever:
		lever, took := sources[0], "far longer"
		if ms := v.raceTo(lever, at).took; ms > 0 {
			took = (time.Duration(ms) * time.Millisecond).String()
		}
		return fmt.Sprintf("the lever at %v holds for %v, and the quickest way from there takes %s; let it hold for longer", lever.Cell, lever.For, took)
	case tracked && (t.Not || v.lasting[t.Name]):
		return fmt.Sprintf("it needs %q, and the doors on the way to it need the opposite; add a lever between them", t)
	case v.nearAllPlates(t.Name):
		if len(v.plates[t.Name]) > 1 {
			return fmt.Sprintf("the plates of %q must all be down at once, and too few crates are within reach; add some", t.Name)
		}
		return fmt.Sprintf("the plate at %v rises when it is left, and no crate can be spared for it; add one, or stays = true", v.plates[t.Name][0].Cell)
	}
	if s := v.game.source(v.Room, t); s != nil {
		return v.game.describe(s, t) + " can be used only in company"
	}
	return fmt.Sprintf("it needs %q", t)
}

// explain says of each barrier that nobody passes what is missing.
// The replays have a budget of their own, since without them a finding is only less exact.
func (s *Solution) explain(replays world) {
	replays.work = &budget{replays.work.left}
	explained := 0
	for i, f := range s.Findings {
		if b := f.barrier; f.Code == LockedOut {
			why := ""
			if explained < maxExplained {
				why = b.whatIsBehind(&replays)
			}
			explained++
			s.Findings[i].Text = name(b.Thing) + " can never be passed: " + cmp.Or(why, b.visit.whyNever(b.Needs(), b.term))
		}
	}
}

// whatIsBehind says so if what would open a barrier can be had only by passing it.
func (b barrier) whatIsBehind(w *world) string {
	t := b.term
	s := b.visit.game.source(b.visit.Room, t)
	if s == nil || s.site == nil || contradicts(b.Needs(), t) {
		return ""
	}
	// Where the source itself is within reach, it is what that needs that lies behind.
	if there := b.visit.game.byRoom[s.room]; there != nil && there[0].near(*s.site) {
		return ""
	}
	g := w.newGame(true, b.Entry).play(w.first)
	if g.byRoom[b.visit.Name] == nil {
		g.play(b.visit.Name)
	}
	if !g.byRoom[b.visit.Name][0].may(t, anywhere, nil) {
		return ""
	}
	if t.Subject == wiring.Has {
		return fmt.Sprintf("%s is behind the %s that it opens; move it from %s to this side", w.itemName(t), b.Kind, s.name)
	}
	return fmt.Sprintf("%s is behind the %s that it opens; move it to this side", w.describe(s, t), b.Kind)
}
