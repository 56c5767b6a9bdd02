package generate

import (
	"iter"

	"github.com/cango/cango/grid"
)

// area is a rectangle of cells, which includes both corners.
type area struct{ min, max grid.Cell }

func box(x, y, width, height int) area {
	return area{grid.Cell{X: x, Y: y}, grid.Cell{X: x + width - 1, Y: y + height - 1}}
}

func whole(g *grid.Grid) area { return box(0, 0, g.Width(), g.Height()) }

// span returns the area between two opposite corners.
func span(a, b grid.Cell) area {
	return area{grid.Cell{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, grid.Cell{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
}

func around(c grid.Cell, reach int) area { return area{c, c}.grow(reach) }

func (a area) grow(n int) area {
	return area{grid.Cell{X: a.min.X - n, Y: a.min.Y - n}, grid.Cell{X: a.max.X + n, Y: a.max.Y + n}}
}

func (a area) has(c grid.Cell) bool {
	return c.X >= a.min.X && c.X <= a.max.X && c.Y >= a.min.Y && c.Y <= a.max.Y
}

func (a area) middle() grid.Cell {
	return grid.Cell{X: (a.min.X + a.max.X) / 2, Y: (a.min.Y + a.max.Y) / 2}
}

func (a area) cells() iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for y := a.min.Y; y <= a.max.Y; y++ {
			for x := a.min.X; x <= a.max.X; x++ {
				if !yield(grid.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

func (a area) all(is func(grid.Cell) bool) bool {
	for c := range a.cells() {
		if !is(c) {
			return false
		}
	}
	return true
}

func (a area) fill(g *grid.Grid, t grid.Terrain) {
	for c := range a.cells() {
		g.Set(c, t)
	}
}

// oval yields the cells of the ellipse that fits the area.
func (a area) oval() iter.Seq[grid.Cell] {
	w, h := a.max.X-a.min.X+1, a.max.Y-a.min.Y+1
	return func(yield func(grid.Cell) bool) {
		for c := range a.cells() {
			x, y := 2*c.X-a.min.X-a.max.X, 2*c.Y-a.min.Y-a.max.Y
			if x*x*h*h+y*y*w*w <= w*w*h*h && !yield(c) {
				return
			}
		}
	}
}

// across returns the direction, right or down, that is at a right angle to d.
func across(d grid.Dir) grid.Dir {
	if d == grid.Up || d == grid.Down {
		return grid.Right
	}
	return grid.Down
}

func reverse(d grid.Dir) grid.Dir { return grid.Cell{}.Toward(grid.Cell{}.Step(d, -1)) }
