package screen

import (
	"image/color"
	"math"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// ANSI returns b as lines of text with the escape sequences that style it on a
// terminal of depth d.
func (b *Buffer) ANSI(d Depth) string {
	out := make([]byte, 0, 2*len(b.cells))
	for y := range b.h {
		if y > 0 {
			out = append(out, '\n')
		}
		p := pen{depth: d}
		for _, c := range b.row(y) {
			if c.part != rightHalf {
				out = p.write(out, d.resolve(c))
			}
		}
		if p != (pen{depth: d}) {
			out = append(out, resetStyle...)
		}
	}
	return string(out)
}

// Render returns a picture of styled text, such as Lip Gloss makes, that is
// just large enough for it. It is slow beside drawing, so keep the result for
// as long as the text stays the same.
func Render(styled string) *Buffer {
	type run struct {
		x, y  int
		text  string
		style Style
	}
	var (
		runs        []run
		current     uv.Style
		x, y, width int
	)
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	for styled != "" {
		n := strings.IndexAny(styled, "\x1b\n")
		switch {
		case n != 0:
			if n < 0 {
				n = len(styled)
			}
			runs = append(runs, run{x, y, styled[:n], styleOf(current)})
			x += Width(styled[:n])
			width = max(width, x)
		case styled[0] == '\n':
			x, y, n = 0, y+1, 1
		default:
			var sequence string
			sequence, _, n, _ = ansi.DecodeSequence(styled, ansi.NormalState, parser)
			if ansi.HasCsiPrefix(sequence) && parser.Command() == 'm' {
				uv.ReadStyle(parser.Params(), &current)
			}
		}
		styled = styled[max(n, 1):]
	}

	b := NewBuffer(width, y+1)
	for _, r := range runs {
		b.Text(r.x, r.y, math.MaxInt, r.text, r.style)
	}
	return b
}

func styleOf(s uv.Style) Style {
	style := Style{Fg: colorOf(s.Fg), Bg: colorOf(s.Bg)}
	if s.Attrs&uv.AttrBold != 0 {
		style.Attr |= Bold
	}
	if s.Attrs&uv.AttrFaint != 0 {
		style.Attr |= Faint
	}
	if s.Attrs&uv.AttrReverse != 0 {
		style.Attr |= Reverse
	}
	if s.Underline != uv.UnderlineNone {
		style.Attr |= Underline
	}
	return style
}

// colorOf returns the nearest Color to c.
func colorOf(c color.Color) Color {
	if c == nil {
		return 0
	}
	if index, ok := c.(ansi.IndexedColor); ok && index >= 16 {
		return Color(index)
	}
	return Color(ansi.Convert256(color.RGBAModel.Convert(c)))
}
