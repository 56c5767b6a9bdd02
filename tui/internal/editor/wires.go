package editor

import (
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

// end is one of the two ends of a wire.
type end uint8

// A signal, a flag or an item is given by one thing and asked for by another.
const (
	given end = iota
	asked
)

func (n end) other() end { return 1 - n }

// part is something that wires lead to: a glyph, or with none an event, a quest or another room.
type part struct {
	glyph rune
	name  string
	// ends has the terms, without their "not".
	ends [2][]wiring.Term
}

func (p *part) add(n end, terms ...wiring.Term) {
	for _, t := range terms {
		if t.Not = false; t.Subject != wiring.Level && t.Name != "" && !slices.Contains(p.ends[n], t) {
			p.ends[n] = append(p.ends[n], t)
		}
	}
}

func (p *part) addItems(n end, ids ...string) {
	for _, id := range ids {
		p.add(n, wiring.Term{Subject: wiring.Has, Name: id})
	}
}

func (p *part) addEffects(when wiring.Condition, e *wiring.Effects) {
	p.add(asked, when...)
	p.addItems(asked, e.Takes...)
	p.add(given, e.Sets...)
	p.addItems(given, e.Gives...)
}

func (p *part) addEntry(e *wiring.Entry, room *wiring.Room, r *rules.Rules) {
	p.addEffects(e.Needs(), &e.Effects)
	p.add(given, wiring.Term{Name: e.Signal})
	p.addItems(given, e.Sells...)
	if e.Kind == wiring.Item {
		p.addItems(given, e.Name)
	} else if kind := r.Monsters[e.Name]; kind != nil && e.Kind == wiring.Monster {
		for _, drop := range kind.Drops {
			if rules.Default().Items[drop.Item] == nil { // most monsters may leave a potion
				p.addItems(given, drop.Item)
			}
		}
	}
	if e.Talk != "" {
		for _, c := range room.Choices(e.Talk, nil) {
			p.addEffects(c.When, &c.Effects)
		}
	}
	for _, option := range e.Options {
		p.addEntry(option, room, r)
	}
}

// dropSignals leaves what a character takes from room to room.
func (p *part) dropSignals() {
	for n := range p.ends {
		p.ends[n] = slices.DeleteFunc(p.ends[n], func(t wiring.Term) bool { return t.Subject == wiring.Signal })
	}
}

// farParts returns the rooms other than here, and the world's quests.
func farParts(here string, others []*maps.Map, r *rules.Rules) (parts wires) {
	for _, m := range others {
		p, room, seen := &part{name: "the room " + m.Name}, wiring.Of(m), map[*wiring.Entry]bool{}
		for _, t := range room.Things {
			if !seen[t.Entry] {
				seen[t.Entry] = true
				p.addEntry(t.Entry, room, r)
			}
		}
		for _, t := range room.Triggers {
			p.addEffects(t.When, &t.Effects)
		}
		p.dropSignals()
		parts = append(parts, p)
	}
	for _, q := range r.Story.Quests {
		if q.Written[""].File != rules.World {
			continue
		}
		p := &part{name: "the quest " + q.ID}
		p.addEffects(slices.Concat(q.When, q.Until), q.Effects())
		if q.Room != here {
			p.dropSignals()
		}
		parts = append(parts, p)
	}
	return parts
}

// wires is the parts that a map's things may be wired to.
type wires []*part

// wires returns the glyphs of the legend in the order written, then the events, then what lies beyond the map.
func (e *Editor) wires() (all wires) {
	legend := e.draft.Legend()
	for _, glyph := range palette(legend) {
		m := legend.Meaning(glyph)
		p := &part{glyph: glyph, name: fmt.Sprintf("%c %s", glyph, title(m))}
		p.addEntry(m.Entry, legend.Room, e.world.rules)
		all = append(all, p)
	}
	for _, t := range legend.Room.Triggers {
		p := &part{name: "an event"}
		p.addEffects(t.When, &t.Effects)
		all = append(all, p)
	}
	return append(all, e.checks.far...)
}

// with returns the parts that have a term at one end.
func (w wires) with(n end, t wiring.Term) wires {
	return slices.DeleteFunc(slices.Clone(w), func(p *part) bool { return !slices.Contains(p.ends[n], t) })
}

// terms returns all that are about a subject, in the order met.
func (w wires) terms(subject wiring.Subject) (terms []wiring.Term) {
	seen := map[wiring.Term]bool{}
	for _, p := range w {
		for _, t := range slices.Concat(p.ends[:]...) {
			if t.Subject == subject && !seen[t] {
				seen[t], terms = true, append(terms, t)
			}
		}
	}
	return terms
}

// loose returns the names that have nothing but one end so far, the newest first.
func (w wires) loose(n end, subject wiring.Subject) (names []string) {
	tied := map[wiring.Term]bool{}
	for _, p := range w {
		for _, t := range p.ends[n.other()] {
			tied[t] = true
		}
	}
	for _, t := range slices.Backward(w.terms(subject)) {
		if !tied[t] {
			names = append(names, t.Name)
		}
	}
	return names
}

// looseSignal returns a signal that has only the one end, or else a new one made from stem.
func (w wires) looseSignal(n end, stem string) string {
	if names := w.loose(n, wiring.Signal); len(names) > 0 {
		return names[0]
	}
	name, used := stem, w.terms(wiring.Signal)
	for i := 2; slices.Contains(used, wiring.Term{Name: name}); i++ {
		name = fmt.Sprint(stem, i)
	}
	return name
}

// looseKey returns a key that has only the one end, or else fallback.
func (w wires) looseKey(n end, r *rules.Rules, fallback string) string {
	for _, id := range w.loose(n, wiring.Has) {
		if r.ItemTemplate(id) == rules.Key {
			return id
		}
	}
	return fallback
}
