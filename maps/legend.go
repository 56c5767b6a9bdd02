package maps

import (
	"fmt"
	"unicode/utf8"

	"github.com/cango/cango/internal/text/tomltree"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
)

const (
	minLevel = 1
	// maxKindRunes is ample for the id of a monster or an item.
	maxKindRunes = 64
)

// entryFields lists the keys of a legend entry.
var entryFields = []field[meaning]{
	{"terrain", func(p *parser, v *tomltree.Value, m *meaning) { m.terrain = p.terrain(v) }},
	{"portal", func(p *parser, v *tomltree.Value, m *meaning) { m.portal.To = p.name(v, limits.RoomRunes) }},
	{"at", func(p *parser, v *tomltree.Value, m *meaning) { m.portal.At = p.glyph(v) }},
	{"monster", func(p *parser, v *tomltree.Value, m *meaning) { m.monster.Kind = p.name(v, maxKindRunes) }},
	{"level", func(p *parser, v *tomltree.Value, m *meaning) { m.monster.Level = p.level(v) }},
	{"patrol", func(p *parser, v *tomltree.Value, m *meaning) { m.monster.Patrol = p.cells(v) }},
	{"npc", func(p *parser, v *tomltree.Value, m *meaning) { m.npc.Name = p.name(v, limits.NameRunes) }},
	{"says", func(p *parser, v *tomltree.Value, m *meaning) { m.npc.Says = p.names(v, limits.SpeechRunes) }},
	{"heals", func(p *parser, v *tomltree.Value, m *meaning) { m.npc.Heals = p.boolean(v) }},
	{"sells", func(p *parser, v *tomltree.Value, m *meaning) { m.npc.Sells = p.names(v, maxKindRunes) }},
	{"item", func(p *parser, v *tomltree.Value, m *meaning) { m.item.Kind = p.name(v, maxKindRunes) }},
}

// thingKeys holds the keys that put a thing on a cell, and detailKeys the key
// that each detail of a thing must go with.
var (
	thingKeys  = map[string]thing{"portal": portalThing, "monster": monsterThing, "npc": npcThing, "item": itemThing}
	detailKeys = map[string]string{"at": "portal", "level": "monster", "patrol": "monster", "says": "npc", "heals": "npc", "sells": "npc"}
)

// readLegend adds the entries of table to l. A faulty entry still defines its
// glyph, so that one mistake makes one finding.
func (p *parser) readLegend(table *tomltree.Value, l legend) {
	if !p.expect(table, tomltree.Table, "a table: a [legend] line, then a line for each glyph") {
		return
	}
	for _, entry := range table.Items {
		glyph, ok := oneRune(entry.Key)
		switch {
		case ok && canBeGlyph(glyph):
			l[glyph] = p.readEntry(entry)
		case entry.Kind != tomltree.Table && utf8.RuneCountInString(entry.Key) > 1:
			p.badKey(entry, "legend", fmt.Sprintf("%s is not a glyph; if it is a setting, move it above the [legend] line", quote(entry.Key)))
		default:
			p.badKey(entry, "legend", fmt.Sprintf("%+.40q is not a glyph; use exactly one visible character", entry.Key))
		}
	}
}

func (p *parser) readEntry(entry *tomltree.Value) *meaning {
	m := &meaning{monster: Monster{Level: minLevel}, written: entry}
	if entry.Kind != tomltree.Table || len(entry.Items) == 0 {
		p.badValue(entry, fmt.Sprintf(`%s must say what it is, in braces: { terrain = "wall" }, or a portal, monster, npc or item`, quote(entry.Key)))
		return m
	}
	before := len(p.findings)
	for _, v := range entry.Items {
		readField(p, entryFields, v, m)
	}
	if len(p.findings) == before {
		p.combine(entry, m)
	}
	return m
}

// combine settles which thing an entry stands for, and reports the keys that
// do not go together.
func (p *parser) combine(entry *tomltree.Value, m *meaning) {
	chosen := ""
	for _, v := range entry.Items {
		if owner, ok := detailKeys[v.Key]; ok && entry.Field(owner) == nil {
			p.badKey(v, "legend", fmt.Sprintf(`%s goes only with %s; add %[2]s = "...", or remove %[1]s`, v.Key, owner))
		}
		switch thing, ok := thingKeys[v.Key]; {
		case ok && chosen == "":
			chosen, m.thing = v.Key, thing
		case ok:
			p.badKey(v, "legend", fmt.Sprintf("a glyph cannot be both %s and %s; give each a glyph of its own", chosen, v.Key))
		}
	}
	if v := entry.Field("terrain"); v != nil && chosen != "" && !m.terrain.Walkable() {
		p.badValue(v, fmt.Sprintf("the %s cannot be on %s; choose a terrain that can be walked on, or leave it out", chosen, m.terrain))
	}
}

func (p *parser) terrain(v *tomltree.Value) grid.Terrain {
	terrains := grid.Terrains()
	names := make([]string, len(terrains))
	for i, t := range terrains {
		names[i] = t.String()
	}
	return terrains[p.choice(v, names)]
}

func (p *parser) glyph(v *tomltree.Value) string {
	if r, ok := oneRune(v.Text); !ok || !canBeGlyph(r) || v.Kind != tomltree.String {
		p.badValue(v, v.Key+` must be one glyph of the other map, in quotes: "2"`)
		return ""
	}
	return v.Text
}

func (p *parser) level(v *tomltree.Value) int {
	level, ok := v.Integer(minLevel, limits.MonsterLevel)
	if !ok {
		p.badValue(v, fmt.Sprintf("level must be a whole number from %d to %d", minLevel, limits.MonsterLevel))
		return minLevel
	}
	return level
}

func (p *parser) cells(v *tomltree.Value) []grid.Cell {
	const description = "a list of [x, y] cells, counted from 0 at the top left: [[3, 1], [8, 1]]"
	if !p.expect(v, tomltree.Array, description) {
		return nil
	}
	var cells []grid.Cell
	for _, item := range v.Items {
		c, ok := cellOf(item)
		if !ok {
			p.badValue(item, v.Key+" must be "+description)
			return nil
		}
		cells = append(cells, c)
	}
	return cells
}

func cellOf(v *tomltree.Value) (grid.Cell, bool) {
	if v.Kind != tomltree.Array || len(v.Items) != 2 {
		return grid.Cell{}, false
	}
	x, okX := v.Items[0].Integer(0, grid.MaxSide-1)
	y, okY := v.Items[1].Integer(0, grid.MaxSide-1)
	return grid.Cell{X: x, Y: y}, okX && okY
}
