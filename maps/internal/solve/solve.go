// Package solve follows a world from its start, to find where it cannot be finished.
//
// It never tries states one by one. It gathers what may be so, until nothing is
// added, and gives the player the benefit of every doubt. So what it calls
// impossible is, and what it passes may still be too hard. docs/worlds.md lists what it supposes.
package solve

import (
	"cmp"
	"slices"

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

// gated reports whether anything in the room may bar the way.
func (r *Room) gated() bool {
	return slices.ContainsFunc(r.Things, func(t wiring.Thing) bool { return t.Kind == wiring.Door || t.When != nil })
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
	// barrier is set for one that is locked out.
	barrier barrier
}

// Solution is what following a world has shown.
type Solution struct {
	Findings []Finding
	// Stuck says, by a quest's id, why it can never be done, unless a finding does.
	Stuck map[string]string
	// ForTwo says likewise why one that can be done cannot be done alone.
	ForTwo map[string]string
}

// Solve follows rooms from the one named first.
func Solve(rooms []*Room, first string, tuning *rules.Rules) *Solution {
	return solve(rooms, first, tuning, &budget{maxWork})
}

func solve(rooms []*Room, first string, tuning *rules.Rules, work *budget) *Solution {
	w := &world{rooms: map[string]*Room{}, inOrder: rooms, plans: map[string]*plan{}, first: first, rules: tuning, work: work}
	for _, r := range rooms {
		w.rooms[r.Name] = r
	}
	w.quests = tuning.Story.Playable(func(name string) *wiring.Room { return cmp.Or(w.rooms[name], new(Room)).Room })
	if len(rooms) == 1 && len(w.quests) == 0 && !rooms[0].gated() && len(rooms[0].Talks) == 0 && len(rooms[0].Destinations()) == 0 {
		return new(Solution) // spares the largest maps a flood
	}
	s := new(Solution)
	alone, together := w.newGame(false, nil).play(first), w.newGame(true, nil).play(first)
	linked := w.linked()
	s.judge(alone, together, func(room string) bool { return linked[room] })
	if !slices.ContainsFunc(s.Findings, func(f Finding) bool { return f.Code == LockedOut }) {
		s.Stuck = together.stuckQuests()
	}
	s.ForTwo = alone.questsForTwo(together)
	s.findDeadEnds(alone, together)
	// A room that is not joined on yet is tried from its own start, with all that the rest can give.
	for _, r := range rooms {
		if !linked[r.Name] {
			alone.play(r.Name)
			together.play(r.Name)
		}
	}
	s.judge(alone, together, func(room string) bool { return !linked[room] })
	s.findShutIns(alone)
	s.judgeDeeds(alone, together)
	s.explain(*w)
	if w.work.spent() {
		return &Solution{Findings: []Finding{{Room: first, Cell: w.rooms[first].Start, Code: GaveUp,
			Text: "this world is too intricate to follow, so the check gave up on its doors, portals and quests; split the rooms that have the most"}}}
	}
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
