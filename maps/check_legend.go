package maps

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
)

// checkLegend reports the entries that speak of something that is not there.
func (in *inspection) checkLegend() {
	legend := in.m.source.legend
	monsters, items := slices.Sorted(maps.Keys(in.rules.Monsters)), in.rules.ItemIDs()
	for _, glyph := range slices.Sorted(maps.Keys(legend)) {
		entry, e := legend[glyph], entryCheck{in, glyph}
		switch entry.Kind {
		case wiring.Monster:
			e.name(entry.written.Field("monster"), entry.Name, "monster", monsters)
			e.patrol(entry)
		case wiring.Item:
			e.name(entry.written.Field("item"), entry.Name, "item", items)
		case wiring.NPC:
			for i, item := range entry.Sells {
				e.name(entry.written.Field("sells").Items[i], item, "item", items)
			}
		case wiring.Portal:
			if entry.Stair == "" {
				e.portal(&entry.Effects, entry.written.Field("portal"), entry.written.Field("at"))
			}
		}
	}
}

// checkMentions reports the conditions and effects that speak of something that is not there.
func (in *inspection) checkMentions() {
	if len(in.m.source.mentions) == 0 {
		return
	}
	items := in.rules.ItemIDs()
	for _, m := range in.m.source.mentions {
		switch e := (entryCheck{in, m.glyph}); {
		case in.full():
			return
		case m.effects != nil:
			e.portal(m.effects, m.written, m.at)
		case m.term.Subject == wiring.Has:
			e.name(m.written, m.term.Name, "item", items)
			e.carried(m)
		case m.glyph != 0 && in.fullOfWarnings() && !e.drawn():
		default:
			if text := in.unset(m.term, in.m); text != "" {
				e.fault(e.locate(m.written), "unset-signal", text)
			}
		}
	}
}

// carried reports an item that cannot be had or taken as the mention supposes.
func (e entryCheck) carried(m mention) {
	switch asked := m.written.Key != "chest" && m.written.Key != "gives"; {
	case m.term.Name == rules.GoldID && asked:
		e.fault(e.locate(m.written), "bad-value", "gold is not carried as an item; to ask a price, write gold = -50")
	case m.taken && e.rules.ItemTemplate(m.term.Name) == rules.Key:
		e.fault(e.locate(m.written), "bad-value", fmt.Sprintf(`a key is never used up; ask for it with when = "has %s", or make it a token`, m.term.Name))
	}
}

// entryCheck is the check of one glyph's entry in the legend, or with the glyph 0, of the rest of the front matter.
type entryCheck struct {
	*inspection
	glyph rune
}

// locate returns where v is written, as a place about the glyph's first cell.
func (e entryCheck) locate(v *tomltree.Value) position {
	at := e.m.source.front.locate(v.Offset)
	if c, drawn := e.m.source.cellOf(e.glyph); drawn {
		return at.about(c)
	}
	return at
}

// fault records an error, or only a warning while the glyph is not on the grid.
func (e entryCheck) fault(at position, code, text string) {
	e.record(at, e.glyph != 0 && !e.drawn(), code, text)
}

func (e entryCheck) drawn() bool {
	_, drawn := e.m.source.cellOf(e.glyph)
	return drawn
}

func (e entryCheck) name(v *tomltree.Value, name, kind string, known []string) {
	if !slices.Contains(known, name) && !e.full() && !e.reading.MayHide(name) {
		e.fault(e.locate(v), "unknown-"+kind, fmt.Sprintf("unknown %s %s; %s", kind, quote(name), hint(name, known, kind)))
	}
}

// hint ends a finding about a monster or an item that the rules lack.
func hint(name string, known []string, kind string) string {
	if _, near := suggest.Nearest(name, known); near {
		return suggest.Hint(name, known)
	}
	known = slices.DeleteFunc(slices.Clone(known), func(id string) bool { return strings.HasPrefix(id, rules.DeepPrefix) })
	return fmt.Sprintf("add [%s.%s] to world.toml, or %s", kind, tomltree.Key(name), suggest.Hint(name, known))
}

func (e entryCheck) patrol(entry *meaning) {
	g := e.m.Grid
	for i, c := range entry.Patrol {
		if g.Walkable(c) || e.full() {
			continue
		}
		at := e.locate(entry.written.Field("patrol").Items[i])
		where := fmt.Sprintf("off the map, which is %d by %d", g.Width(), g.Height())
		if g.Contains(c) {
			at, where = at.about(c), fmt.Sprintf("not walkable (%s)", g.At(c))
		}
		e.fault(at, "patrol", fmt.Sprintf("the patrol point [%d, %d] is %s; move it onto floor, counting [x, y] from 0 at the top left", c.X, c.Y, where))
	}
}

func (e entryCheck) portal(leads *wiring.Effects, written, arrival *tomltree.Value) {
	portal, at := Portal{To: leads.Portal, At: leads.At}, e.locate(written)
	target := e.room(portal.To)
	if target == nil {
		e.fault(at, "portal", fmt.Sprintf("the portal leads nowhere, as there is no room %s; %s", quote(portal.To), e.roomHint(portal.To)))
		return
	}
	if e.alone && target != e.m {
		e.warn(at, "outside-world", fmt.Sprintf("the room %s is not part of a one-file world, so this portal stays shut; name the folder to use both", quote(portal.To)))
	}
	if _, found := target.Find(portal.At); !found && portal.At != "" && target.Grid != nil {
		e.fault(e.locate(arrival), "portal",
			fmt.Sprintf("the room %s has no glyph %s to arrive beside; draw one there, or leave at out to arrive at its start", quote(portal.To), quote(portal.At)))
	}
}

func (s *survey) roomHint(name string) string {
	var names []string
	for _, m := range sortedByName(s.world) {
		names = append(names, m.Name)
	}
	// People write the file's name, or its path, for the room's.
	if bare, cut := strings.CutSuffix(name, ".map"); cut && slices.Contains(names, bare) {
		return fmt.Sprintf("drop .map, and write %q", bare)
	}
	if nearest, ok := suggest.Nearest(roomName(name), names); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	hint := fmt.Sprintf("save a map as %s.map beside this one", roomName(name))
	if len(names) > 1 {
		hint += ", or lead it to " + suggest.Either(names)
	}
	return hint
}
