package art

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
)

func boldTile(glyphs string, fg, bg screen.Color) Tile {
	t := tile(glyphs, fg, bg)
	t.Style.Attr = screen.Bold
	return t
}

// things holds each kind off and then on. Their glyphs alone tell them apart, also in ASCII.
var things = map[rules.Template][2]Tile{
	rules.Door:       {boldTile("++", 223, 94), boldTile("''", 179, 0)},
	rules.LockedDoor: {boldTile("+k", Ink, 178), boldTile("''", Gold, 0)},
	rules.Gate:       {boldTile("╫╫", 153, 238), boldTile("''", 153, 0)},
	rules.Lever:      {boldTile("╲o", White, 124), boldTile("o╱", Ink, 77)},
	rules.Plate:      {boldTile("__", 153, 239), boldTile("==", 120, 239)},
	rules.Crate:      {boldTile("[]", 52, 179), boldTile("[*", 22, 150)},
	rules.Chest:      {boldTile("{$", Gold, 130), tile("{_", 137, 237)},
	rules.Trap:       {tile("--", 243, 0), boldTile("^^", Red, 0)},
	rules.Sign:       {boldTile("[?", Ink, 187), boldTile("[?", Ink, 187)},
	rules.Camp:       {boldTile("zz", Ember, 0), boldTile("Zz", Ink, Ember)},
	rules.Seal:       {boldTile(")(", 250, 238), Portal},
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
