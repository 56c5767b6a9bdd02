// Package art says how things look, for the game and the editor alike: colours,
// tiles, creatures, and the boxes round panels.
package art

import "github.com/cango/cango/internal/screen"

// The interface's colours, from the 256-colour palette.
const (
	Ink    screen.Color = 16
	White  screen.Color = 231
	Grey   screen.Color = 246
	Dim    screen.Color = 240
	Slate  screen.Color = 235
	Gold   screen.Color = 220
	Ember  screen.Color = 208
	Red    screen.Color = 203
	Green  screen.Color = 114
	Sky    screen.Color = 117
	Violet screen.Color = 183
	Ice    screen.Color = 123
)

// The grounds of a warning, of one that is about to land, of one that can be broken, and of a cell that is safe.
const (
	Blood     screen.Color = 52
	Alarm     screen.Color = 160
	Breakable screen.Color = 53
	Shelter   screen.Color = 28
)

// partyColours are none of those above, and stay apart on a terminal of 16.
var partyColours = [...]screen.Color{51, 213, 154, 33}

// PartyColour returns that of the member with a place in the party.
func PartyColour(place uint32) screen.Color { return partyColours[place%uint32(len(partyColours))] }

// Friendly returns the style of a member's name, which needs no colour to stand out from a stranger's.
func Friendly(c screen.Color) screen.Style {
	return screen.Style{Fg: c, Attr: screen.Bold | screen.Underline}
}

// Plain returns the style of text in a colour.
func Plain(c screen.Color) screen.Style { return screen.Style{Fg: c} }

// Bold returns the style of bold text in a colour.
func Bold(c screen.Color) screen.Style { return screen.Style{Fg: c, Attr: screen.Bold} }

// Lit returns the style of dark text on a colour. It is made by reversing, so
// that it stands out on a terminal without colour too.
func Lit(c screen.Color) screen.Style {
	return screen.Style{Fg: c, Bg: Ink, Attr: screen.Bold | screen.Reverse}
}
