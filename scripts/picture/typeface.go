package main

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// defaultFonts are where Debian's fonts-dejavu-core puts them.
const defaultFonts = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf,/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

// A typeface is fonts to try in turn. The first sets the size of a cell.
type typeface struct {
	regular, bold []font.Face
	cell          image.Point
	ascent        int
}

func loadTypeface(paths []string, size int) (*typeface, error) {
	var t typeface
	for _, path := range paths {
		regular, err := loadFace(path, size)
		if err != nil {
			return nil, fmt.Errorf("cannot load a font; name another with -font: %w", err)
		}
		bold, err := loadFace(strings.TrimSuffix(strings.TrimSuffix(path, ".ttf"), "-Regular")+"-Bold.ttf", size)
		if errors.Is(err, fs.ErrNotExist) {
			bold = regular
		} else if err != nil {
			return nil, err
		}
		t.regular, t.bold = append(t.regular, regular), append(t.bold, bold)
	}
	metrics := t.regular[0].Metrics()
	advance, _ := t.regular[0].GlyphAdvance('M')
	t.ascent = metrics.Ascent.Ceil()
	t.cell = image.Pt(advance.Round(), t.ascent+metrics.Descent.Ceil())
	return &t, nil
}

func loadFace(path string, size int) (font.Face, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	parsed, err := opentype.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	const pointsPerInch = 72 // so that a point is a pixel
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(size), DPI: pointsPerInch})
}

// draw centres r in the pen's cell, or an empty box if no font has it.
func (t *typeface) draw(p pen, r rune, bold bool) {
	faces := t.regular
	if bold {
		faces = slices.Concat(t.bold, t.regular)
	}
	for _, face := range faces {
		if advance, ok := face.GlyphAdvance(r); ok {
			dot := fixed.P(p.box.Min.X, p.box.Min.Y+t.ascent)
			dot.X += (fixed.I(p.box.Dx()) - advance) / 2
			drawer := font.Drawer{Dst: p.picture, Src: image.NewUniform(p.fg), Face: face, Dot: dot}
			drawer.DrawString(string(r))
			return
		}
	}
	fill(p.picture, p.box.Inset(2*p.stroke()), p.fg)
	fill(p.picture, p.box.Inset(3*p.stroke()), p.bg)
}
