package maps

import (
	"cmp"
	"fmt"
	"math"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/generate"
)

// format is the newest version of the map format that this package reads.
const format = 1

// spawns are the values of spawn. The first is the default.
var spawns = []string{"start", "anywhere"}

// settings lists the keys at the top of the front matter.
var settings = []field[Map]{
	{"format", func(p *parser, v *tomltree.Value, _ *Map) {
		if _, ok := v.Integer(1, format); !ok {
			p.badValue(v, fmt.Sprintf("format must be the number %d", format))
		}
	}},
	{"title", func(p *parser, v *tomltree.Value, m *Map) { m.Title = cmp.Or(p.text(v, limits.TitleRunes), m.Name) }},
	{"start", func(p *parser, v *tomltree.Value, m *Map) { m.First = p.boolean(v) }},
	{"pvp", func(p *parser, v *tomltree.Value, m *Map) { m.PvP = p.boolean(v) }},
	{"spawn", func(p *parser, v *tomltree.Value, m *Map) { m.Scatter = spawns[p.choice(v, spawns)] == "anywhere" }},
	{"capacity", func(p *parser, v *tomltree.Value, m *Map) {
		var ok bool
		if m.Capacity, ok = v.Integer(0, limits.Capacity); !ok {
			p.badValue(v, fmt.Sprintf("capacity must be a whole number from 1 to %d, or 0 for no limit", limits.Capacity))
		}
	}},
	{"theme", func(p *parser, v *tomltree.Value, m *Map) { m.Theme = limits.Themes[p.choice(v, limits.Themes)] }},
	{"dark", func(p *parser, v *tomltree.Value, _ *Map) { p.room.Dark = p.boolean(v) }},
	{"private", func(p *parser, v *tomltree.Value, _ *Map) { p.room.Private = p.boolean(v) }},
	{"rounds", func(p *parser, v *tomltree.Value, _ *Map) { p.room.Rounds = p.boolean(v) }},
	{"elites", func(p *parser, v *tomltree.Value, _ *Map) { p.room.Elites = new(p.integer(v, 0, 100)) }},
	{"forbid", func(p *parser, v *tomltree.Value, _ *Map) {
		for _, item := range v.OneOrMore() {
			*[]*bool{&p.room.NoJump, &p.room.NoTeleport}[p.choice(item, []string{"jump", "teleport"})] = true
		}
	}},
	{"vault", func(p *parser, v *tomltree.Value, m *Map) {
		m.source.vault.Role = generate.Roles[p.choice(v, generate.Roles)]
	}},
	{"depths", func(p *parser, v *tomltree.Value, m *Map) {
		m.source.vault.Shallowest, m.source.vault.Deepest = p.depths(v)
	}},
	{"boss", func(p *parser, v *tomltree.Value, m *Map) { m.source.vault.Boss = p.name(v, wiring.MaxNameRunes) }},
	{"talk", func(p *parser, v *tomltree.Value, _ *Map) { p.readTalks(v) }},
	{"on", func(p *parser, v *tomltree.Value, _ *Map) { p.readTriggers(v) }},
	{"legend", func(p *parser, v *tomltree.Value, m *Map) { p.readLegend(v, m.source.legend) }},
}

// readSettings reads the front matter's top table. It returns false for a newer
// format, where any other finding might be no mistake at all.
func (p *parser) readSettings(root *tomltree.Value) bool {
	if v := root.Field("format"); v != nil {
		if newer, ok := v.Integer(format+1, math.MaxInt); ok {
			p.add(p.m.source.front.locate(v.Offset), "format",
				fmt.Sprintf("the map is in format %d, but this cango reads only up to format %d; update cango", newer, format))
			return false
		}
	}
	p.settingKeys = keys(settings)
	for _, v := range root.Items {
		if definesGlyph(v) {
			p.strayGlyph(v, "add a [legend] line above it")
			continue
		}
		readField(p, settings, v, p.m)
	}
	return true
}

// depths reads the first and the last floor on which a vault may lie.
func (p *parser) depths(v *tomltree.Value) (first, last int) {
	if v.Kind == tomltree.Array && len(v.Items) == 2 {
		first, okFirst := v.Items[0].Integer(1, limits.Depth)
		if last, okLast := v.Items[1].Integer(first, math.MaxInt32); okFirst && okLast {
			return first, last
		}
	}
	p.badValue(v, "depths must be the first and the last floor, counted from 1: [3, 12]")
	return 0, 0
}

func definesGlyph(v *tomltree.Value) bool {
	_, single := oneRune(v.Key)
	return single && v.Kind == tomltree.Table
}

// strayGlyph reports a legend entry that is somewhere else. Its glyph is then not reported on the grid too.
func (p *parser) strayGlyph(v *tomltree.Value, mend string) {
	p.badKey(v, "unknown-key", fmt.Sprintf("the glyph %s is defined outside the legend; %s", quote(v.Key), mend))
	glyph, _ := oneRune(v.Key)
	p.m.source.legend[glyph] = unknownGlyph
}
