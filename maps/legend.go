package maps

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
)

const (
	minLevel = 1
	// shortestSpan of a lever or a trap is a few updates of the room.
	shortestSpan = 300 * time.Millisecond
	// usualEvery lets a player cross a row of traps between two strikes.
	usualEvery = 2 * time.Second
)

// entryFields lists the keys of a legend entry.
var entryFields = append([]field[meaning]{
	{"terrain", func(p *parser, v *tomltree.Value, m *meaning) { m.Terrain = p.terrain(v) }},
	{"monster", func(p *parser, v *tomltree.Value, m *meaning) { m.Name = p.name(v, wiring.MaxNameRunes) }},
	{"level", func(p *parser, v *tomltree.Value, m *meaning) { m.Level = p.integer(v, minLevel, limits.MonsterLevel) }},
	{"patrol", func(p *parser, v *tomltree.Value, m *meaning) { m.Patrol = p.cells(v) }},
	{"npc", func(p *parser, v *tomltree.Value, m *meaning) { m.Name = p.name(v, limits.NameRunes) }},
	{"heals", func(p *parser, v *tomltree.Value, m *meaning) { m.Heals = p.boolean(v) }},
	{"sells", func(p *parser, v *tomltree.Value, m *meaning) { m.Sells = p.names(v, wiring.MaxNameRunes) }},
	{"talk", func(p *parser, v *tomltree.Value, m *meaning) { m.Talk = p.talkName(v) }},
	{"item", func(p *parser, v *tomltree.Value, m *meaning) { m.Name = p.name(v, wiring.MaxNameRunes) }},
	{"when", func(p *parser, v *tomltree.Value, m *meaning) { m.When = p.condition(v) }},
	{"company", func(p *parser, v *tomltree.Value, m *meaning) { m.Company = p.boolean(v) }},
	{"door", func(p *parser, v *tomltree.Value, m *meaning) { m.Name = p.name(v, limits.NameRunes) }},
	{"key", func(p *parser, v *tomltree.Value, m *meaning) { m.Key = p.item(v, false) }},
	{"looks", func(p *parser, v *tomltree.Value, m *meaning) { m.Hidden = p.choice(v, []string{"door", "wall"}) == 1 }},
	{"lever", func(p *parser, v *tomltree.Value, m *meaning) { m.Signal = p.signal(v) }},
	{"for", func(p *parser, v *tomltree.Value, m *meaning) { m.For = p.duration(v, shortestSpan) }},
	{"plate", func(p *parser, v *tomltree.Value, m *meaning) { m.Signal = p.signal(v) }},
	{"by", func(p *parser, v *tomltree.Value, m *meaning) {
		m.ByCrate = p.choice(v, []string{"anything", "crate"}) == 1
	}},
	{"stays", func(p *parser, v *tomltree.Value, m *meaning) { m.Stays = p.boolean(v) }},
	{"crate", func(p *parser, v *tomltree.Value, m *meaning) { m.Laden = p.yes(v) }},
	{"chest", func(p *parser, v *tomltree.Value, m *meaning) { m.Gives = append(p.items(v, false), m.Gives...) }},
	{"trap", func(p *parser, v *tomltree.Value, m *meaning) { m.Damage = p.integer(v, 1, limits.Amount) }},
	{"every", func(p *parser, v *tomltree.Value, m *meaning) { m.Every = p.duration(v, shortestSpan) }},
	{"delay", func(p *parser, v *tomltree.Value, m *meaning) { m.Delay = p.duration(v, 0) }},
	{"sign", func(p *parser, v *tomltree.Value, m *meaning) { m.Says = p.speech(v) }},
	{"camp", func(p *parser, v *tomltree.Value, _ *meaning) { p.yes(v) }},
	{"stair", func(p *parser, v *tomltree.Value, m *meaning) { m.Stair = wiring.Stairs[p.choice(v, wiring.Stairs)] }},
	{"one_of", func(p *parser, v *tomltree.Value, _ *meaning) { p.names(v, wiring.MaxNameRunes) }},
}, effectFields(func(m *meaning) *wiring.Effects { return &m.Effects })...)

var entryKeys = keys(entryFields)

// thingKey is a key that names a kind of thing, with the details that may go with it.
type thingKey struct {
	key     string
	kind    wiring.Kind
	details []string
}

// thingKeys lists those first whose details include the key of another.
var thingKeys = []thingKey{
	{"chest", wiring.Chest, []string{"when", "says", "gives", "takes", "gold", "xp", "sets", "portal", "at", "once", "company"}},
	{"plate", wiring.Plate, []string{"by", "stays", "crate"}},
	{"stair", wiring.Portal, []string{"when"}},
	{"portal", wiring.Portal, []string{"at", "when", "company"}},
	{"monster", wiring.Monster, []string{"level", "patrol", "when", "sets"}},
	{"npc", wiring.NPC, []string{"says", "heals", "sells", "talk"}},
	{"item", wiring.Item, nil},
	{"door", wiring.Door, []string{"when", "key", "looks", "company"}},
	{"lever", wiring.Lever, []string{"for"}},
	{"crate", wiring.Crate, nil},
	{"trap", wiring.Trap, []string{"every", "delay", "when"}},
	{"sign", wiring.Sign, nil},
	{"camp", wiring.Camp, nil},
	{"one_of", wiring.OneOf, nil},
}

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
			p.glyph = glyph
			l[glyph] = p.readEntry(entry)
			p.glyph = 0
		case entry.Kind != tomltree.Table && utf8.RuneCountInString(entry.Key) > 1:
			p.badKey(entry, "legend", fmt.Sprintf("%s is not a glyph; if it is a setting, move it above the [legend] line", quote(entry.Key)))
		default:
			p.badKey(entry, "legend", fmt.Sprintf("%+.40q is not a glyph; use exactly one visible character", entry.Key))
		}
	}
	for _, entry := range table.Items {
		if glyph, _ := oneRune(entry.Key); l[glyph] != nil && l[glyph].Kind == wiring.OneOf {
			p.readOptions(l[glyph], l)
		}
	}
}

func (p *parser) readEntry(entry *tomltree.Value) *meaning {
	m := &meaning{Entry: wiring.Entry{Glyph: p.glyph}, written: entry}
	if entry.Kind != tomltree.Table || len(entry.Items) == 0 {
		p.badValue(entry, fmt.Sprintf(`%s must say what it is, in braces: { terrain = "wall" }, or a portal, monster, npc, item, door, lever or the like`, quote(entry.Key)))
		return m
	}
	before := len(p.findings)
	thing := thingOf(entry)
	for _, v := range entry.Items {
		// Of all the keys, only a few go with this kind of thing.
		if thing.kind != wiring.Terrain && !p.full() && !isNearAny(v.Key, entryKeys) {
			p.badKey(v, "unknown-key", fmt.Sprintf("unknown key %s; %s", quote(v.Key), thing.goesWith()))
			continue
		}
		readField(p, entryFields, v, m)
	}
	if len(p.findings) == before {
		p.combine(entry, m)
	}
	return m
}

func isNearAny(key string, known []string) bool {
	if slices.Contains(known, key) {
		return true
	}
	_, near := suggest.Nearest(key, known)
	return near
}

func thingOf(entry *tomltree.Value) thingKey {
	if i := slices.IndexFunc(thingKeys, func(t thingKey) bool { return entry.Field(t.key) != nil }); i >= 0 {
		return thingKeys[i]
	}
	return thingKey{key: "terrain"}
}

// goesWith ends a finding about a key that a kind of thing cannot have.
func (t thingKey) goesWith() string {
	return fmt.Sprintf("with %s, use only %s", t.key, suggest.Either(append(slices.Clip(t.details), "terrain")))
}

// combine settles which thing an entry stands for, and reports the keys that
// do not go together.
func (p *parser) combine(entry *tomltree.Value, m *meaning) {
	thing := thingOf(entry)
	m.Kind = thing.kind
	for _, v := range entry.Items {
		if v.Key != "terrain" && v.Key != thing.key && !slices.Contains(thing.details, v.Key) {
			p.stray(entry, v, thing)
		}
	}
	if v := entry.Field("terrain"); v != nil && m.Kind != wiring.Terrain && !m.Terrain.Walkable() {
		p.badValue(v, fmt.Sprintf("the %s cannot be on %s; choose a terrain that can be walked on, or leave it out", thing.key, m.Terrain))
	}
	shared := m.Kind == wiring.Door || m.Kind == wiring.Trap || m.Kind == wiring.Monster
	if i := slices.IndexFunc(m.When, func(t wiring.Term) bool { return t.Subject != wiring.Signal }); i >= 0 && shared {
		p.badValue(entry.Field("when"), fmt.Sprintf("a %s is the same for everyone, so it cannot ask for %s; use a signal of the room, "+
			"which an [[on]] or a choice can set, or give a door a key", m.Kind, quote(m.When[i].String())))
	}
	switch m.Kind {
	case wiring.Monster:
		m.Level, m.Sets = max(m.Level, minLevel), nil
		if sets := entry.Field("sets"); sets != nil {
			m.Signal = p.signal(sets)
		}
	case wiring.Crate:
		m.Laden = false // the key is a plate's too
	case wiring.Trap:
		m.Every = cmp.Or(m.Every, usualEvery)
	case wiring.Chest:
		p.finishEffects(entry, &m.Effects, "")
	}
}

// stray reports a key that does not go with the kind of its entry.
func (p *parser) stray(entry, v *tomltree.Value, thing thingKey) {
	var owners []string
	for _, other := range thingKeys {
		if other.key == v.Key {
			first, second := entry.Field(thing.key), v
			if second.KeyOffset < first.KeyOffset {
				first, second = second, first
			}
			p.badKey(second, "legend", fmt.Sprintf("a glyph cannot be both %s and %s; give each a glyph of its own", first.Key, second.Key))
			return
		}
		if slices.Contains(other.details, v.Key) {
			owners = append(owners, other.key)
		}
	}
	slices.Reverse(owners) // the chest, which takes most keys, is the least likely
	mend := thing.goesWith()
	switch {
	case thing.kind == wiring.Terrain:
		mend = fmt.Sprintf("add one, or remove %s", v.Key)
	case thing.kind == wiring.NPC && slices.Contains(keys(choiceFields), v.Key):
		mend = `give the NPC a talk = "NAME", and put it on a choice in [talk.NAME]`
	}
	p.badKey(v, "legend", fmt.Sprintf("%s goes only with %s; %s", v.Key, suggest.Either(owners), mend))
}

// readOptions looks up the glyphs of a one_of, once the whole legend is known.
func (p *parser) readOptions(m *meaning, l legend) {
	list := m.written.Field("one_of")
	if len(list.Items) == 0 {
		p.badValue(list, `one_of must list some glyphs: ["s", "$", "."]`)
	}
	for _, item := range list.Items {
		glyph, single := oneRune(item.Text)
		switch option := l.lookUp(glyph); {
		case !single || option == nil:
			p.badValue(item, fmt.Sprintf("%s is not a glyph of this map; define it in the legend", quote(item.Text)))
		case option.Kind == wiring.Start || option.Kind == wiring.Portal || option.Kind == wiring.OneOf:
			p.badValue(item, fmt.Sprintf("a %s cannot be drawn by lot; take %s out of the list", option.Kind, quote(item.Text)))
		default:
			m.Options = append(m.Options, &option.Entry)
		}
	}
}

// yes reads a key that can only be true.
func (p *parser) yes(v *tomltree.Value) bool {
	if v.Kind != tomltree.Bool || v.Text != "true" {
		p.badValue(v, v.Key+" must be true, without quotes; or leave it out")
	}
	return true
}

func (p *parser) terrain(v *tomltree.Value) grid.Terrain {
	terrains := grid.Terrains()
	names := make([]string, len(terrains))
	for i, t := range terrains {
		names[i] = t.String()
	}
	return terrains[p.choice(v, names)]
}

func (p *parser) arrival(v *tomltree.Value) string {
	if r, ok := oneRune(v.Text); !ok || !canBeGlyph(r) || v.Kind != tomltree.String {
		p.badValue(v, v.Key+` must be one glyph of the other map, in quotes: "2"`)
		return ""
	}
	return v.Text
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
