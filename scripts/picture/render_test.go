package main

import (
	"image"
	"image/color"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
)

var tiny = &typeface{regular: []font.Face{basicfont.Face7x13}, cell: image.Pt(8, 16), ascent: 11}

func TestPixels(t *testing.T) {
	red, ink, paper := color.RGBA{R: 0xff, A: 0xff}, darkTheme.fg, darkTheme.bg
	for _, c := range []struct {
		text string
		area image.Rectangle
		want color.Color
	}{
		{"\x1b[38;5;196m██\n██\n", image.Rect(0, 0, 16, 32), red},
		{"▄\n▀", image.Rect(0, 8, 8, 24), ink},
		{"▄\n▀", image.Rect(0, 0, 8, 8), paper},
		{"▗▖", image.Rect(4, 8, 12, 16), ink},
		{"\x1b[38;5;196;48;5;16m▒", image.Rect(0, 0, 8, 16), color.RGBA{R: 0x80, A: 0xff}},
		{"╭─┬─╮", image.Rect(7, 7, 32, 8), ink},
		{"╭\n├\n╰", image.Rect(3, 12, 4, 36), ink},
		{"╔═╗", image.Rect(2, 6, 21, 7), ink},
		{"╔═╗", image.Rect(3, 7, 20, 8), paper},
		{"\x1b[7m  ", image.Rect(0, 0, 16, 16), ink},
		{"한\x1b[48;5;196m ", image.Rect(16, 0, 24, 16), red},
	} {
		picture, err := render(c.text, tiny, darkTheme)
		if err != nil {
			t.Fatal(err)
		}
		for i := range c.area.Dx() * c.area.Dy() {
			at := c.area.Min.Add(image.Pt(i%c.area.Dx(), i/c.area.Dx()))
			if got := picture.At(at.X, at.Y); got != color.RGBAModel.Convert(c.want) {
				t.Errorf("%q: pixel %v is %v, want %v", c.text, at, got, c.want)
				break
			}
		}
	}
}

func TestNoText(t *testing.T) {
	if _, err := render("\n", tiny, darkTheme); err == nil {
		t.Error("an empty screen was rendered")
	}
}
