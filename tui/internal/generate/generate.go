// Package generate draws first versions of maps. The same size and seed always
// give the same map, with a wall all round and every floor cell within reach.
package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

// MinSide leaves room for a start, and a step off it, inside the walls.
const MinSide = 5

// canvas is a map being drawn.
type canvas struct {
	rows shape.Clip
	w, h int
	*rand.Rand
}

func newCanvas(w, h int, seed uint64) *canvas {
	c := &canvas{rows: make(shape.Clip, h), w: w, h: h, Rand: rand.New(rand.NewPCG(seed, 0))}
	for y := range c.rows {
		c.rows[y] = slices.Repeat([]rune{draft.Wall}, w)
	}
	return c
}

func (c *canvas) inside() shape.Area {
	return shape.Between(grid.Cell{X: 1, Y: 1}, grid.Cell{X: c.w - 2, Y: c.h - 2})
}

func (c *canvas) dig(a shape.Area) {
	for y := a.Min.Y; y <= a.Max.Y; y++ {
		for x := a.Min.X; x <= a.Max.X; x++ {
			c.rows[y][x] = draft.Floor
		}
	}
}

// Empty returns one bare room.
func Empty(w, h int, seed uint64) shape.Clip {
	c := newCanvas(w, h, seed)
	c.dig(c.inside())
	return c.rows
}
