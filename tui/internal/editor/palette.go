package editor

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// preset is something that can be made, with the values that its form proposes.
type preset struct {
	key, name, does string
	// sample is how it looks, and wishes the glyphs that suit it.
	sample wiring.Entry
	wishes string
	// values is pairs of a key and its text.
	values []string
}

// presets proposes the signals and the keys that are still loose, so that two things made in turn work together.
func (e *Editor) presets() []preset {
	wires, waits := e.wires(), wiring.Condition{{}}
	monster := wiring.Entry{Kind: wiring.Monster, Name: "skeleton"}
	loot := wires.looseKey(asked, e.world.rules, "potion")
	lock := wires.looseKey(given, e.world.rules, e.freshKey())
	return []preset{
		{"p", "portal", "leads to another room", wiring.Entry{Kind: wiring.Portal}, "", nil},
		{"n", "NPC", "talks, heals or sells", wiring.Entry{Kind: wiring.NPC}, "", nil},
		{"m", "monster", "with a level or a patrol", monster, "", []string{"monster", monster.Name}},
		{"i", "item", "lies on the floor", wiring.Entry{Kind: wiring.Item, Name: loot}, "", []string{"item", loot}},
		{"d", "door", "opens to anyone", wiring.Entry{Kind: wiring.Door}, "D", []string{"door", "Door"}},
		{"k", "locked door", "opens to a key", wiring.Entry{Kind: wiring.Door, Key: lock}, "KD", []string{"door", "Locked Door", "key", lock}},
		{"c", "chest", "holds a key, or other items", wiring.Entry{Kind: wiring.Chest}, "C", []string{"chest", loot}},
		{"l", "lever", "turns a signal on and off", wiring.Entry{Kind: wiring.Lever}, "L", []string{"lever", wires.looseSignal(asked, "gate")}},
		{"g", "gate", "is open while a signal is on", wiring.Entry{Kind: wiring.Door, When: waits}, "=", []string{"door", "Gate", "when", wires.looseSignal(given, "gate")}},
		{"_", "plate", "is on under a player or a crate", wiring.Entry{Kind: wiring.Plate}, "_", []string{"plate", wires.looseSignal(asked, "plate")}},
		{"b", "crate", "is pushed about", wiring.Entry{Kind: wiring.Crate}, "oO", nil},
		{"a", "ambush", "a monster that appears on a signal", monster, "A", []string{"monster", monster.Name, "when", wires.looseSignal(given, "ambush")}},
		{"h", "hidden door", "looks like a wall", wiring.Entry{Kind: wiring.Door, Hidden: true}, "H", []string{"door", "Hidden Door", "looks", "wall"}},
		{"t", "trap", "strikes its cell every so often", wiring.Entry{Kind: wiring.Trap}, "x", []string{"trap", "10"}},
		{"s", "sign", "is read by walking into it", wiring.Entry{Kind: wiring.Sign}, "?", nil},
		{"z", "camp", "where those who have passed it wake", wiring.Entry{Kind: wiring.Camp}, "z", nil},
		{">", "stair", "leads into the Depths", wiring.Entry{Kind: wiring.Portal}, "><", []string{"stair", wiring.RunStair}},
		{"o", "one of", "one of several glyphs, by lot", wiring.Entry{Kind: wiring.OneOf}, "&", []string{"one_of", "s $ ."}},
	}
}

// openNew offers all that can be added to the legend, after the given items.
func (e *Editor) openNew(first ...item) {
	m := &menu{title: "New", intro: "Make something at the cursor.", items: first}
	for _, p := range e.presets() {
		values := draft.Values{}
		for pair := range slices.Chunk(p.values, 2) {
			values[pair[0]] = pair[1:]
		}
		m.items = append(m.items, item{key: p.key, label: p.name, note: p.does, swatch: new(e.swatch(draft.Meaning{Entry: &p.sample, Known: true})), run: func() {
			e.openEntry(entry{title: "New " + p.name, kind: p.sample.Kind, values: values, wishes: p.wishes})
		}})
	}
	m.items = append(m.items, item{key: "e", label: "event", note: "happens to players on a signal", swatch: &art.Tile{Glyphs: [2]rune{'o', 'n'}, Style: art.Bold(art.Violet)}, run: e.addEvent})
	e.dialog = m
}

// openPalette offers all that can be drawn with: the legend, and then the terrains and the world's own things that it lacks.
func (e *Editor) openPalette() {
	legend := e.draft.Legend()
	m := &menu{title: "Palette", intro: "Pick what to draw with."}
	m.items = []item{{label: "New door, lever, chest, portal, NPC, monster…", run: func() { e.openNew() }}}
	for _, glyph := range palette(legend) {
		meaning := legend.Meaning(glyph)
		m.items = append(m.items, item{key: string(glyph), label: describe(meaning), swatch: new(e.swatch(meaning)), run: func() { e.chooseBrush(glyph) }})
	}
	for _, a := range e.additions() {
		m.items = append(m.items, item{key: string(a.glyph), label: a.name + " (adds it to the legend)", swatch: new(e.swatch(a.meaning)), run: func() {
			e.add(a)
			e.chooseBrush(a.glyph)
		}})
	}
	e.dialog = m
}

// addition is something that the palette lists, and the legend lacks.
type addition struct {
	glyph   rune
	name    string
	meaning draft.Meaning
}

func (e *Editor) add(a addition) {
	e.say(fmt.Sprintf("Added %c to the legend, as %s.", a.glyph, a.name))
	e.complain(e.draft.Write(draft.Change{Table: draft.EntryPath(a.glyph), Pairs: []draft.Pair{{Key: a.meaning.Kind.String(), Value: strconv.Quote(a.name)}}}))
}

func (e *Editor) additions() (all []addition) {
	legend, taken := e.draft.Legend(), ""
	offer := func(sample wiring.Entry, name, wishes string) {
		present := func(glyph rune) bool { m := legend.Meaning(glyph); return m.Kind == sample.Kind && label(m) == name }
		if key := spareGlyph(legend, wishes, taken); key != "" && !slices.ContainsFunc(palette(legend), present) {
			taken += key
			all = append(all, addition{[]rune(key)[0], name, draft.Meaning{Entry: &sample, Known: true}})
		}
	}
	for _, terrain := range grid.Terrains()[1:] {
		offer(wiring.Entry{Terrain: terrain}, terrain.String(), terrainGlyphs[terrain])
	}
	for _, id := range e.world.monsters() {
		if rules.Default().Monsters[id] == nil {
			offer(wiring.Entry{Kind: wiring.Monster, Name: id}, id, e.world.rules.Monsters[id].Glyph+id)
		}
	}
	for _, id := range e.world.rules.ItemIDs() {
		if id != rules.GoldID && rules.Default().Items[id] == nil {
			offer(wiring.Entry{Kind: wiring.Item, Name: id}, id, id)
		}
	}
	return all
}
