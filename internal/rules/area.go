package rules

import (
	"iter"

	"github.com/cango/cango/grid"
)

// InDisc reports whether c is within radius of centre: in a square with its corners cut.
func InDisc(centre, c grid.Cell, radius int) bool {
	dx, dy := c.X-centre.X, c.Y-centre.Y
	return dx*dx+dy*dy <= radius*radius+radius
}

// Disc returns the cells InDisc that a blast at centre reaches: all but what walls shelter.
func Disc(terrain *grid.Board, centre grid.Cell, radius int) []grid.Cell {
	cells := make([]grid.Cell, 0, (2*radius+1)*(2*radius+1))
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			c := grid.Cell{X: centre.X + dx, Y: centre.Y + dy}
			if InDisc(centre, c, radius) && terrain.At(c).Crossable() && terrain.InSight(centre, c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// Line returns up to reach cells from the one after start, as far as a wall.
func Line(terrain *grid.Board, start grid.Cell, d grid.Dir, reach int) []grid.Cell {
	var cells []grid.Cell
	for n := 1; n <= reach && terrain.At(start.Step(d, n)).Crossable(); n++ {
		cells = append(cells, start.Step(d, n))
	}
	return cells
}

// Footprint yields the cells of a creature of some size whose top left is on a cell. A size of 0 counts as 1.
func Footprint(corner grid.Cell, size int) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for i := range max(size*size, 1) {
			if !yield(grid.Cell{X: corner.X + i%max(size, 1), Y: corner.Y + i/max(size, 1)}) {
				return
			}
		}
	}
}

// Nearest returns the cell of a Footprint that is nearest to another.
func Nearest(corner grid.Cell, size int, to grid.Cell) grid.Cell {
	last := max(size-1, 0)
	return grid.Cell{X: min(max(to.X, corner.X), corner.X+last), Y: min(max(to.Y, corner.Y), corner.Y+last)}
}
