package maps

import (
	"cmp"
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
	largest := largestRegion(g)
	if largest.size == 0 {
		return grid.Cell{}, false
	}
	for c := range flood(largest.first, g.Walkable, newCellSet(g)) {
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

// largestRegion returns the first of the largest regions, or one of size 0.
func largestRegion(g *grid.Grid) region {
	var largest region
	for r := range regions(g) {
		if r.size > largest.size {
			largest = r
		}
	}
	return largest
}

// regions yields the regions of g, in the reading order of their first cells.
func regions(g *grid.Grid) iter.Seq[region] { return regionsOutside(g, newCellSet(g)) }

// regionsOutside yields the regions that remain of g without the cells in seen,
// and adds them to seen.
func regionsOutside(g *grid.Grid, seen cellSet) iter.Seq[region] {
	return func(yield func(region) bool) {
		for y := range g.Height() {
			for x := range g.Width() {
				r := region{first: grid.Cell{X: x, Y: y}}
				if seen.has(r.first) || !g.Walkable(r.first) {
					continue
				}
				for range flood(r.first, g.Walkable, seen) {
					r.size++
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}

// flood yields the cells that can be walked to from a cell over those that pass
// allows, nearest first, and adds them to seen. It holds only the edge of the
// flood, not its area.
func flood(from grid.Cell, pass func(grid.Cell) bool, seen cellSet) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		seen.add(from)
		edge, next := []grid.Cell{from}, []grid.Cell(nil)
		for ; len(edge) > 0; edge, next = next, edge[:0] {
			for _, c := range edge {
				if !yield(c) {
					return
				}
				for _, d := range grid.Dirs() {
					if n := c.Step(d, 1); pass(n) && !seen.has(n) {
						seen.add(n)
						next = append(next, n)
					}
				}
			}
		}
	}
}

func readingOrder(a, b grid.Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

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

func (s cellSet) addAll(other cellSet) {
	for i, word := range other.bits {
		s.bits[i] |= word
	}
}

func (s cellSet) has(c grid.Cell) bool {
	i := uint(c.Y*s.width + c.X)
	return s.bits[i/64]&(1<<(i%64)) != 0
}
