package maps

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
)

// meaning is what a glyph stands for: terrain, a thing, or a thing on terrain.
type meaning struct {
	wiring.Entry
	// written is the legend's entry, with the place of each name in it. A
	// built-in glyph has none.
	written *tomltree.Value
}

// legend holds the glyphs that a map defines for itself.
type legend map[rune]*meaning

var builtinGlyphs = func() legend {
	all := legend{}
	for glyph, entry := range map[rune]wiring.Entry{
		'#': {Terrain: grid.Wall},
		'-': {Terrain: grid.Wall},
		'|': {Terrain: grid.Wall},
		'+': {Terrain: grid.Wall},
		'.': {Terrain: grid.Floor},
		' ': {Terrain: grid.Blank},
		'~': {Terrain: grid.Water},
		't': {Terrain: grid.Tree},
		'/': {Terrain: grid.Doorway},
		'@': {Kind: wiring.Start},
		's': {Kind: wiring.Monster, Name: "skeleton", Level: minLevel},
		'w': {Kind: wiring.Monster, Name: "werewolf", Level: minLevel},
		'g': {Kind: wiring.Monster, Name: "golem", Level: minLevel},
		'!': {Kind: wiring.Item, Name: "potion"},
		'$': {Kind: wiring.Item, Name: "gold"},
	} {
		entry.Glyph = glyph
		all[glyph] = &meaning{Entry: entry}
	}
	return all
}()

// lookUp returns what glyph means in a map with this legend, or nil.
func (l legend) lookUp(glyph rune) *meaning {
	if m, ok := l[glyph]; ok {
		return m
	}
	switch {
	case maptext.IsBoxOrBlock(glyph):
		glyph = '#'
	case 'A' <= glyph && glyph <= 'Z':
		glyph = unicode.ToLower(glyph)
	}
	return builtinGlyphs[glyph]
}

// explainUnknown returns the finding for a glyph that has no meaning.
func explainUnknown(glyph rune) (code, text string) {
	switch {
	case glyph == '\t':
		return "tab", "a tab has no fixed width, so the columns would not line up; replace every tab with spaces"
	case glyph == ';':
		return "unknown-glyph", `unknown glyph ";"; a comment needs a line of its own, with the ; in the first column`
	case !canBeGlyph(glyph):
		return "unknown-glyph", fmt.Sprintf("the invisible or combining character %U cannot be a cell; delete it", glyph)
	}
	return "unknown-glyph", fmt.Sprintf(
		`unknown glyph %s; replace it, or define it under [legend] between +++ lines at the top: %[1]s = { terrain = "wall" }`,
		quote(string(glyph)))
}

// canBeGlyph reports whether r takes a place of its own on the screen.
func canBeGlyph(r rune) bool {
	return !unicode.In(r, unicode.Cc, unicode.Cf, unicode.M, unicode.Zl, unicode.Zp)
}

// oneRune returns the rune that s consists of, if it is exactly one.
func oneRune(s string) (rune, bool) {
	r, size := utf8.DecodeRuneInString(s)
	return r, size > 0 && size == len(s)
}
