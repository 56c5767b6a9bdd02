package art

import (
	"cmp"

	"github.com/cango/cango/internal/screen"
)

// The palette for colour-blind players changes only the colours that mean something. Danger goes by
// lightness, which all of them see, and what is good is blue. The ground keeps its look, and has its glyphs.
var (
	// clearGrounds replaces the foreground and the background of whatever is drawn on one.
	clearGrounds = [256][2]screen.Color{Blood: {Ink, 178}, Alarm: {Ink, White}, Shelter: {White, 27}, Breakable: {White, 129}}
	// clearColours replaces the rest, as either.
	clearColours = [256]screen.Color{Green: 39, Red: 202, Ember: 215, Gold: 227, 120: 255, 154: 187, 213: 169}
)

// ToColourBlind redraws a screen in that palette.
func ToColourBlind(b *screen.Buffer) {
	w, h := b.Size()
	for y := range h {
		for x := range w {
			if s := b.At(x, y).Style; colourBlind(s) != s && b.At(x, y).Rune != 0 {
				b.Restyle(x, y, colourBlind(s))
			}
		}
	}
}

func colourBlind(s screen.Style) screen.Style {
	if pair := clearGrounds[s.Bg]; pair[1] != 0 {
		return screen.Style{Fg: pair[0], Bg: pair[1], Attr: s.Attr}
	}
	return screen.Style{Fg: cmp.Or(clearColours[s.Fg], s.Fg), Bg: cmp.Or(clearColours[s.Bg], s.Bg), Attr: s.Attr}
}
