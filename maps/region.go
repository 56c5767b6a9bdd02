package maps

import (
	"iter"

	"github.com/cango/cango/grid"
)

// findStart returns the first @, or else a cell of the largest walkable region,
// with nothing on it if possible. It returns false if no cell is walkable.
func findStart(g *grid.Grid, things []placement) (grid.Cell, bool) {
	taken := newCellSet(g)
	for _, t := range things {
		if t.thing == startThing {
			return t.cell, true
		}
		taken.add(t.cell)
	}
	var largest region
	for r := range regions(g) {
		if r.size > largest.size {
			largest = r
		}
	}
	if largest.size == 0 {
		return grid.Cell{}, false
	}
	for c := range flood(g, largest.first, newCellSet(g)) {
		if !taken.has(c) {
			return c, true
		}
	}
	return largest.first, true
}

// region is a stretch of walkable terrain, connected up, down, left and right.
type region struct {
	first grid.Cell
	size  int
}

// regions yields the regions of g, in the reading order of their first cells.
func regions(g *grid.Grid) iter.Seq[region] {
	return func(yield func(region) bool) {
		seen := newCellSet(g)
		for y := range g.Height() {
			for x := range g.Width() {
				r := region{first: grid.Cell{X: x, Y: y}}
				if seen.has(r.first) || !g.Walkable(r.first) {
					continue
				}
				for range flood(g, r.first, seen) {
					r.size++
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}

// flood yields the cells that can be walked to from a cell, nearest first, and
// adds them to seen. It holds only the edge of the flood, not its area.
func flood(g *grid.Grid, from grid.Cell, seen cellSet) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		seen.add(from)
		edge, next := []grid.Cell{from}, []grid.Cell(nil)
		for ; len(edge) > 0; edge, next = next, edge[:0] {
			for _, c := range edge {
				if !yield(c) {
					return
				}
				for _, d := range grid.Dirs() {
					if n := c.Step(d, 1); g.Walkable(n) && !seen.has(n) {
						seen.add(n)
						next = append(next, n)
					}
				}
			}
		}
	}
}

// cellSet is a set of the cells of one grid, at one bit a cell.
type cellSet struct {
	width int
	bits  []uint64
}

func newCellSet(g *grid.Grid) cellSet {
	return cellSet{g.Width(), make([]uint64, (g.Width()*g.Height()+63)/64)}
}

func (s cellSet) add(c grid.Cell) {
	i := uint(c.Y*s.width + c.X)
	s.bits[i/64] |= 1 << (i % 64)
}

func (s cellSet) has(c grid.Cell) bool {
	i := uint(c.Y*s.width + c.X)
	return s.bits[i/64]&(1<<(i%64)) != 0
}
