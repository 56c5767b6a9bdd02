package screen

// Color is an index in xterm's palette of 256, from 16 up: terminals differ on
// the colours below that. The zero Color is the game's default.
type Color uint8

// The game paints its own ground, so that it looks the same on a light terminal.
const (
	defaultFg Color = 252
	defaultBg Color = 233
)

// Attr is a set of text attributes.
type Attr uint8

// The attributes. They are all that is left of a style at [Mono].
const (
	Bold Attr = 1 << iota
	Faint
	Reverse
	Underline
)

// Style is how a cell looks. The zero Style is light grey on nearly black.
type Style struct {
	Fg, Bg Color
	Attr   Attr
}

// rgb returns the red, green and blue of a colour from 16 up.
func (c Color) rgb() (r, g, b int) {
	const firstCube, firstGrey = 16, 232
	if c >= firstGrey {
		level := 8 + 10*int(c-firstGrey)
		return level, level, level
	}
	levels := [6]int{0, 95, 135, 175, 215, 255}
	i := c - firstCube
	return levels[i/36], levels[i/6%6], levels[i%6]
}
