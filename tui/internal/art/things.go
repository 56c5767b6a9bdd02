package art

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
)

func bold(glyphs string, fg, bg screen.Color) Tile {
	t := tile(glyphs, fg, bg)
	t.Style.Attr = screen.Bold
	return t
}

// things holds each kind off and then on. Their glyphs alone tell them apart, also in ASCII.
var things = map[rules.Template][2]Tile{
	rules.Door:       {bold("++", 223, 94), bold("''", 179, 0)},
	rules.LockedDoor: {bold("+k", Ink, 178), bold("''", Gold, 0)},
	rules.Gate:       {bold("╫╫", 153, 238), bold("''", 153, 0)},
	rules.Lever:      {bold("╲o", White, 124), bold("o╱", Ink, 77)},
	rules.Plate:      {bold("__", 153, 239), bold("==", 120, 239)},
	rules.Crate:      {bold("[]", 52, 179), bold("[*", 22, 150)},
	rules.Chest:      {bold("{$", Gold, 130), tile("{_", 137, 237)},
	rules.Trap:       {tile("--", 243, 0), bold("^^", Red, 0)},
	rules.Sign:       {bold("[?", Ink, 187), bold("[?", Ink, 187)},
	rules.Camp:       {bold("zz", Ember, 0), bold("Zz", Ink, Ember)},
	rules.Seal:       {bold(")(", 250, 238), Portal},
}

// Thing returns how a thing is drawn, if it is drawn as one.
func Thing(t rules.Template, on bool) (Tile, bool) {
	if t.Creature() { // as most are, which spares the look-up
		return Tile{}, false
	}
	looks, drawn := things[t]
	if on {
		return looks[1], drawn
	}
	return looks[0], drawn
}

// Noted returns a thing or an exit as it is drawn in the dark, once out of sight: unlit, but easy to find again.
func (t Tile) Noted() Tile {
	if t == Portal {
		return Tile{t.Glyphs, Bold(Violet)}
	}
	return Tile{t.Glyphs, Plain(Grey)}
}

// Remembered returns terrain as it is drawn in the dark, once out of sight. Even without colour, bare ground goes blank and walls go thin.
func (t Tile) Remembered() Tile {
	for i, r := range t.Glyphs {
		switch r {
		case '█', '▀':
			t.Glyphs[i] = '▒'
		case '.', '·', ',', '"':
			t.Glyphs[i] = ' '
		}
	}
	t.Style = screen.Style{Fg: 239, Attr: screen.Faint}
	return t
}
