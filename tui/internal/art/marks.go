package art

import (
	"cmp"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
)

// StatusLook is how a status is shown: as a word, and as a sign beside a creature's glyph.
type StatusLook struct {
	Status rules.Status
	Word   string
	Sign   rune
	Colour screen.Color
}

// Statuses has the one that matters most first. Their signs alone tell them apart, also in ASCII.
var Statuses = [...]StatusLook{
	{rules.Stun, "stunned", '✦', Ice},
	{rules.Guarded, "guarded", ']', 252},
	{rules.Root, "rooted", '#', 179},
	{rules.Marked, "marked", '•', 213},
	{rules.Slow, "slowed", '~', Sky},
	{rules.Shielded, "shielded", ')', Ice},
	{rules.Might, "mighty", 0, Ember},
	{rules.Haste, "hastened", 0, Green},
}

// Foremost returns the one of a set that a figure shows, if there is one.
func Foremost(set rules.StatusSet) (StatusLook, bool) {
	for _, look := range Statuses {
		if set.Has(look.Status) && look.Sign != 0 {
			return look, true
		}
	}
	return StatusLook{}, false
}

var rarities = map[string]struct {
	sign   rune
	colour screen.Color
}{"fine": {'+', 120}, "rare": {'#', 75}, "unique": {'★', Ember}}

// RarityColour returns that of an item's name, or 0 for a plain one.
func RarityColour(rarity string) screen.Color { return rarities[rarity].colour }

// Rare returns an item's figure with the sign of its rarity.
func (t Tile) Rare(rarity string) Tile {
	if look, known := rarities[rarity]; known {
		t.Glyphs[1], t.Style = look.sign, screen.Style{Fg: Ink, Bg: look.colour, Attr: screen.Bold}
	}
	return t
}

// Elite returns a monster's figure as that of one with a trait.
func (t Tile) Elite() Tile {
	t.Style = screen.Style{Fg: Gold, Bg: 89, Attr: screen.Bold | screen.Underline}
	return t
}

// Hazard returns how ground that does something is drawn. Its second glyph tells
// the harmful from the friendly, and both from a trap or a warning.
func Hazard(glyph rune, colour string, harmful bool) Tile {
	if glyph == 0 || glyph == '@' {
		glyph = '~'
	}
	tint := cmp.Or(coats[colour].Tint, White)
	if harmful {
		return Tile{[2]rune{glyph, '!'}, screen.Style{Fg: tint, Bg: 54, Attr: screen.Bold | screen.Underline}}
	}
	return Tile{[2]rune{glyph, '·'}, screen.Style{Fg: tint, Bg: 23}}
}

// Part returns one cell of a large monster's figure, counted from its top left. With
// no picture of that size, the glyph fills every cell and the last shows the facing.
func (t Tile) Part(c grid.Cell, size int, picture []string) Tile {
	switch {
	case len(picture) == size && len(picture[c.Y]) == 2*size:
		for i := range t.Glyphs {
			if t.Glyphs[i] = rune(picture[c.Y][2*c.X+i]); t.Glyphs[i] == '@' { // that glyph is MyPlayer's alone
				t.Glyphs[i] = 'O'
			}
		}
	case c != grid.Cell{X: size - 1, Y: size - 1}:
		t.Glyphs[1] = t.Glyphs[0]
	}
	return t
}
