// Package solve follows a world from its start, to find where it cannot be finished.
//
// It never tries states one by one. It gathers what may be so, until nothing is
// added, and gives the player the benefit of every doubt. So what it calls
// impossible is, and what it passes may still be too hard. docs/worlds.md lists what it supposes.
package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// Room is a map to be followed.
type Room struct {
	Name    string
	Grid    *grid.Grid
	Start   grid.Cell
	Scatter bool
	*wiring.Room
	// Glyphs holds the first cell of each glyph.
	Glyphs map[rune]grid.Cell
	// Cache may be nil.
	Cache *Cache
}

// The codes of the findings. Only the first is an error.
const (
	LockedOut    = "locked-out"
	NeedsCompany = "needs-company"
	DeadEnd      = "dead-end"
	GaveUp       = "gave-up"
)

// Finding is something wrong at a cell of a room.
type Finding struct {
	Room       string
	Cell       grid.Cell
	Code, Text string
	// Term is what cannot be brought about, if that is one thing.
	Term *wiring.Term
}

// Solution is what following a world has shown.
type Solution struct {
	Findings []Finding
	// Stuck says, by a quest's id, why it can never be done, unless a finding does.
	Stuck map[string]string
}

// Solve follows rooms from the one named first.
func Solve(rooms []*Room, first string, tuning *rules.Rules) *Solution {
	w := &world{rooms: map[string]*Room{}, plans: map[string]*plan{}, first: first, rules: tuning, work: &budget{maxWork}}
	for _, r := range rooms {
		w.rooms[r.Name] = r
	}
	w.quests = tuning.Story.Playable(func(name string) *wiring.Room { return cmp.Or(w.rooms[name], new(Room)).Room })
	gated := func(t wiring.Thing) bool { return t.Kind == wiring.Door || t.When != nil }
	if len(rooms) == 1 && len(w.quests) == 0 && !slices.ContainsFunc(rooms[0].Things, gated) {
		return new(Solution) // spares the largest maps a flood
	}
	s := new(Solution)
	alone, together := w.newGame(false, nil).play(first), w.newGame(true, nil).play(first)
	linked := w.linked()
	s.judge(alone, together, func(room string) bool { return linked[room] })
	if !slices.ContainsFunc(s.Findings, func(f Finding) bool { return f.Code == LockedOut }) {
		s.Stuck = together.stuckQuests()
	}
	s.findDeadEnds(alone, together)
	// A room that is not joined on yet is tried from its own start, with all that the rest can give.
	for _, r := range rooms {
		if !linked[r.Name] {
			alone.play(r.Name)
			together.play(r.Name)
		}
	}
	s.judge(alone, together, func(room string) bool { return !linked[room] })
	if w.work.spent() {
		return &Solution{Findings: []Finding{{Room: first, Cell: w.rooms[first].Start, Code: GaveUp,
			Text: "this world is too intricate to follow, so the check gave up on its doors, portals and quests; split the rooms that have the most"}}}
	}
	s.explain(w)
	return s
}

// linked returns the rooms that portals lead to from the start, whatever is in the way.
func (w *world) linked() map[string]bool {
	found, queue := map[string]bool{}, []string{w.first}
	for _, q := range w.quests {
		queue = append(queue, q.Portal)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if r := w.rooms[queue[0]]; r != nil && !found[r.Name] {
			found[r.Name], queue = true, append(queue, r.Destinations()...)
		}
	}
	return found
}

// stuckQuests returns why the first quest of each line that cannot be done cannot.
func (g *game) stuckQuests() map[string]string {
	stuck, stopped := map[string]string{}, map[string]bool{}
	for _, q := range g.quests {
		if g.done[q.ID] || stopped[q.Line] {
			continue
		}
		stopped[q.Line] = true
		needed := slices.Concat(q.When, q.Until)
		for _, item := range q.Takes {
			needed = append(needed, wiring.Term{Subject: wiring.Has, Name: item})
		}
		stuck[q.ID] = fmt.Sprintf("nobody can get to %s; open a way there", strings.TrimPrefix(fmt.Sprintf("%s in the room %q", q.Talk+q.Kill, q.Room), " in "))
		if t, unmet := needed.Unmet(func(t wiring.Term) bool {
			return t.Subject == wiring.Signal && t.Not || t.Subject != wiring.Signal && g.may(t) != t.Not
		}); unmet {
			stuck[q.ID] = fmt.Sprintf("%q can never come true; put what brings it about within reach", t)
		}
	}
	return stuck
}

// findDeadEnds reports the arrivals from which the world's start cannot be reached again.
func (s *Solution) findDeadEnds(alone, together *game) {
	reported := map[string]bool{}
	for _, g := range []*game{alone, together} {
		home := g.plans[g.first].arrivals("")
		returns := map[*visit]bool{}
		for grew := true; grew && g.work.spend(len(g.visits)*termCost); {
			grew = false
			for _, v := range g.visits {
				atHome := v.Name == g.first && slices.ContainsFunc(home, func(n int) bool { return v.reached[n] })
				if !returns[v] && (atHome || slices.ContainsFunc(v.exits, func(next *visit) bool { return returns[next] })) {
					returns[v], grew = true, true
				}
			}
		}
		for _, v := range g.visits {
			// A room whose way out is barred has a finding that says why.
			barred := slices.ContainsFunc(s.Findings, func(f Finding) bool { return f.Room == v.Name && f.Code == LockedOut })
			if returns[v] || reported[v.Name] || barred || len(home) == 0 {
				continue
			}
			reported[v.Name] = true
			cell, where := v.Start, "at its start"
			if r, _ := utf8.DecodeRuneInString(v.glyph); v.glyph != "" {
				cell, where = v.Glyphs[r], fmt.Sprintf("beside %q", v.glyph)
			}
			s.Findings = append(s.Findings, Finding{Room: v.Name, Cell: cell, Code: DeadEnd, Text: fmt.Sprintf(
				"one who arrives in this room %s, at %v, has no way back to where players begin in %q; draw a portal that leads there, on this side of any door", where, cell, g.first)})
		}
	}
}
