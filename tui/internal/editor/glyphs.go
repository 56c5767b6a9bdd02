package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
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

// palette returns the glyphs that can be drawn with. The map's own come after wall and floor, so that a small window shows them.
func palette(l *draft.Legend) []rune {
	builtin := func(glyphs string) []rune { return slices.DeleteFunc([]rune(glyphs), l.Declares) }
	return slices.Concat(builtin(builtinGlyphs[:2]), l.Declared, builtin(builtinGlyphs[2:]))
}

// spareGlyph returns a glyph that has no meaning yet and is not taken: one of wishes if it can, or else "".
func spareGlyph(l *draft.Legend, wishes, taken string) string {
	for _, glyph := range wishes + spareGlyphs {
		if usable(glyph) && !strings.ContainsRune(taken, glyph) && !l.Meaning(glyph).Known {
			return string(glyph)
		}
	}
	return ""
}

func kindName(k wiring.Kind) string {
	return cmp.Or(map[wiring.Kind]string{wiring.NPC: "NPC", wiring.OneOf: "one of"}[k], k.String())
}

// title is what a thing is called.
func title(m draft.Meaning) string { return cmp.Or(m.Name, kindName(m.Kind)) }

// label names a meaning in a word or two, which tell it from others of its kind.
func label(m draft.Meaning) string {
	switch {
	case !m.Known:
		return "not in the legend"
	case m.Kind == wiring.Terrain:
		return m.Terrain.String()
	case m.Stair != "":
		return "stair: " + m.Stair
	case m.Kind == wiring.Portal:
		return "to " + m.Portal
	case m.Level > 1:
		return fmt.Sprintf("%s L%d", m.Name, m.Level)
	case m.Kind == wiring.Lever || m.Kind == wiring.Plate:
		return title(m) + ": " + m.Signal
	}
	return title(m)
}

// describe says what there is to say of a meaning.
func describe(m draft.Meaning) string {
	parts := []string{label(m)}
	add := func(applies bool, words ...any) {
		if applies {
			parts = append(parts, fmt.Sprint(words...))
		}
	}
	switch m.Kind {
	case wiring.Monster:
		parts = []string{m.Name, fmt.Sprint("level ", m.Level)}
	case wiring.Portal:
		if m.Stair == "" {
			parts = []string{"portal to " + m.Portal, "beside its " + cmp.Or(m.At, "start")}
		}
	case wiring.OneOf:
		for _, option := range m.Options {
			parts[0] += " " + string(option.Glyph)
		}
	}
	var terms []string
	for _, t := range m.When {
		terms = append(terms, t.String())
	}
	add(m.Hidden, "hidden")
	add(m.Damage > 0, m.Damage, " damage every ", m.Every)
	add(terms != nil, "when ", strings.Join(terms, " and "))
	add(m.Key != "", "locked")
	add(m.For > 0, "for ", m.For)
	add(m.ByCrate, "by a crate only")
	add(m.Stays, "stays on")
	add(m.Laden && m.Kind == wiring.Plate, "under a crate")
	add(len(m.Patrol) > 0, "patrols ", count(len(m.Patrol), "point"))
	add(m.Heals, "heals")
	add(len(m.Sells) > 0, "sells ", strings.Join(m.Sells, " and "))
	add(len(m.Gives) > 0, "holds ", strings.Join(m.Gives, " and "))
	add(m.Gold != 0, m.Gold, " gold")
	add(m.Talk != "", "talk ", m.Talk)
	if len(m.Says) > 0 {
		add(true, `says "`, m.Says[0], `"`)
	}
	return strings.Join(parts, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
