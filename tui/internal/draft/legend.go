package draft

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/maps"
)

// Legend is what a draft's front matter says. It knows no rules of its own: it
// asks the map parser about a small map that has the same front matter.
type Legend struct {
	Settings Settings
	// Declared lists the glyphs that the map defines, in the order written.
	Declared []rune

	text     string // as it is in the draft
	front    string // as it is put to the parser
	meanings map[rune]Meaning
}

// Legend returns what the front matter says now. If that cannot be read, it is
// the legend of a bare grid.
func (d *Draft) Legend() *Legend {
	text := d.frontText()
	if d.legend != nil && d.legend.text == text {
		return d.legend
	}
	l := &Legend{text: text, meanings: map[rune]Meaning{Void: {}}}
	if o, err := newOutline(text); err == nil {
		l.front, l.Declared = maptext.Fence+"\n"+text+maptext.Fence+"\n", o.glyphs()
	}
	m := l.probe([]rune{Floor})
	if m == nil {
		l.front, l.Declared = "", nil
		m = l.probe([]rune{Floor})
	}
	l.Settings = Settings{Theme: m.Theme, First: m.First, PvP: m.PvP, Scatter: m.Scatter, Capacity: m.Capacity}
	if m.Title != m.Name {
		l.Settings.Title = m.Title
	}
	for glyphs := range slices.Chunk(l.Declared, grid.MaxSide) {
		l.learn(glyphs)
	}
	d.legend = l
	return l
}

func (o *outline) glyphs() (glyphs []rune) {
	seen := map[string]bool{}
	for _, m := range o.marks {
		if len(m.path) > 1 && m.path[0] == "legend" && utf8.RuneCountInString(m.path[1]) == 1 && !seen[m.path[1]] {
			seen[m.path[1]] = true
			if glyph := []rune(m.path[1])[0]; glyph >= ' ' {
				glyphs = append(glyphs, glyph)
			}
		}
	}
	return glyphs
}

// Declares reports whether the map defines glyph for itself.
func (l *Legend) Declares(glyph rune) bool { return slices.Contains(l.Declared, glyph) }

// Meaning returns what a glyph stands for.
func (l *Legend) Meaning(glyph rune) Meaning {
	if _, ok := l.meanings[glyph]; !ok {
		l.learn([]rune{glyph})
	}
	return l.meanings[glyph]
}

// probe returns a map with one glyph in the middle of each row, or nil.
func (l *Legend) probe(glyphs []rune) *maps.Map {
	var text strings.Builder
	text.WriteString(l.front)
	for _, glyph := range glyphs {
		fmt.Fprintf(&text, "█%c█\n", glyph)
	}
	if m := new(maps.Checker).CheckText("(untitled)", []byte(text.String()), nil).Map; m != nil && m.Grid != nil {
		return m
	}
	return nil
}

func (l *Legend) learn(glyphs []rune) {
	found := make([]Meaning, len(glyphs))
	if m := l.probe(glyphs); m != nil {
		for y, glyph := range glyphs {
			if glyph == Start && !l.Declares(glyph) {
				found[y].Kind = StartKind
			} else if t := m.Grid.At(grid.Cell{X: 1, Y: y}); t != grid.Void || l.Declares(glyph) {
				found[y] = Meaning{Kind: TerrainKind, Terrain: t}
			}
		}
		put := func(c grid.Cell, thing Meaning) {
			if c.X == 1 {
				found[c.Y] = thing
			}
		}
		for _, monster := range m.Monsters {
			put(monster.Cell, Meaning{Kind: MonsterKind, Monster: monster})
		}
		for _, npc := range m.NPCs {
			put(npc.Cell, Meaning{Kind: NPCKind, NPC: npc})
		}
		for _, item := range m.Items {
			put(item.Cell, Meaning{Kind: ItemKind, Item: item})
		}
		for _, portal := range m.Portals {
			put(portal.Cell, Meaning{Kind: PortalKind, Portal: portal})
		}
	}
	for y, glyph := range glyphs {
		l.meanings[glyph] = found[y]
	}
}
