package maps

import (
	"iter"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/wiring"
)

// findStart returns the first @, which may be a plate too, or else a cell of the largest
// walkable region, with nothing on it if possible. It returns false if no cell is walkable.
func findStart(g *grid.Grid, things []wiring.Thing) (grid.Cell, bool) {
	taken := reach.NewSet(g)
	for _, t := range things {
		if t.Kind == wiring.Start || t.Kind == wiring.Plate && t.Glyph == '@' {
			return t.Cell, true
		}
		taken.Add(t.Cell)
	}
	largest := largestRegion(g)
	if largest.size == 0 {
		return grid.Cell{}, false
	}
	for c := range reach.Flood(largest.first, g.Walkable, reach.NewSet(g)) {
		if !taken.Has(c) {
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
func regions(g *grid.Grid) iter.Seq[region] { return regionsOutside(g, reach.NewSet(g)) }

// regionsOutside yields the regions that remain of g without the cells in seen,
// and adds them to seen.
func regionsOutside(g *grid.Grid, seen reach.Set) iter.Seq[region] {
	return func(yield func(region) bool) {
		for y := range g.Height() {
			for x := range g.Width() {
				r := region{first: grid.Cell{X: x, Y: y}}
				if seen.Has(r.first) || !g.Walkable(r.first) {
					continue
				}
				for range reach.Flood(r.first, g.Walkable, seen) {
					r.size++
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}
