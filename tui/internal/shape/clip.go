package shape

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/draft"
)

// Clip is a piece of a map, row by row. It is not changed once made.
type Clip [][]rune

// Copy returns an area of d. Cells past the end of a row are wall in it.
func Copy(d *draft.Draft, a Area) Clip {
	w, h := a.Size()
	clip := make(Clip, h)
	for y := range clip {
		row := d.Row(a.Min.Y + y)
		clip[y] = slices.Repeat([]rune{draft.Wall}, w)
		copy(clip[y], row[min(a.Min.X, len(row)):])
	}
	return clip
}

// FromText returns the piece of a map that some lines of text draw.
func FromText(text string) (clip Clip) {
	for line := range strings.FieldsFuncSeq(ansi.Strip(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		row := []rune(strings.TrimRightFunc(line, unicode.IsSpace))
		if row = slices.DeleteFunc(row, unicode.IsControl); len(row) > 0 {
			clip = append(clip, row)
		}
	}
	return clip
}

// At returns the clip with its top left corner on a cell.
func (c Clip) At(corner grid.Cell) (runs []draft.Run) {
	for y, row := range c {
		if len(row) > 0 {
			runs = append(runs, draft.Run{From: corner.Step(grid.Down, y), Glyphs: row})
		}
	}
	return runs
}

// Mirrored returns the clip with left and right exchanged.
func (c Clip) Mirrored() Clip {
	width := 0
	for _, row := range c {
		width = max(width, len(row))
	}
	mirrored := make(Clip, len(c))
	for y, row := range c {
		mirrored[y] = slices.Repeat([]rune{draft.Wall}, width)
		copy(mirrored[y], row)
		slices.Reverse(mirrored[y])
	}
	return mirrored
}

// Upturned returns the clip with top and bottom exchanged.
func (c Clip) Upturned() Clip {
	upturned := slices.Clone(c)
	slices.Reverse(upturned)
	return upturned
}

// Renamed returns the clip with some glyphs in place of others.
func (c Clip) Renamed(glyphs map[rune]rune) Clip {
	if len(glyphs) == 0 {
		return c
	}
	renamed := make(Clip, len(c))
	for y, row := range c {
		for _, glyph := range row {
			renamed[y] = append(renamed[y], cmp.Or(glyphs[glyph], glyph))
		}
	}
	return renamed
}
