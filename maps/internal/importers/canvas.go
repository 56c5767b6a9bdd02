package importers

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

const (
	openCell, blockedCell = '.', '#'
	// slack, in cells, keeps a centre that is on an edge there, in spite of rounding.
	slack = 1e-7
)

// canvas holds which cells are blocked.
type canvas struct {
	width, height int
	cells         []byte
}

func checkSides(width, height int) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("is %d by %d cells; give it a size", width, height)
	case width > grid.MaxSide || height > grid.MaxSide:
		return fmt.Errorf("is %d by %d cells, but a map can be at most %d by %[3]d, so split it into rooms", width, height, grid.MaxSide)
	}
	return nil
}

// newCanvas takes sides that have passed checkSides.
func newCanvas(width, height int) *canvas {
	return &canvas{width, height, bytes.Repeat([]byte{openCell}, width*height)}
}

// block does nothing off the canvas.
func (c *canvas) block(x, y int) {
	if 0 <= x && x < c.width && 0 <= y && y < c.height {
		c.cells[y*c.width+x] = blockedCell
	}
}

func (c *canvas) isEmpty() bool { return bytes.IndexByte(c.cells, blockedCell) < 0 }

func (c *canvas) result(format, rule string) Result {
	r := Result{Format: format, Rule: rule, Terrain: paintedTerrain}
	for row := range slices.Chunk(c.cells, c.width) {
		r.Rows = append(r.Rows, maptext.Line{Number: 1, Text: string(row)})
	}
	return r
}

func paintedTerrain(glyph rune) (grid.Terrain, string) {
	if glyph == blockedCell {
		return grid.Wall, ""
	}
	return grid.Floor, ""
}

type point struct{ X, Y float64 }

// centres returns the cells, of so many in a line, whose centres lie from low to high: first up to end.
func centres(low, high float64, cells int) (first, end int) {
	clamp := func(v float64) int { return int(min(max(v, 0), float64(cells))) }
	return clamp(math.Ceil(low - 0.5 - slack)), clamp(math.Floor(high-0.5+slack) + 1)
}

// fill blocks the cells whose centre is in or on a polygon, whose corners are in cells.
// It calls spend for each row, and stops if that fails.
func (c *canvas) fill(corners []point, spend func(steps int64) error) error {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, p := range corners {
		top, bottom = min(top, p.Y), max(bottom, p.Y)
	}
	var crossings []float64
	for y, end := centres(top, bottom, c.height); y < end; y++ {
		level, steps := float64(y)+0.5, len(corners)
		crossings = crossings[:0]
		for i, a := range corners {
			b := corners[(i+1)%len(corners)]
			if (a.Y > level) != (b.Y > level) {
				crossings = append(crossings, a.X+(level-a.Y)/(b.Y-a.Y)*(b.X-a.X))
			}
			// A corner or a flat edge may touch the row without crossing it.
			if math.Abs(a.Y-level) <= slack {
				if math.Abs(b.Y-level) > slack {
					b = a
				}
				steps += c.span(y, min(a.X, b.X), max(a.X, b.X))
			}
		}
		slices.Sort(crossings)
		for pair := range slices.Chunk(crossings, 2) {
			steps += c.span(y, pair[0], pair[1])
		}
		if err := spend(int64(steps + sortSteps*len(crossings))); err != nil {
			return err
		}
	}
	return nil
}

// sortSteps is about what it costs to sort a crossing, in cells painted.
const sortSteps = 8

// span blocks the cells of a row whose centres lie from left to right, and counts them.
func (c *canvas) span(y int, left, right float64) int {
	first, end := centres(left, right, c.width)
	for x := first; x < end; x++ {
		c.cells[y*c.width+x] = blockedCell
	}
	return max(0, end-first)
}
