package draft

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

// Glyphs that the editor draws by itself.
const (
	Wall  = '#'
	Floor = '.'
	Start = '@'
	// Void is not a glyph: it stands for a cell past the end of its row.
	Void rune = 0
)

// Run is glyphs to be written from a cell rightwards.
type Run struct {
	From   grid.Cell
	Glyphs []rune
}

// Size returns the width and height of the grid.
func (d *Draft) Size() (w, h int) { return d.width, len(d.rows) }

// Row returns a copy of the glyphs of row y, which has none if it is off the
// grid. A byte that is not UTF-8 comes negated, so that it can be put back.
func (d *Draft) Row(y int) []rune {
	if y < 0 || y >= len(d.rows) {
		return nil
	}
	l := d.lines[d.rows[y]]
	text, row := l.Trimmed(), make([]rune, 0, l.cells)
	for i, r := range text {
		if r == utf8.RuneError {
			if _, size := utf8.DecodeRuneInString(text[i:]); size == 1 {
				r = -rune(text[i])
			}
		}
		row = append(row, r)
	}
	return row
}

// At returns the glyph of a cell.
func (d *Draft) At(c grid.Cell) rune {
	if row := d.Row(c.Y); 0 <= c.X && c.X < len(row) {
		return row[c.X]
	}
	return Void
}

// Paint writes runs on the grid, as far as they lie on it. A row that is too
// short is lengthened with wall, since those cells were blocked.
func (d *Draft) Paint(runs ...Run) {
	for len(runs) > 0 {
		y := runs[0].From.Y
		row := d.Row(y)
		for ; len(runs) > 0 && runs[0].From.Y == y; runs = runs[1:] {
			row = runs[0].Over(row, d.width)
		}
		if 0 <= y && y < len(d.rows) {
			d.setRow(y, row)
		}
	}
	d.index()
}

// Over returns row with the run written on it, in a grid of the given width.
// It may change row.
func (r Run) Over(row []rune, width int) []rune {
	from, to := max(r.From.X, 0), min(r.From.X+len(r.Glyphs), width)
	if from < to {
		row = padded(row, to, Wall)
		copy(row[from:to], r.Glyphs[from-r.From.X:])
	}
	return row
}

func padded(row []rune, width int, glyph rune) []rune {
	return append(row, slices.Repeat([]rune{glyph}, max(width-len(row), 0))...)
}

// setRow writes row y, and keeps the white space after it.
func (d *Draft) setRow(y int, row []rune) {
	l := d.lines[d.rows[y]]
	d.rewrite(d.rows[y], d.spell(row)+l.Text[len(l.Trimmed()):])
}

// spell returns the text of a row. Where a glyph would make it read as
// something else, a comment or a shorter row, another takes its place.
func (d *Draft) spell(row []rune) string {
	text := make([]byte, 0, len(row))
	for x, r := range row {
		switch {
		case r < 0:
			text = append(text, byte(-r))
		case x == 0 && r == ';', x == len(row)-1 && unicode.IsSpace(r):
			text = append(text, d.standIn(r))
		default:
			text = utf8.AppendRune(text, r)
		}
	}
	if string(text) == maptext.Fence {
		text[0] = Wall
	}
	return string(text)
}

// standIn returns floor or wall, whichever is more like glyph.
func (d *Draft) standIn(glyph rune) byte {
	if d.Legend().Meaning(glyph).Terrain.Walkable() {
		return Floor
	}
	return Wall
}
