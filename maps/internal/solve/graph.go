package solve

import (
	"maps"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/wiring"
)

// graph joins each door to the zones and the doors that one move leads to.
type graph struct {
	// nodeAt is for doors, for the cells at and beside things, and for arrivals.
	nodeAt map[grid.Cell]int
	// cells holds one cell of each node, and doors its entry if it is a door.
	cells []grid.Cell
	doors []*wiring.Entry
	next  [][]int
}

// around returns a cell and those beside it.
func around(c grid.Cell) [5]grid.Cell {
	return [...]grid.Cell{c, c.Step(grid.Up, 1), c.Step(grid.Down, 1), c.Step(grid.Left, 1), c.Step(grid.Right, 1)}
}

// landing returns the first cell that holds, within a leap from c. A leap can
// end short of its length, against a monster or a friend, so the first is enough.
func (p *plan) landing(c grid.Cell, d grid.Dir, holds func(grid.Cell) bool, leap int) (grid.Cell, bool) {
	for n := 1; n <= leap && p.Grid.At(c.Step(d, n)).Crossable(); n++ {
		if to := c.Step(d, n); holds(to) {
			return to, true
		}
	}
	return c, false
}

// landmarks calls visit with each cell whose node may be asked for.
func (p *plan) landmarks(visit func(grid.Cell)) {
	visit(p.Start)
	for _, c := range slices.SortedFunc(maps.Values(p.Glyphs), wiring.ReadingOrder) {
		for _, near := range p.beside(c) {
			visit(near)
		}
	}
	for t := range p.Possible() {
		for _, near := range around(t.Cell) {
			visit(near)
		}
		for _, near := range tradeCells(t) {
			visit(near)
		}
	}
}

// layOut floods only the zones that matter, and takes two bits for each cell.
func (p *plan) layOut(holds func(grid.Cell) bool, leap int) *graph {
	g := &graph{nodeAt: map[grid.Cell]int{}}
	seen, wanted := reach.NewSet(p.Grid), reach.NewSet(p.Grid)
	var seeds []grid.Cell
	want := func(c grid.Cell) {
		if holds(c) && !wanted.Has(c) {
			wanted.Add(c)
			seeds = append(seeds, c)
		}
	}
	add := func(c grid.Cell, door *wiring.Entry) {
		seen.Add(c)
		g.nodeAt[c], g.cells, g.doors, g.next = len(g.cells), append(g.cells, c), append(g.doors, door), append(g.next, nil)
	}
	for _, t := range p.Things {
		if t.Kind == wiring.Door {
			add(t.Cell, t.Entry)
		}
	}
	doors := len(g.cells)
	p.landmarks(want)
	for _, door := range g.cells {
		for _, d := range grid.Dirs() {
			to, _ := p.landing(door, d, holds, leap)
			want(to)
		}
	}
	for _, seed := range seeds {
		if seen.Has(seed) {
			continue
		}
		add(seed, nil)
		for edge := []grid.Cell{seed}; len(edge) > 0; {
			c := edge[0]
			edge = edge[1:]
			if wanted.Has(c) {
				g.nodeAt[c] = len(g.cells) - 1
			}
			for _, d := range grid.Dirs() {
				if to, _ := p.landing(c, d, holds, leap); !seen.Has(to) {
					seen.Add(to)
					edge = append(edge, to)
				}
			}
		}
	}
	for door := range doors {
		for _, d := range grid.Dirs() {
			if to, found := p.landing(g.cells[door], d, holds, leap); found {
				other := g.nodeAt[to]
				g.next[door] = append(g.next[door], other)
				if other >= doors {
					g.next[other] = append(g.next[other], door)
				}
			}
		}
	}
	return g
}

// nodes returns those of some cells.
func (g *graph) nodes(cells ...grid.Cell) (found []int) {
	for _, c := range cells {
		if n, known := g.nodeAt[c]; known && !slices.Contains(found, n) {
			found = append(found, n)
		}
	}
	return found
}
