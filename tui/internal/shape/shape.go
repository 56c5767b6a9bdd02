// Package shape works out the cells that the editor's tools cover.
package shape

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/draft"
)

// Area is the cells from Min to Max, both included.
type Area struct{ Min, Max grid.Cell }

// Between returns the area with a and b at opposite corners.
func Between(a, b grid.Cell) Area {
	return Area{grid.Cell{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, grid.Cell{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
}

// Size returns the area's width and height.
func (a Area) Size() (w, h int) { return a.Max.X - a.Min.X + 1, a.Max.Y - a.Min.Y + 1 }

// Contains reports whether c is in the area.
func (a Area) Contains(c grid.Cell) bool {
	return a.Min.X <= c.X && c.X <= a.Max.X && a.Min.Y <= c.Y && c.Y <= a.Max.Y
}

// Dot returns one cell.
func Dot(c grid.Cell, glyph rune) draft.Run { return draft.Run{From: c, Glyphs: []rune{glyph}} }

// Line returns the straightest way from a to b in steps up, down, left and
// right, so that a line of floor can be walked and a line of wall has no gaps.
func Line(a, b grid.Cell, glyph rune) []draft.Run {
	w, h := Between(a, b).Size()
	sideways, upright := a.Toward(grid.Cell{X: b.X, Y: a.Y}), a.Toward(grid.Cell{X: a.X, Y: b.Y})
	runs := []draft.Run{Dot(a, glyph)}
	for x, y := 0, 0; a != b; runs = append(runs, Dot(a, glyph)) {
		if (2*x+1)*(h-1) < (2*y+1)*(w-1) {
			a, x = a.Step(sideways, 1), x+1
		} else {
			a, y = a.Step(upright, 1), y+1
		}
	}
	return runs
}

// Box returns an area with one glyph round its edge and another inside.
func Box(a Area, edge, inside rune) []draft.Run {
	w, h := a.Size()
	solid, hollow := slices.Repeat([]rune{edge}, w), slices.Repeat([]rune{inside}, w)
	hollow[0], hollow[w-1] = edge, edge
	rows := slices.Repeat(Clip{hollow}, h)
	rows[0], rows[h-1] = solid, solid
	return rows.At(a.Min)
}

// Flood returns d's rows with glyph on every cell that is joined to seed by
// cells like it. It looks no further than within.
func Flood(d *draft.Draft, seed grid.Cell, glyph rune, within Area) []draft.Run {
	target := d.At(seed)
	if target == glyph || target == draft.Void {
		return nil
	}
	_, height := d.Size()
	rows := make(Clip, height)
	open := func(x, y int) bool {
		if y < 0 || y >= height || !within.Contains(grid.Cell{X: x, Y: y}) {
			return false
		}
		if rows[y] == nil {
			rows[y] = d.Row(y)
		}
		return 0 <= x && x < len(rows[y]) && rows[y][x] == target
	}
	for seeds := []grid.Cell{seed}; len(seeds) > 0; {
		c := seeds[len(seeds)-1]
		seeds = seeds[:len(seeds)-1]
		for open(c.X, c.Y) && open(c.X-1, c.Y) {
			c.X--
		}
		// One seed is enough for each stretch of the rows above and below.
		var wasOpen [2]bool
		for ; open(c.X, c.Y); c.X++ {
			rows[c.Y][c.X] = glyph
			for i, y := range [2]int{c.Y - 1, c.Y + 1} {
				isOpen := open(c.X, y)
				if isOpen && !wasOpen[i] {
					seeds = append(seeds, grid.Cell{X: c.X, Y: y})
				}
				wasOpen[i] = isOpen
			}
		}
	}
	return rows.At(grid.Cell{})
}
