package maps

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cango/cango/internal/text/tomltree"

	"github.com/cango/cango/internal/text/suggest"
)

// checkLegend reports the entries that speak of something that is not there.
func (in *inspection) checkLegend() {
	legend := in.m.source.legend
	monsters, items := slices.Sorted(maps.Keys(in.rules.Monsters)), in.rules.ItemIDs()
	for _, glyph := range slices.Sorted(maps.Keys(legend)) {
		entry, e := legend[glyph], entryCheck{in, glyph}
		switch entry.thing {
		case monsterThing:
			e.name(entry.written.Field("monster"), entry.monster.Kind, "monster", monsters)
			e.patrol(entry)
		case itemThing:
			e.name(entry.written.Field("item"), entry.item.Kind, "item", items)
		case npcThing:
			for i, item := range entry.npc.Sells {
				e.name(entry.written.Field("sells").Items[i], item, "item", items)
			}
		case portalThing:
			e.portal(entry)
		}
	}
}

// entryCheck is the check of one glyph's entry in the legend.
type entryCheck struct {
	*inspection
	glyph rune
}

// locate returns where v is written, as a place about the glyph's first cell.
func (e entryCheck) locate(v *tomltree.Value) position {
	at := e.m.source.front.locate(v.Offset)
	if c, drawn := e.m.source.firsts[e.glyph]; drawn {
		return at.about(c)
	}
	return at
}

// fault records an error, or only a warning while the glyph is not on the grid.
func (e entryCheck) fault(at position, code, text string) {
	_, drawn := e.m.source.firsts[e.glyph]
	e.record(at, !drawn, code, text)
}

func (e entryCheck) name(v *tomltree.Value, name, kind string, known []string) {
	if !slices.Contains(known, name) && !e.full() {
		e.fault(e.locate(v), "unknown-"+kind, fmt.Sprintf("unknown %s %s; %s", kind, quote(name), suggest.Hint(name, known)))
	}
}

func (e entryCheck) patrol(entry *meaning) {
	g := e.m.Grid
	for i, c := range entry.monster.Patrol {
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

func (e entryCheck) portal(entry *meaning) {
	portal, at := entry.portal, e.locate(entry.written.Field("portal"))
	target := e.room(portal.To)
	if target == nil {
		e.fault(at, "portal", fmt.Sprintf("the portal leads nowhere, as there is no room %s; %s", quote(portal.To), e.roomHint(portal.To)))
		return
	}
	if e.alone && target != e.m {
		e.warn(at, "outside-world", fmt.Sprintf("the room %s is not part of a one-file world, so this portal stays shut; name the folder to use both", quote(portal.To)))
	}
	if _, found := target.Find(portal.At); !found && portal.At != "" && target.Grid != nil {
		e.fault(e.locate(entry.written.Field("at")), "portal",
			fmt.Sprintf("the room %s has no glyph %s to arrive beside; draw one there, or leave at out to arrive at its start", quote(portal.To), quote(portal.At)))
	}
}

func (in *inspection) roomHint(name string) string {
	var names []string
	for _, m := range sortedByName(in.world) {
		names = append(names, m.Name)
	}
	// People write the file's name, or its path, for the room's.
	if nearest, ok := suggest.Nearest(roomName(name), names); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	hint := fmt.Sprintf("save a map as %s.map beside this one", roomName(name))
	if len(names) > 1 {
		hint += ", or lead it to " + suggest.Either(names)
	}
	return hint
}
