package maps

import (
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/solve"
)

// incomplete reports whether a mistake has hidden some of the world, so that it cannot be followed.
func (s *survey) incomplete() bool {
	return len(s.reading.Faults) > 0 || slices.ContainsFunc(s.world, func(m *Map) bool { return m.source.faulty })
}

// misnames reports whether an error is about a name. What follows from that would only be more findings for one mistake.
func (s *survey) misnames() bool {
	for _, m := range s.world {
		in := s.inspect(m, nil)
		in.checkLegend()
		in.checkMentions()
		if len(in.findings) > 0 {
			return true
		}
	}
	return slices.ContainsFunc(s.quests(), func(q rules.Staged) bool {
		key, text := s.misnamedIn(q)
		return text != "" && q.Written[key].File == rules.World && !s.alone
	})
}

// solve follows the world from its start, once.
func (s *survey) solve() *solve.Solution {
	if s.solution != nil {
		return s.solution
	}
	s.solution = new(solve.Solution)
	if !s.incomplete() && !s.misnames() {
		var rooms []*solve.Room
		for _, m := range sortedByName(s.world) {
			rooms = append(rooms, &solve.Room{
				Name: m.Name, Grid: m.Grid, Start: m.Start, Scatter: m.Scatter, Room: wiring.Of(m), Glyphs: m.source.firsts, Cache: m.source.plans,
			})
		}
		s.solution = solve.Solve(rooms, s.first().Name, s.rules)
	}
	return s.solution
}

// checkWayThrough reports what can never be passed, or not alone, and where there is no way back.
func (in *inspection) checkWayThrough() {
	if in.m.source.rowLines == nil {
		return // a program made it, so there is no place to name
	}
	for _, f := range in.solve().Findings {
		// A way out that cannot be reached has been reported as that.
		if f.Room == in.m.Name && (f.Code != solve.DeadEnd || len(in.findings) == 0) {
			in.record(in.m.source.locate(f.Cell), f.Code != solve.LockedOut, f.Code, f.Text)
		}
	}
}
