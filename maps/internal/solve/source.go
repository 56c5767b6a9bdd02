package solve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cango/cango/internal/wiring"
)

// source is something that would bring a term about.
type source struct {
	// name says what it is and where.
	name string
	// room is "" for a quest, and site is nil for that and for an [[on]].
	room  string
	site  *site
	needs wiring.Condition
}

// source returns the first of a term that is asked for in a room, or nil if it has none.
func (w *world) source(asking *Room, t wiring.Term) *source {
	if s := w.sourceIn(asking, t, ""); s != nil {
		return s
	}
	for _, room := range w.inOrder {
		if t.Subject != wiring.Signal && room != asking && !w.work.spent() {
			if s := w.sourceIn(room, t, fmt.Sprintf(" in %q", room.Name)); s != nil {
				return s
			}
		}
	}
	for _, q := range w.quests {
		if q.Effects().Brings(t) && (t.Subject != wiring.Signal || q.Room == asking.Name) {
			return &source{name: fmt.Sprintf("the quest %q", q.ID)}
		}
	}
	return nil
}

func (w *world) sourceIn(room *Room, t wiring.Term, where string) *source {
	sites := w.planOf(room).sites
	for i, s := range sites {
		if !w.work.spend(siteCost + len(room.Talks)*termCost) {
			return nil
		}
		if !room.Brings(s.Entry, t) && (s.Kind != wiring.Monster || t.Subject != wiring.Has || !w.rules.Drops(s.Name, t.Name)) {
			continue
		}
		found := &source{fmt.Sprintf("the %s at %v%s", cmp.Or(s.Name, s.Kind.String()), s.Cell, where), room.Name, &sites[i], needs(s.When, &s.Effects)}
		switch s.Kind {
		case wiring.Item:
			found.name = fmt.Sprintf("the floor at %v%s", s.Cell, where)
		case wiring.NPC:
			found.name, found.needs = fmt.Sprintf("%q at %v%s", s.Name, s.Cell, where), needsOnTheWay(room, s.Talk, t)
		}
		return found
	}
	for _, trigger := range room.Triggers {
		if trigger.Brings(t) {
			return &source{name: "the [[on]]" + where, room: room.Name, needs: needs(trigger.When, &trigger.Effects)}
		}
	}
	return nil
}

// needsOnTheWay returns what the choices need that lead from a talk to the first that brings a term about.
func needsOnTheWay(room *Room, talk string, t wiring.Term) (all wiring.Condition) {
	choices := room.Choices(talk, nil)
	for i := slices.IndexFunc(choices, func(c *wiring.Choice) bool { return c.Brings(t) }); i >= 0; {
		c := choices[i]
		all = append(all, needs(c.When, &c.Effects)...)
		i = slices.IndexFunc(choices[:i], func(before *wiring.Choice) bool {
			next := room.Talks[before.Goto]
			return before.Goto != talk && next != nil && slices.Contains(next.Choices, c)
		})
	}
	return all
}

// itemName returns the name of the item that a term is about, as a player knows it.
func (w *world) itemName(t wiring.Term) string {
	if kind := w.rules.Items[t.Name]; kind != nil {
		return "the " + kind.Name
	}
	return "the " + t.Name
}

// describe names a source, and what it does.
func (w *world) describe(s *source, t wiring.Term) string {
	if s.site != nil && s.site.Kind == wiring.Item {
		return fmt.Sprintf("%s, on %s,", w.itemName(t), s.name)
	} else if t.Subject == wiring.Has {
		return fmt.Sprintf("%s, which gives %s,", s.name, w.itemName(t))
	}
	return fmt.Sprintf("%s, which sets %q,", s.name, t)
}

// maxCauses of one finding are told, each the cause of the last. More would not fit in its text.
const maxCauses = 3

// whyNever says why a term of a condition can never hold in a visit, and what to do about it.
func (v *visit) whyNever(c wiring.Condition, t wiring.Term) (text string) {
	for asked := []wiring.Term{t}; ; asked = append(asked, t) {
		g, s := v.game, v.game.source(v.Room, t)
		switch {
		case contradicts(c, t):
			return text + fmt.Sprintf("it asks for %q and for the opposite; take one out", t)
		case t.Subject == wiring.Level:
			return text + fmt.Sprintf("%q never holds, since the levels run from 1 to %d; ask for another", t, len(g.rules.Player.Levels)+1)
		case s == nil && t.Subject == wiring.Has:
			return text + fmt.Sprintf("nothing in this world gives %s; put it in a chest: chest = [%q]", g.itemName(t), t.Name)
		case s == nil:
			return text + fmt.Sprintf("nothing sets %q; add something that does", t)
		case s.room == "":
			return text + g.describe(s, t) + " can never be done first; let it come sooner, or let something else do that"
		case g.byRoom[s.room] == nil:
			return text + g.describe(s, t) + " is in a room that nobody can get to; open a way there"
		case s.site != nil && s.site.Kind == wiring.Plate:
			return text + v.whyNotPressed(t.Name)
		}
		v, c = g.byRoom[s.room][0], s.needs
		next, unmet := v.unmet(c, anywhere, nil)
		switch {
		case !unmet && s.site != nil && s.site.Kind == wiring.Monster && v.inRange(*s.site):
			return text + fmt.Sprintf("%q needs every %s of the glyph %q dead, and one is out of reach; open a way to it", t, s.site.Name, string(s.site.Glyph))
		case !unmet:
			return text + g.describe(s, t) + " is out of reach; open a way to it"
		case slices.Contains(asked, next):
			return text + fmt.Sprintf("%s needs %q first; let something else bring that about", g.describe(s, t), next)
		case len(asked) == maxCauses:
			return text + fmt.Sprintf("%s needs %q, which never comes true; see to that first", g.describe(s, t), next)
		}
		text, t = text+fmt.Sprintf("%s needs %q, and ", g.describe(s, t), next), next
	}
}

func (v *visit) whyNotPressed(signal string) string {
	for _, plate := range v.plates[signal] {
		if !v.near(plate) && !plate.Laden {
			return fmt.Sprintf("%q needs all of its plates down, and the one at %v is out of reach; open a way to it", signal, plate.Cell)
		}
	}
	return fmt.Sprintf("the plates of %q take only crates, and too few are within reach; add one with crate = true", signal)
}
