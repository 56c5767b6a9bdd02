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
	set := wiring.Of(m).Sources()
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

// unset says so if a term reads a flag, or a signal not among those given, that nothing sets.
func (s *survey) unset(t wiring.Term, signals map[string]bool) string {
	var text, mend string
	known := signals
	switch {
	case t.Subject == wiring.Signal && !signals[t.Name]:
		text, mend = "nothing in this room sets the signal "+quote(t.Name), fmt.Sprintf("draw a lever = %q, a plate, or a monster that sets it", t.Name)
		if s.flagsSet()[t.Name] {
			return fmt.Sprintf("%s; did you mean the flag %q?", text, "me."+t.Name)
		}
	case t.Subject == wiring.Flag && !s.flagsSet()[t.Name] && !s.incomplete():
		text, mend = "nothing in this world sets the flag "+quote("me."+t.Name), fmt.Sprintf("add sets = %q to a choice, a chest, a quest or an [[on]]", "me."+t.Name)
		known = s.flags
	default:
		return ""
	}
	if meant, near := suggest.Nearest(t.Name, slices.Sorted(maps.Keys(known))); near {
		mend = fmt.Sprintf("did you mean %q?", wiring.Term{Subject: t.Subject, Name: meant})
	}
	return text + "; " + mend
}

// incomplete reports whether a mistake has hidden some of the world, so that nothing can be said to be missing from it.
func (s *survey) incomplete() bool {
	return s.guessing || slices.ContainsFunc(s.world, func(m *Map) bool { return m.source.faulty })
}

// solve follows the world from its start, once.
func (s *survey) solve() *solve.Solution {
	if s.solution != nil {
		return s.solution
	}
	s.solution = new(solve.Solution)
	if !s.incomplete() {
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
		// A condition that nothing sets has been reported, and is the cause.
		if f.Room == in.m.Name && (f.Term == nil || in.unset(*f.Term, in.signalsOf(in.m)) == "" && in.known(*f.Term)) {
			in.record(in.m.source.locate(f.Cell), f.Code != solve.LockedOut, f.Code, f.Text)
		}
	}
}

func (s *survey) known(t wiring.Term) bool {
	return t.Subject != wiring.Has || s.rules.Items[t.Name] != nil
}

// storyReports returns the reports on world.toml and on the host's rules, if there is anything in them.
func (s *survey) storyReports() (reports []Report) {
	if !s.alone && !s.incomplete() {
		s.checkStory()
	}
	for _, book := range s.books {
		if findings := book.sorted(); len(findings) > 0 {
			reports = append(reports, Report{File: book.file, Findings: findings})
		}
	}
	return reports
}

func (s *survey) checkStory() {
	s.books[rules.Builtin].file = "(built-in rules)"
	quests := s.rules.Story.Playable(func(room string) *wiring.Room {
		if m := s.room(room); m != nil {
			return wiring.Of(m)
		}
		return nil
	})
	for _, q := range quests {
		key, text := q.LackingKey, q.Lacking
		if text == "" {
			key, text = s.unsetIn(q.Quest)
		}
		if text == "" && q.Portal != "" && q.At != "" {
			if _, drawn := s.room(q.Portal).Find(q.At); !drawn {
				key, text = "portal", fmt.Sprintf("the room %s has no glyph %s to arrive beside; draw one there, or leave at out", quote(q.Portal), quote(q.At))
			}
		}
		if text == "" {
			text = s.solve().Stuck[q.ID]
		}
		if at := q.Written[key]; text != "" {
			s.books[at.File].record(lineAt(at.Line, 1), at.File != rules.World, "quest", fmt.Sprintf("the quest %s stops its line: %s", quote(q.ID), text))
		}
	}
}

// unsetIn returns the key of a quest's condition that names what is not there, and what that is.
func (s *survey) unsetIn(q *rules.Quest) (key, text string) {
	var signals map[string]bool
	if q.Until.OnSignals() {
		signals = s.signalsOf(s.room(q.Room))
	}
	for i, t := range slices.Concat(q.Until, q.When) {
		key = "until"
		if i >= len(q.Until) {
			key = "when"
		}
		if !s.known(t) {
			return key, fmt.Sprintf("there is no item %s; %s", quote(t.Name), hint(t.Name, s.rules.ItemIDs(), "item"))
		}
		if text = s.unset(t, signals); text != "" {
			return key, text
		}
	}
	return "", ""
}
