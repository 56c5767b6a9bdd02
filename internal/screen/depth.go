package screen

import "cmp"

// Depth is how much colour a terminal has.
type Depth uint8

// The depths.
const (
	Mono  Depth = iota // attributes only, in the terminal's own colours
	Basic              // 16 colours
	Full               // 256 colours
)

// resolve returns c as a terminal of depth d shows it: in its own colour numbers,
// and such that cells that look the same are equal.
func (d Depth) resolve(c Cell) Cell {
	fg, bg := cmp.Or(c.Style.Fg, defaultFg), cmp.Or(c.Style.Bg, defaultBg)
	switch d {
	case Mono:
		fg, bg = 0, 0
	case Basic:
		// A block is seen by its own colour, where a letter needs only contrast.
		if isBlock(c.Rune) && basics[fg].fg&^bright == basics[bg].bg {
			bg = black
		}
		fg, bg = basicPair(fg, bg)
	}
	if c.bare() {
		fg, c.Style.Attr = 0, 0
	}
	c.Style.Fg, c.Style.Bg = fg, bg
	return c
}

func isBlock(r rune) bool { return '▀' <= r && r <= '▟' || '◢' <= r && r <= '◥' }

// bare reports whether c shows nothing but its background.
func (c *Cell) bare() bool { return c.Rune == ' ' && c.Style.Attr&(Reverse|Underline) == 0 }

// The basic colours are sums of these.
const (
	black  Color = 0
	red    Color = 1
	green  Color = 2
	blue   Color = 4
	white        = red | green | blue
	bright Color = 8
)

// basicPair returns the basic colours for text in fg on bg. They always differ.
func basicPair(fg, bg Color) (Color, Color) {
	fg, bg = basics[fg].fg, basics[bg].bg
	switch {
	case bg == black && fg == black:
		fg = bright | black
	case bg == black || fg&^bright != bg:
	case bg&green != 0: // a light ground
		fg = black
	default:
		fg = bright | white
	}
	return fg, bg
}

// basics gives each colour's stand-ins among the basic ones. They go by hue,
// for the nearest colour to most muted ones is a grey.
var basics = func() (table [256]struct{ fg, bg Color }) {
	const (
		dimmest = 28  // text darker than this is meant to be black
		lit     = 135 // a ground darker than this is a tint, and grey text is dim
		vivid   = 215 // text from here up is bright
	)
	for i := range table {
		c := Color(i)
		if c < 16 {
			table[i].fg, table[i].bg = c, c&^bright
			continue
		}
		hue, level := c.hue()
		fg, bg := hue, hue
		switch {
		case level < dimmest:
			fg = black
		case hue == white && level < lit:
			fg = bright | black
		case level >= vivid, hue == blue: // plain blue is unreadable on black
			fg |= bright
		}
		if level < lit {
			bg = black
		}
		table[i].fg, table[i].bg = fg, bg
	}
	return table
}()

// hue returns the basic colour made of c's stronger primaries, which is white
// for a grey, and the level of the strongest.
func (c Color) hue() (hue Color, level int) {
	r, g, b := c.rgb()
	level = max(r, g, b)
	middle := (level + min(r, g, b)) / 2
	for i, primary := range [...]int{r, g, b} {
		if primary >= middle {
			hue |= red << i
		}
	}
	return hue, level
}
