package draft

import (
	"slices"

	"github.com/cango/cango/grid"
)

// Resize makes the grid w by h cells, with its old top left corner at shift,
// and fills the new cells with glyph. Patrol points move with their cells, and
// those that are cut off are dropped. Comments stay.
func (d *Draft) Resize(w, h int, shift grid.Cell, glyph rune) error {
	if err := d.movePatrols(w, h, shift); err != nil {
		return err
	}
	first := min(max(-shift.Y, 0), len(d.rows))
	end := max(min(h-shift.Y, len(d.rows)), first)
	d.resizeRows(first, end, w, shift.X, glyph)

	above := min(max(shift.Y, 0), h)
	fresh := d.spell(padded(nil, w, glyph))
	top, bottom := len(d.lines), len(d.lines)
	if len(d.rows) > 0 {
		top, bottom = d.rows[0], d.rows[len(d.rows)-1]+1
	}
	keptTop, keptBottom := top, top
	if first < end {
		keptTop, keptBottom = d.rows[first], d.rows[end-1]+1
	}
	d.replaceRows(keptBottom, bottom, fresh, h-above-(end-first))
	d.replaceRows(top, keptTop, fresh, above)
	d.index()
	return nil
}

// resizeRows shifts the rows from first up to end, and fits them to a width.
// A row that was shorter than the rest stays so.
func (d *Draft) resizeRows(first, end, width, shift int, glyph rune) {
	widest := 0
	for _, i := range d.rows[first:end] {
		widest = max(widest, d.lines[i].cells)
	}
	for y := first; y < end; y++ {
		old := d.Row(y)
		row := append(padded(nil, shift, glyph), old[min(max(-shift, 0), len(old)):]...)
		if len(old) == widest {
			row = padded(row, width, glyph)
		}
		d.setRow(y, padded(row[:min(len(row), width)], 1, Wall))
	}
}

// replaceRows puts n rows of text in place of the rows among the lines from i up to end.
func (d *Draft) replaceRows(i, end int, text string, n int) {
	comments := slices.DeleteFunc(slices.Clone(d.lines[i:end]), func(l line) bool { return !l.IsComment() })
	d.splice(i, end-i, append(comments, slices.Repeat(d.newLines([]string{text}), n)...)...)
}

func (d *Draft) movePatrols(w, h int, shift grid.Cell) error {
	if _, err := d.outline(); err != nil && (shift != grid.Cell{} || len(d.rows) == 0) {
		return err
	}
	legend := d.Legend()
	var changes []Change
	for _, glyph := range legend.Declared {
		old := legend.Meaning(glyph).Patrol
		var moved []grid.Cell
		for _, c := range old {
			if c = (grid.Cell{X: c.X + shift.X, Y: c.Y + shift.Y}); 0 <= c.X && c.X < w && 0 <= c.Y && c.Y < h {
				moved = append(moved, c)
			}
		}
		if !slices.Equal(old, moved) {
			changes = append(changes, Change{EntryPath(glyph), []Pair{Patrol(moved)}})
		}
	}
	if changes == nil {
		return nil
	}
	return d.Write(changes...)
}
