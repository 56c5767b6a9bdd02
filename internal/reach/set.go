package reach

import (
	"iter"
	"slices"

	"github.com/cango/cango/grid"
)

// Set is a set of the cells of one grid, at one bit a cell.
type Set struct {
	width int
	bits  []uint64
}

// NewSet returns an empty set.
func NewSet(g *grid.Grid) Set {
	return Set{g.Width(), make([]uint64, (g.Width()*g.Height()+63)/64)}
}

// Clone returns a copy.
func (s Set) Clone() Set { return Set{s.width, slices.Clone(s.bits)} }

// Add puts in a cell of the grid.
func (s Set) Add(c grid.Cell) {
	i := uint(c.Y*s.width + c.X)
	s.bits[i/64] |= 1 << (i % 64)
}

// AddAll puts in those of another set of the same grid.
func (s Set) AddAll(other Set) {
	for i, word := range other.bits {
		s.bits[i] |= word
	}
}

// Has reports whether a cell of the grid is in the set.
func (s Set) Has(c grid.Cell) bool {
	i := uint(c.Y*s.width + c.X)
	return s.bits[i/64]&(1<<(i%64)) != 0
}

// Flood yields the cells that can be walked to from a cell over those that pass
// allows, nearest first, and adds them to seen. It holds only the edge of the
// Flood, not its area.
func Flood(from grid.Cell, pass func(grid.Cell) bool, seen Set) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		seen.Add(from)
		edge, next := []grid.Cell{from}, []grid.Cell(nil)
		for ; len(edge) > 0; edge, next = next, edge[:0] {
			for _, c := range edge {
				if !yield(c) {
					return
				}
				for _, d := range grid.Dirs() {
					if n := c.Step(d, 1); pass(n) && !seen.Has(n) {
						seen.Add(n)
						next = append(next, n)
					}
				}
			}
		}
	}
}
