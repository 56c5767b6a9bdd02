package art

import (
	"cmp"
	"unicode"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
)

// Look is how a kind of object is drawn.
type Look struct {
	// Glyphs holds one glyph, or one for each of up, down, left and right.
	Glyphs []rune
	// Style has no background for a thing that lets the ground show through.
	Style screen.Style
	// Tint is the colour of its name.
	Tint screen.Color
}

func token(glyph string, fg, bg, tint screen.Color) Look {
	return Look{[]rune(glyph), screen.Style{Fg: fg, Bg: bg, Attr: screen.Bold}, tint}
}

// looks is keyed by template id. A family's row serves the kinds that have none,
// and a row with no glyph takes the first letter of the object's name.
var looks = map[rules.Template]Look{
	rules.Knight: token("K", White, 26, Sky),
	rules.Archer: token("A", White, 30, Sky),
	rules.Mage:   token("M", White, 92, Sky),
	rules.Player: token("P", White, 26, Sky),

	rules.Skeleton: token("s", Ink, 254, 254),
	rules.Werewolf: token("w", White, 166, 209),
	rules.Golem:    token("g", Ink, 109, 109),
	rules.King:     token("B", 229, 90, 213),
	rules.Rat:      token("r", White, 95, 181),
	// The built-in world's others, by their type in the rules. Chiefs are capitals in gold.
	rules.Monster + 6:  token("h", Ink, 141, 141),
	rules.Monster + 7:  token("i", Ink, 210, 210),
	rules.Monster + 8:  token("d", White, 60, 146),
	rules.Monster + 9:  token("F", 229, 130, 209),
	rules.Monster + 10: token("N", 229, 55, 141),
	rules.Monster + 11: token("U", 229, 124, 210),
	rules.Monster + 12: token("C", 229, 59, 146),
	rules.Monster:      token("", White, 125, 211),

	rules.NPC: token("&", Ink, Green, Green),

	rules.Arrow:        token("↑↓←→", 229, 0, 229),
	rules.PiercingShot: token("⇑⇓⇐⇒", 123, 0, 123),
	rules.Bolt:         token("●", 213, 0, 213),
	rules.Bone:         token("%", White, 0, White),
	rules.Projectile:   token("•", White, 0, White),

	rules.Gold:   token("$", Gold, 0, Gold),
	rules.Potion: token("!", 212, 0, 212),
	rules.Weapon: token("/", 123, 0, 123),
	rules.Armour: token("[", 123, 0, 123),
	rules.Charm:  token(`"`, 213, 0, 213),
	rules.Key:    token("k", Gold, 0, Gold),
	rules.Item:   token("?", Gold, 0, Gold),
}

// Portal is how a way to another room is drawn.
var Portal = Tile{[2]rune{'(', ')'}, screen.Style{Fg: White, Bg: 93, Attr: screen.Bold}}

var pointers = [...]rune{grid.None: ' ', grid.Up: '▴', grid.Down: '▾', grid.Left: '◂', grid.Right: '▸'}

// trades shows what an NPC can do for a player.
var trades = map[rules.Template]rune{rules.Healer: '+', rules.Merchant: '$'}

// LookOf returns the look of a kind of object, with a fallback for one that it does not know.
func LookOf(t rules.Template) Look {
	if look, ok := looks[t]; ok {
		return look
	}
	if look, ok := looks[t.Family()]; ok {
		return look
	}
	return looks[rules.Item]
}

// Figure returns how an object is drawn. A creature shows its facing beside its glyph.
func Figure(t rules.Template, name string, facing grid.Dir) Tile {
	look := LookOf(t)
	figure := Tile{[2]rune{'m', ' '}, look.Style}
	switch len(look.Glyphs) {
	case 0:
		if name != "" && name[0] < unicode.MaxASCII && unicode.IsLetter(rune(name[0])) {
			figure.Glyphs[0] = unicode.ToLower(rune(name[0]))
		}
	case 4:
		figure.Glyphs[0] = look.Glyphs[max(facing, grid.Up)-grid.Up]
	default:
		figure.Glyphs[0] = look.Glyphs[0]
	}
	switch {
	case t.Family() == rules.NPC:
		figure.Glyphs[1] = cmp.Or(trades[t], ' ')
	case t.Creature():
		figure.Glyphs[1] = pointers[facing]
	}
	return figure
}

// coats are the colours that a world may give its own monsters.
var coats = map[string]Look{
	"red": token("", White, 160, Red), "orange": token("", Ink, Ember, Ember), "yellow": token("", Ink, 227, 227),
	"green": token("", White, 28, 77), "cyan": token("", Ink, 80, 80), "blue": token("", White, 20, 75),
	"purple": token("", White, 55, 141), "magenta": token("", White, 163, 207), "pink": token("", Ink, 218, 218),
	"brown": token("", White, 94, 179), "grey": token("", White, 241, 250), "gray": token("", White, 241, 250),
	"white": token("", Ink, White, White), "black": token("", White, Ink, Grey),
}

// Dressed returns a monster's figure in the glyph and the colour that its world gives it, if any.
func (t Tile) Dressed(glyph rune, colour string) Tile {
	if coat, known := coats[colour]; known {
		t.Style = coat.Style
	}
	if glyph != 0 && glyph != '@' {
		t.Glyphs[0] = glyph
	}
	return t
}

// Tint returns the colour of an object's name.
func Tint(t rules.Template, colour string) screen.Color {
	if t.Family() == rules.Thing {
		return Grey
	}
	return cmp.Or(coats[colour].Tint, LookOf(t).Tint)
}

// Me returns how MyPlayer is drawn.
func Me(facing grid.Dir) Tile { return Tile{[2]rune{'@', pointers[facing]}, Lit(Gold)} }

// Downed returns a player's figure as it lies waiting for a friend.
func (t Tile) Downed() Tile {
	return Tile{[2]rune{t.Glyphs[0], '_'}, screen.Style{Fg: t.Style.Fg, Bg: Blood, Attr: screen.Bold | screen.Underline}}
}

// Over draws the tile on top of what is there, whose background it keeps if it has none.
func (t Tile) Over(b *screen.Buffer, x, y int) {
	for i, r := range t.Glyphs {
		style := t.Style
		if style.Bg == 0 {
			style.Bg = Ground(b, x+i, y)
		}
		b.Set(x+i, y, r, style)
	}
}

// Ground returns the background at a column and row, for drawing over it.
func Ground(b *screen.Buffer, x, y int) screen.Color { return b.At(x, y).Style.Bg }
