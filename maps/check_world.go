package maps

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/solve"
)

// signalsOf returns the signals of a map that it or a quest in it sets.
func (s *survey) signalsOf(m *Map) map[string]bool {
	if s.signals[m] != nil {
		return s.signals[m]
	}
	set := wiring.Of(m).Sources()
	s.signals[m] = set
	for t := range wiring.Of(m).Possible() {
		if kind := s.rules.Monsters[t.Name]; t.Kind == wiring.Monster && kind != nil {
			for _, phase := range kind.Phases {
				set[phase.Sets] = true
			}
		}
	}
	delete(set, "")
	for _, q := range s.rules.Story.Quests {
		for _, t := range q.Sets {
			if t.Subject == wiring.Signal && !t.Not && q.Room == m.Name {
				set[t.Name] = true
			}
		}
	}
	return set
}

// flagsSet returns the flags that anything in the world sets.
func (s *survey) flagsSet() map[string]bool {
	if s.flags != nil {
		return s.flags
	}
	s.flags = map[string]bool{}
	note := func(sets []wiring.Term) {
		for _, t := range sets {
			if t.Subject == wiring.Flag && !t.Not {
				s.flags[t.Name] = true
			}
		}
	}
	for _, m := range s.world {
		for e := range wiring.Of(m).AllEffects() {
			note(e.Sets)
		}
	}
	for _, q := range s.rules.Story.Quests {
		note(q.Sets)
	}
	return s.flags
}

// unset says so if a term reads a flag, or a signal of a room, that nothing sets.
func (s *survey) unset(t wiring.Term, m *Map) string {
	switch {
	case t.Subject == wiring.Signal && !s.signalsOf(m)[t.Name] && !s.mayHide(t.Name, m):
		return fmt.Sprintf("nothing in this room sets the signal %s; %s", quote(t.Name), s.signalHint(t.Name, m))
	case t.Subject == wiring.Flag && !s.flagsSet()[t.Name] && !s.mayHide(t.Name, s.world...):
		mend := fmt.Sprintf("add sets = %q to a choice, a chest, a quest or an [[on]]", "me."+t.Name)
		if meant, near := suggest.Nearest(t.Name, slices.Sorted(maps.Keys(s.flags))); near {
			mend = fmt.Sprintf("did you mean %q?", "me."+meant)
		}
		return fmt.Sprintf("nothing in this world sets the flag %s; %s", quote("me."+t.Name), mend)
	}
	return ""
}

func (s *survey) signalHint(name string, m *Map) string {
	for _, glyph := range slices.Sorted(maps.Keys(m.source.legend)) {
		if wiring.Of(m).Brings(&m.source.legend[glyph].Entry, wiring.Term{Name: name}) {
			return fmt.Sprintf("the glyph %s would, so draw it on the grid", quote(string(glyph)))
		}
	}
	if s.flagsSet()[name] {
		return fmt.Sprintf("did you mean the flag %q?", "me."+name)
	}
	if i := slices.IndexFunc(s.world, func(other *Map) bool { return s.signalsOf(other)[name] }); i >= 0 {
		return fmt.Sprintf("that of %s stays in its own room, so let an [[on]] there set the flag %q, and an [[on]] here set the signal from that",
			quote(s.world[i].Name), "me."+name)
	}
	if meant, near := suggest.Nearest(name, slices.Sorted(maps.Keys(s.signalsOf(m)))); near {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return fmt.Sprintf("draw a lever = %q, a plate, or a monster that sets it", name)
}

// incomplete reports whether a mistake has hidden some of the world, so that it cannot be followed.
func (s *survey) incomplete() bool {
	return len(s.reading.Faults) > 0 || slices.ContainsFunc(s.world, func(m *Map) bool { return m.source.faulty })
}

// mayHide reports whether a mistake in the rules, or in some maps, may have hidden what sets a signal or a flag.
func (s *survey) mayHide(name string, among ...*Map) bool {
	return s.reading.MayHide(name) || slices.ContainsFunc(among, func(m *Map) bool {
		root := m.source.front.root
		if !m.source.faulty || root == nil || m.Grid == nil {
			return m.source.faulty
		}
		if s.unread[m] == nil {
			s.unread[m] = map[string]bool{}
			root.Words(s.unread[m], "when")
		}
		return s.unread[m][name]
	})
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

// storyReports returns the reports on world.toml and on the host's rules, if there is anything in them.
func (s *survey) storyReports() (reports []Report) {
	s.books[rules.World].addRemarks(s.reading.Faults, false, s.world)
	if !s.alone {
		s.checkStory()
	}
	for _, book := range s.books {
		if findings := book.sorted(); len(findings) > 0 {
			reports = append(reports, Report{File: book.file, Findings: findings})
		}
	}
	return reports
}

func (s *survey) quests() []rules.Staged {
	return s.rules.Story.Playable(func(room string) *wiring.Room {
		if m := s.room(room); m != nil {
			return wiring.Of(m)
		}
		return nil
	})
}

func (s *survey) checkStory() {
	s.books[rules.Builtin].file = "(built-in rules)"
	for _, q := range s.quests() {
		// Whether the built-in story is on goes by all the maps, and by all of world.toml.
		if q.Unclear || s.isFaulty(q.Room) || s.isFaulty(q.Portal) || q.Written[""].File == rules.Builtin && s.incomplete() {
			continue
		}
		key, text := s.misnamedIn(q)
		if text == "" {
			text = s.solve().Stuck[q.ID]
		}
		if at, why := q.Written["until"], s.solve().ForTwo[q.ID]; why != "" {
			s.books[at.File].warn(lineAt(at.Line, 1), solve.NeedsCompany, why)
		}
		if at := q.Written[key]; text != "" {
			s.books[at.File].record(lineAt(at.Line, 1), at.File != rules.World, "quest", fmt.Sprintf("the quest %s stops its line: %s", quote(q.ID), text))
		}
	}
}

func (s *survey) isFaulty(room string) bool {
	m := s.room(room)
	return m != nil && m.source.faulty
}

// misnamedIn returns the key of a quest that names what is not there, and what that is.
func (s *survey) misnamedIn(q rules.Staged) (key, text string) {
	if q.Lacking != "" {
		return q.LackingKey, q.Lacking
	}
	if q.Portal != "" && q.At != "" {
		if _, drawn := s.room(q.Portal).Find(q.At); !drawn {
			return "portal", fmt.Sprintf("the room %s has no glyph %s to arrive beside; draw one there, or leave at out", quote(q.Portal), quote(q.At))
		}
	}
	return s.unsetIn(q.Quest)
}

// unsetIn returns the key of a quest's condition that names what is not there, and what that is.
func (s *survey) unsetIn(q *rules.Quest) (key, text string) {
	for i, t := range slices.Concat(q.Until, q.When) {
		key = "until"
		if i >= len(q.Until) {
			key = "when"
		}
		if t.Subject == wiring.Has && s.rules.Items[t.Name] == nil && !s.reading.MayHide(t.Name) {
			return key, fmt.Sprintf("there is no item %s; %s", quote(t.Name), hint(t.Name, s.rules.ItemIDs(), "item"))
		}
		if text = s.unset(t, s.room(q.Room)); text != "" {
			return key, text
		}
	}
	return "", ""
}
