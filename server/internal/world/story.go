package world

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

// Story is the quests of a world, and the ways between its rooms. It is only read once made.
type Story struct {
	lines    []line
	epilogue string
	ending   []string
	// Broken says why each line that stops early does.
	Broken []string
	links  []link
	// sources names, for each item or flag, the rooms that have something to give it.
	sources map[wiring.Term][]string
}

// line is quests that follow each other.
type line struct {
	name   string
	quests []*rules.Quest
	// broken is set if a quest that names what is not there has cut it short.
	broken bool
}

// link is a portal, or an effect that is one.
type link struct {
	from, to string
	when     wiring.Condition
}

// NewStory returns those of the rules' quests that can be played in a world.
func NewStory(tuning *rules.Rules, all *maps.World) *Story {
	s := &Story{sources: map[wiring.Term][]string{}}
	for _, q := range tuning.Story.Playable(func(name string) *wiring.Room {
		if m := all.Map(name); m != nil {
			return wiring.Of(m)
		}
		return nil
	}) {
		s.add(q)
		// The built-in epilogue does not end a world's own story.
		if q.Written[""].File != rules.World || tuning.Story.EpilogueFile != rules.Builtin {
			s.epilogue = tuning.Story.Epilogue
		}
	}
	s.ending = tuning.Story.Ending
	if s.ending == nil && s.epilogue != "" {
		s.ending = []string{s.epilogue}
	}
	for _, m := range all.Maps() {
		s.survey(m, tuning)
	}
	return s
}

func (s *Story) add(q rules.Staged) {
	i := slices.IndexFunc(s.lines, func(l line) bool { return l.name == q.Line })
	if i < 0 {
		i, s.lines = len(s.lines), append(s.lines, line{name: q.Line})
	}
	switch l := &s.lines[i]; {
	case l.broken:
	case q.Lacking != "":
		l.broken, s.Broken = true, append(s.Broken, fmt.Sprintf("quest %s: %s", q.ID, q.Lacking))
	default:
		l.quests = append(l.quests, q.Quest)
	}
}

func (s *Story) survey(m *maps.Map, tuning *rules.Rules) {
	room, met := wiring.Of(m), map[*wiring.Effects]bool{}
	brings := func(t wiring.Term) {
		if t.Subject != wiring.Signal {
			s.sources[t] = slices.Compact(append(s.sources[t], m.Name))
		}
	}
	gives := func(items ...string) {
		for _, item := range items {
			brings(wiring.Term{Subject: wiring.Has, Name: item})
		}
	}
	for t := range room.Possible() {
		switch {
		case met[&t.Effects]:
		case t.Kind == wiring.Portal:
			met[&t.Effects], s.links = true, append(s.links, link{m.Name, t.Portal, t.When})
		case t.Kind == wiring.Item:
			gives(t.Name)
		case t.Kind == wiring.Monster && tuning.Monsters[t.Name] != nil:
			for _, d := range tuning.Monsters[t.Name].Drops {
				gives(d.Item)
			}
		}
		gives(t.Sells...)
	}
	for e := range room.AllEffects() {
		gives(e.Gives...)
		for _, t := range e.Sets {
			brings(t)
		}
		if e.Portal != "" && !met[e] {
			s.links = append(s.links, link{from: m.Name, to: e.Portal})
		}
	}
}

// next returns the first quest of a line that c has yet to do, or nil. One
// that was put in behind another is not for those who are past that point.
func (l *line) next(c *Character) *rules.Quest {
	done := make(map[string]bool, len(c.Quests))
	for _, id := range c.Quests {
		done[id] = true
	}
	var first *rules.Quest
	for _, q := range l.quests {
		switch {
		case done[q.ID]:
			first = nil
		case q.After == "":
			return cmp.Or(first, q)
		default:
			first = cmp.Or(first, q)
		}
	}
	return first
}

// countHops fills hops with how many portals lie between each room and another, by the links that usable allows.
func (s *Story) countHops(to string, usable func(wiring.Condition) bool, hops map[string]int) {
	clear(hops)
	hops[to] = 0
	for queue := append(make([]string, 0, 32), to); len(queue) > 0; queue = queue[1:] {
		for _, l := range s.links {
			if _, known := hops[l.from]; l.to == queue[0] && !known && usable(l.when) {
				hops[l.from], queue = hops[l.to]+1, append(queue, l.from)
			}
		}
	}
}
