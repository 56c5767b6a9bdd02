package screen

import "strconv"

const (
	csi        = "\x1b["
	resetStyle = csi + "m"
)

// attrCodes are the SGR parameters that turn attributes on and off. One code
// ends both bold and faint.
var attrCodes = [...]struct {
	attr    Attr
	on, off string
	ends    Attr
}{
	{Bold, "1;", "22;", Bold | Faint},
	{Faint, "2;", "22;", Bold | Faint},
	{Reverse, "7;", "27;", Reverse},
	{Underline, "4;", "24;", Underline},
}

// A pen writes resolved cells, and tracks the terminal's current style so as to
// change as little of it as it can. A new pen expects that style to be reset.
type pen struct {
	depth        Depth
	vt100        bool // whether attributes can only be ended all at once
	style        Style
	hasFg, hasBg bool // whether style's colours have been set at all
}

// fits reports whether c can be written without a change of style.
func (p *pen) fits(c Cell) bool {
	if p.depth != Mono && (!p.hasBg || !p.hasFg && !c.bare()) {
		return false
	}
	if c.bare() {
		return p.style.Bg == c.Style.Bg && p.style.Attr&(Reverse|Underline) == 0
	}
	return p.style == c.Style
}

// write appends c's character, after any change of style that it needs.
func (p *pen) write(out []byte, c Cell) []byte {
	if !p.fits(c) {
		out = p.restyle(out, c)
	}
	return c.appendText(out)
}

func (p *pen) restyle(out []byte, c Cell) []byte {
	want := c.Style
	if c.bare() {
		want.Attr = p.style.Attr & (Bold | Faint)
	}
	out = append(out, csi...)
	if p.vt100 && p.style.Attr&^want.Attr != 0 {
		out, p.style.Attr = append(out, "0;"...), 0
	}
	for _, code := range attrCodes {
		if p.style.Attr&^want.Attr&code.attr != 0 {
			out = append(out, code.off...)
			p.style.Attr &^= code.ends
		}
	}
	for _, code := range attrCodes {
		if want.Attr&^p.style.Attr&code.attr != 0 {
			out = append(out, code.on...)
		}
	}
	p.style.Attr = want.Attr

	const foreground, background = 30, 40
	if p.depth != Mono && !c.bare() && (!p.hasFg || p.style.Fg != want.Fg) {
		out = appendColor(out, foreground, want.Fg)
		p.style.Fg, p.hasFg = want.Fg, true
	}
	if p.depth != Mono && (!p.hasBg || p.style.Bg != want.Bg) {
		out = appendColor(out, background, want.Bg)
		p.style.Bg, p.hasBg = want.Bg, true
	}
	out[len(out)-1] = 'm' // in place of the last semicolon
	return out
}

// appendColor appends the SGR parameters for c, and a semicolon. Base is the
// parameter for black.
func appendColor(out []byte, base int, c Color) []byte {
	switch {
	case c < bright:
		out = appendInt(out, base+int(c))
	case c < 2*bright:
		out = appendInt(out, base+60+int(c-bright))
	default:
		out = append(appendInt(out, base+8), ";5;"...)
		out = appendInt(out, int(c))
	}
	return append(out, ';')
}

func appendInt(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }
