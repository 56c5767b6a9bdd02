package editor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

const (
	// builtinGlyphs has one glyph for each built-in meaning, in the palette's order.
	builtinGlyphs = "#.~T/@swg!$ "
	// spareGlyphs are offered for new entries of the legend.
	spareGlyphs = "123456789ABCDEFHIJKLMNOPQRUVXYZabcdefhjklmnopqruvxyz0&<>{}"
)

// terrainGlyphs are what the built-in world draws the other terrains with.
var terrainGlyphs = map[grid.Terrain]string{
	grid.Grass: ",", grid.Road: ":", grid.Bridge: "=", grid.Flowers: "*", grid.Rubble: "%", grid.Lava: "^", grid.Torch: "i",
}

func monsterKinds() []string { return slices.Sorted(maps.Keys(rules.Default().Monsters)) }

func itemKinds() []string { return rules.Default().ItemIDs() }

// palette returns the glyphs that can be drawn with.
func palette(l *draft.Legend) []rune {
	return append(slices.DeleteFunc([]rune(builtinGlyphs), l.Declares), l.Declared...)
}

// spareGlyph returns a glyph that has no meaning yet, one of wishes if it can, or else "".
func spareGlyph(l *draft.Legend, wishes string) string {
	for _, glyph := range wishes + spareGlyphs {
		if l.Meaning(glyph).Kind == draft.UnknownKind {
			return string(glyph)
		}
	}
	return ""
}

// written returns a cell as it is in the file, with a sign beside it.
func written(glyph, sign rune, s screen.Style) art.Tile {
	if glyph < 0 {
		glyph = '?'
	}
	return art.Tile{Glyphs: [2]rune{glyph, sign}, Style: s}
}

// figure returns how the game draws the thing that a glyph stands for, if it is not only terrain.
func figure(glyph rune, m draft.Meaning) (art.Tile, bool) {
	switch m.Kind {
	case draft.UnknownKind:
		return written(glyph, ' ', art.Bold(art.Red)), glyph != draft.Void
	case draft.StartKind:
		return art.Me(grid.Down), true
	case draft.MonsterKind:
		if breed := rules.Default().Monsters[m.Monster.Kind]; breed != nil {
			return art.Figure(rules.Monster+rules.Template(breed.Type), breed.Name, grid.Down), true
		}
		return art.Figure(rules.Monster, m.Monster.Kind, grid.Down), true
	case draft.NPCKind:
		return art.Figure(rules.NPCTemplate(m.NPC.Heals, len(m.NPC.Sells) > 0), m.NPC.Name, grid.None), true
	case draft.ItemKind:
		return art.Figure(rules.Default().ItemTemplate(m.Item.Kind), "", grid.None), true
	case draft.PortalKind:
		return art.Portal, true
	}
	return art.Tile{}, false
}

// swatch returns a sample of a meaning, for a list.
func swatch(l *draft.Legend, glyph rune, m draft.Meaning) art.Tile {
	if t, ok := figure(glyph, m); ok {
		return t
	}
	sample := grid.New(1, 1)
	sample.Set(grid.Cell{}, m.Terrain)
	return art.ThemeNamed(l.Settings.Theme).Tile(sample, grid.Cell{})
}

// label names a meaning in a word or two.
func label(m draft.Meaning) string {
	switch m.Kind {
	case draft.TerrainKind:
		return m.Terrain.String()
	case draft.StartKind:
		return "start"
	case draft.MonsterKind:
		if m.Monster.Level > 1 {
			return fmt.Sprintf("%s L%d", m.Monster.Kind, m.Monster.Level)
		}
		return m.Monster.Kind
	case draft.NPCKind:
		return m.NPC.Name
	case draft.ItemKind:
		return m.Item.Kind
	case draft.PortalKind:
		return "to " + m.Portal.To
	}
	return "not in the legend"
}

// describe says all that there is to say of a meaning.
func describe(m draft.Meaning) string {
	var parts []string
	switch m.Kind {
	case draft.MonsterKind:
		parts = []string{m.Monster.Kind, fmt.Sprint("level ", m.Monster.Level)}
		if n := len(m.Monster.Patrol); n > 0 {
			parts = append(parts, "patrols "+count(n, "point"))
		}
	case draft.NPCKind:
		parts = []string{m.NPC.Name}
		if m.NPC.Heals {
			parts = append(parts, "heals")
		}
		if len(m.NPC.Sells) > 0 {
			parts = append(parts, "sells "+strings.Join(m.NPC.Sells, " and "))
		}
		if len(m.NPC.Says) > 0 {
			parts = append(parts, `says "`+m.NPC.Says[0]+`"`)
		}
	case draft.PortalKind:
		return "portal to " + m.Portal.To + ", beside its " + cmp.Or(m.Portal.At, "start")
	default:
		return label(m)
	}
	return strings.Join(parts, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
