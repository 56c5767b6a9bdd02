package editor

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/draft"
)

// spareLines is how many more lines an NPC can be given to say at one go.
const spareLines = 2

// thing is the form for one kind of legend entry.
type thing struct {
	name string
	// fields returns the form's fields, and a function that reads them into m.
	fields func(e *Editor, m *draft.Meaning) ([]*field, func() error)
}

func things() map[draft.Kind]thing {
	return map[draft.Kind]thing{
		draft.PortalKind:  {"portal", (*Editor).portalFields},
		draft.NPCKind:     {"NPC", (*Editor).npcFields},
		draft.MonsterKind: {"monster", (*Editor).monsterFields},
		draft.ItemKind:    {"item", (*Editor).itemFields},
		draft.TerrainKind: {"terrain", (*Editor).terrainFields},
	}
}

// openPalette offers all that can be drawn with, and all that can be added to the legend.
func (e *Editor) openPalette() {
	legend := e.draft.Legend()
	m := &menu{title: "Palette", intro: "Make something new at the cursor, or pick what to draw with."}
	add := func(key, label string, glyph rune, meaning draft.Meaning, run func()) {
		m.items = append(m.items, item{key, label, new(swatch(legend, glyph, meaning)), run})
	}
	for _, blank := range []draft.Meaning{
		{Kind: draft.PortalKind},
		{Kind: draft.NPCKind},
		{Kind: draft.MonsterKind, Monster: maps.Monster{Kind: "skeleton", Level: 1}},
		{Kind: draft.ItemKind, Item: maps.Item{Kind: itemKinds()[0]}},
	} {
		add("", "New "+things()[blank.Kind].name+"…", '?', blank, func() { e.openThing(draft.Void, blank) })
	}
	var terrains []grid.Terrain
	for _, glyph := range palette(legend) {
		meaning := legend.Meaning(glyph)
		terrains = append(terrains, meaning.Terrain)
		add(string(glyph), describe(meaning), glyph, meaning, func() { e.chooseBrush(glyph) })
	}
	for _, terrain := range grid.Terrains()[1:] {
		if key := spareGlyph(legend, terrainGlyphs[terrain]); key != "" && !slices.Contains(terrains, terrain) {
			glyph, meaning := rune(key[0]), draft.Meaning{Kind: draft.TerrainKind, Terrain: terrain}
			add(key, terrain.String()+" (adds it to the legend)", glyph, meaning, func() {
				e.complain(e.draft.Define(glyph, meaning))
				e.chooseBrush(glyph)
			})
		}
	}
	e.dialog = m
}

func (e *Editor) editThing() {
	legend, glyph := e.draft.Legend(), e.draft.At(e.cursor)
	switch m := legend.Meaning(glyph); {
	case m.Kind == draft.UnknownKind && usable(glyph):
		e.openThing(glyph, draft.Meaning{Kind: draft.TerrainKind, Terrain: grid.Wall})
	case m.Kind != draft.UnknownKind && legend.Declares(glyph):
		e.openThing(glyph, m)
	case m.Kind >= draft.MonsterKind:
		e.openThing(draft.Void, m) // so that the others of its kind stay as they are
	default:
		e.openPalette()
	}
}

// usable reports whether a glyph can be given a meaning, and be drawn anywhere.
func usable(glyph rune) bool {
	return glyph != ';' && unicode.In(glyph, unicode.L, unicode.N, unicode.P, unicode.S) && screen.Width(string(glyph)) > 0
}

// openThing edits the entry for a glyph, or makes a new one for draft.Void. A
// new glyph is placed at the cursor.
func (e *Editor) openThing(glyph rune, m draft.Meaning) {
	legend, kind := e.draft.Legend(), things()[m.Kind]
	title, written := "Edit "+kind.name, string(glyph)
	if glyph == draft.Void {
		title, written = "New "+kind.name, spareGlyph(legend, "")
	}
	key := offeredField("Glyph", "Stands for it in the file. All cells with one glyph are alike; another glyph makes this one differ.", written, 1)
	fields, read := kind.fields(e, &m)
	route := choiceField("Patrol", "Its points are placed with the cursor, after Enter.", "keep", "keep", "place points", "remove")
	if m.Kind == draft.MonsterKind {
		route.choices[0] = count(len(m.Monster.Patrol), "point")
		fields = append(fields, route)
	}
	e.dialog = &form{title: title, fields: append(fields, key), submit: func() error {
		chosen := append([]rune(key.value()), draft.Void)[0]
		if !usable(chosen) {
			return key.refuse("the glyph must be one visible character, and not a semicolon")
		}
		if taken := legend.Meaning(chosen); chosen != glyph && taken.Kind != draft.UnknownKind {
			return key.refuse("%q stands for %s already; choose another glyph", chosen, label(taken))
		}
		if route.value() == "remove" {
			m.Monster.Patrol = nil
		}
		if err := read(); err != nil {
			return err
		}
		if err := e.draft.Define(chosen, m); err != nil {
			return err
		}
		e.place(chosen)
		if route.on() {
			e.route = chosen
		}
		return nil
	}}
}

func (e *Editor) portalFields(m *draft.Meaning) ([]*field, func() error) {
	help := "The name of a map in this folder, without .map."
	if rooms := e.checks.siblings.names(); len(rooms) > 0 {
		help += " So far: " + strings.Join(rooms, ", ") + "."
	}
	to := textField("To room", help, m.Portal.To, limits.RoomRunes)
	at := offeredField("Beside", "A glyph in that map, beside which players arrive. With none, they arrive at its start.", m.Portal.At, 1)
	return []*field{to, at}, func() error {
		if m.Portal.To, m.Portal.At = to.value(), at.value(); m.Portal.To == "" {
			return to.refuse("name the room that the portal leads to")
		}
		return nil
	}
}

func (*Editor) npcFields(m *draft.Meaning) ([]*field, func() error) {
	name := textField("Name", "Shown above its head.", m.NPC.Name, limits.NameRunes)
	var says []*field
	for _, line := range slices.Concat(m.NPC.Says, make([]string, spareLines)) {
		says = append(says, textField("Says", "One thing that it says. Empty lines are left out.", line, limits.SpeechRunes))
	}
	heals := switchField("Heals", "Whether it heals the players who talk to it.", m.NPC.Heals)
	sells := textField("Sells", "Items, with commas between: "+strings.Join(itemKinds(), ", ")+".", strings.Join(m.NPC.Sells, ", "), maxLineRunes)
	return slices.Concat([]*field{name}, says, []*field{heals, sells}), func() error {
		m.NPC = maps.NPC{Name: name.value(), Heals: heals.on()}
		m.NPC.Sells = strings.FieldsFunc(sells.value(), func(r rune) bool { return r == ',' || r == ' ' })
		for _, line := range says {
			if line.value() != "" {
				m.NPC.Says = append(m.NPC.Says, line.value())
			}
		}
		if m.NPC.Name == "" {
			return name.refuse("give the NPC a name")
		}
		return nil
	}
}

func (*Editor) monsterFields(m *draft.Meaning) ([]*field, func() error) {
	kind := choiceField("Kind", "What lives on this cell, and comes back to it.", m.Monster.Kind, monsterKinds()...)
	level := numberField("Level", "A higher level has more health, and hits harder.", m.Monster.Level)
	return []*field{kind, level}, func() (err error) {
		m.Monster.Kind = kind.value()
		m.Monster.Level, err = level.number(1, limits.MonsterLevel)
		return err
	}
}

func (*Editor) itemFields(m *draft.Meaning) ([]*field, func() error) {
	kind := choiceField("Kind", "What lies on the floor.", m.Item.Kind, itemKinds()...)
	return []*field{kind}, func() error {
		m.Item.Kind = kind.value()
		return nil
	}
}

func (*Editor) terrainFields(m *draft.Meaning) ([]*field, func() error) {
	var names []string
	for _, t := range grid.Terrains() {
		names = append(names, t.String())
	}
	kind := choiceField("Terrain", "What the cells with this glyph are made of.", m.Terrain.String(), names...)
	return []*field{kind}, func() error {
		m.Terrain = grid.Terrains()[kind.chosen]
		return nil
	}
}
