package generate

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

const (
	// hollowPercent of the cells begin as floor. With less, the cave falls apart into pockets.
	hollowPercent = 53
	// smoothings turn that noise into rounded walls.
	smoothings = 3
	// hollow marks floor that is not yet known to be within reach.
	hollow = '?'
)

// Cave returns winding caverns.
func Cave(w, h int, seed uint64) shape.Clip {
	c := newCanvas(w, h, seed)
	c.eachInside(func(x, y int) {
		if c.IntN(100) < hollowPercent {
			c.rows[y][x] = hollow
		}
	})
	for range smoothings {
		c.smooth()
	}
	start := grid.Cell{X: w / 2, Y: h / 2}
	c.rows[start.Y][start.X], c.rows[start.Y][start.X+1] = hollow, hollow
	c.reach(start)
	c.eachInside(func(x, y int) {
		if c.rows[y][x] == hollow {
			c.tunnel(grid.Cell{X: x, Y: y}, start)
		}
	})
	c.rows[start.Y][start.X] = draft.Start
	return c.rows
}

func (c *canvas) eachInside(visit func(x, y int)) {
	for y := 1; y < c.h-1; y++ {
		for x := 1; x < c.w-1; x++ {
			visit(x, y)
		}
	}
}

// smooth makes each cell what most of the nine at and round it are.
func (c *canvas) smooth() {
	next := newCanvas(c.w, c.h, 0).rows
	c.eachInside(func(x, y int) {
		hollows := 0
		for _, row := range c.rows[y-1 : y+2] {
			for _, glyph := range row[x-1 : x+2] {
				if glyph == hollow {
					hollows++
				}
			}
		}
		if hollows >= 5 {
			next[y][x] = hollow
		}
	})
	c.rows = next
}

// tunnel digs from a pocket towards the start, until it meets floor that is within reach.
func (c *canvas) tunnel(pocket, start grid.Cell) {
	for at := pocket; c.rows[at.Y][at.X] != draft.Floor; at = at.Step(at.Toward(start), 1) {
		c.rows[at.Y][at.X] = hollow
	}
	c.reach(pocket)
}

// reach turns the hollow at a cell, and all that joins it, into floor.
func (c *canvas) reach(from grid.Cell) {
	c.rows[from.Y][from.X] = draft.Floor
	for queue := []grid.Cell{from}; len(queue) > 0; queue = queue[1:] {
		for _, d := range grid.Dirs() {
			if next := queue[0].Step(d, 1); c.rows[next.Y][next.X] == hollow {
				c.rows[next.Y][next.X] = draft.Floor
				queue = append(queue, next)
			}
		}
	}
}
