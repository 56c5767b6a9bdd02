package grid

import "slices"

// MaxSide is the largest width and height of a map, in cells.
const MaxSide = 4096

// Grid is a rectangle of terrain. Once filled in, it is only read, so any
// number of boards and goroutines may share it.
type Grid struct {
	width, height int
	cells         []Terrain
}

// New returns a grid of the given size that is all Void.
func New(width, height int) *Grid {
	return &Grid{width: width, height: height, cells: make([]Terrain, width*height)}
}

// Clone returns a grid of the same terrain, which can be changed.
func (g *Grid) Clone() *Grid { return &Grid{g.width, g.height, slices.Clone(g.cells)} }

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// Contains reports whether c is on the grid.
func (g *Grid) Contains(c Cell) bool {
	return uint(c.X) < uint(g.width) && uint(c.Y) < uint(g.height)
}

// At returns the terrain of c, which is Void off the grid.
func (g *Grid) At(c Cell) Terrain {
	if !g.Contains(c) {
		return Void
	}
	return g.cells[g.index(c)]
}

// Set changes the terrain of c. It does nothing off the grid.
func (g *Grid) Set(c Cell, t Terrain) {
	if g.Contains(c) {
		g.cells[g.index(c)] = t
	}
}

// Walkable reports whether the terrain of c can be stood on.
func (g *Grid) Walkable(c Cell) bool { return g.At(c).Walkable() }

// InSight reports whether the straight line from a to b crosses nothing that
// blocks sight. It is symmetric: what sees you, you see.
func (g *Grid) InSight(a, b Cell) bool { return Board{Grid: g}.InSight(a, b) }

func (g *Grid) index(c Cell) int32 { return int32(c.Y*g.width + c.X) }

func (g *Grid) cell(i int32) Cell { return Cell{int(i) % g.width, int(i) / g.width} }
