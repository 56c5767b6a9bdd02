package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
)

// maxCells is a screen of 400x150, which at the largest size is most of a
// gigabyte of pixels.
const maxCells = 400 * 150

// A theme is a terminal's own colours, for the cells that set none.
type theme struct{ fg, bg color.Color }

var (
	darkTheme  = theme{color.Gray{Y: 0xd0}, color.Gray{Y: 0x12}}
	lightTheme = theme{color.Gray{Y: 0x20}, color.Gray{Y: 0xfa}}
)

// render draws styled text, with a margin of one column all round.
func render(text string, face *typeface, colors theme) (*image.RGBA, error) {
	styled := uv.NewStyledString(strings.TrimSuffix(text, "\n"))
	size := styled.Bounds().Size()
	switch {
	case size.X == 0:
		return nil, errors.New("the input has no text")
	case size.X*size.Y > maxCells:
		return nil, fmt.Errorf("%dx%d is too large to be one screen", size.X, size.Y)
	}
	cells := uv.NewScreenBuffer(size.X, size.Y)
	styled.Draw(cells, cells.Bounds())

	w, h := face.cell.X, face.cell.Y
	picture := image.NewRGBA(image.Rect(0, 0, size.X*w, size.Y*h).Inset(-w))
	fill(picture, picture.Bounds(), colors.bg)
	eachCell := func(do func(c *uv.Cell, p pen)) {
		for y, line := range cells.Lines {
			for x := range line {
				if c := &line[x]; c.Width > 0 {
					fg, bg := colors.of(c.Style)
					do(c, pen{picture, image.Rect(x*w, y*h, (x+c.Width)*w, (y+1)*h), fg, bg})
				}
			}
		}
	}
	// Backgrounds go first, so that a glyph may lean out of its cell.
	eachCell(func(_ *uv.Cell, p pen) { fill(picture, p.box, p.bg) })
	eachCell(func(c *uv.Cell, p pen) {
		if r, _ := utf8.DecodeRuneInString(c.Content); !p.block(r) && !p.lines(r) {
			face.draw(p, r, c.Style.Attrs&uv.AttrBold != 0)
		}
		if c.Style.Underline != uv.UnderlineNone {
			top := p.box.Min.Y + face.ascent + 2*p.stroke()
			fill(picture, image.Rect(p.box.Min.X, top, p.box.Max.X, top+p.stroke()), p.fg)
		}
	})
	return picture, nil
}

// of returns the colours that a cell in style s shows in.
func (t theme) of(s uv.Style) (fg, bg color.Color) {
	if fg = s.Fg; fg == nil {
		fg = t.fg
	}
	if bg = s.Bg; bg == nil {
		bg = t.bg
	}
	if s.Attrs&uv.AttrReverse != 0 {
		fg, bg = bg, fg
	}
	if s.Attrs&uv.AttrFaint != 0 {
		fg = blend(bg, fg, 0.6)
	}
	return fg, bg
}

// A pen draws in one cell.
type pen struct {
	picture *image.RGBA
	box     image.Rectangle
	fg, bg  color.Color
}

// stroke returns the thickness of a thin line.
func (p pen) stroke() int { return max(1, p.box.Dy()/16) }

func fill(picture *image.RGBA, area image.Rectangle, c color.Color) {
	draw.Draw(picture, area, image.NewUniform(c), image.Point{}, draw.Src)
}

// blend returns the colour that is share of the way from one colour to another.
func blend(from, to color.Color, share float64) color.Color {
	mix := func(a, b uint32) uint8 { return uint8(float64(a>>8)*(1-share) + float64(b>>8)*share + 0.5) }
	r1, g1, b1, _ := from.RGBA()
	r2, g2, b2, _ := to.RGBA()
	return color.RGBA{mix(r1, r2), mix(g1, g2), mix(b1, b2), 0xff}
}
