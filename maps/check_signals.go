package maps

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/wiring"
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
