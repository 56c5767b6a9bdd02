package grid

import "slices"

// Finder searches one grid, and reuses its buffers from search to search. It is
// not safe for concurrent use.
type Finder struct {
	grid *Grid
	// marks holds, for each cell, the number of the last search that reached
	// it, above the direction in which it was entered.
	marks      []uint32
	search     uint32
	open, next []lead
	path       []Cell
}

// lead is a cell that is yet to be looked at, and the step that gets there.
type lead struct {
	index int32
	by    Dir
}

const dirBits = 3

// NewFinder returns a finder for g. It takes four bytes a cell at its first search.
func NewFinder(g *Grid) *Finder { return &Finder{grid: g} }

// Path returns a shortest way between two cells over those that pass allows,
// without from and with to. The two ends need not pass, so that a creature can
// find its way to another. Path gives up after looking at limit cells; 0 is no
// limit. The result is valid until the next search.
func (f *Finder) Path(from, to Cell, pass func(Cell) bool, limit int) ([]Cell, bool) {
	if !f.grid.Contains(from) || !f.grid.Contains(to) {
		return nil, false
	}
	// This is A*. A step either closes in on the goal, which keeps the
	// estimate, or adds two to it, so two stacks serve as the priority queue.
	f.begin(from)
	for looked := 0; limit == 0 || looked < limit; {
		if len(f.open) == 0 {
			if len(f.next) == 0 {
				break
			}
			f.open, f.next = f.next, f.open
		}
		l := f.open[len(f.open)-1]
		f.open = f.open[:len(f.open)-1]
		if !f.mark(l) {
			continue
		}
		looked++
		c := f.grid.cell(l.index)
		if c == to {
			return f.retrace(from, to), true
		}
		f.expand(c, to, pass)
	}
	return nil, false
}

// expand queues the neighbours of c. The most direct one goes on top, so that
// among equally short paths the one that looks straight wins.
func (f *Finder) expand(c, to Cell, pass func(Cell) bool) {
	dirs := Dirs()
	direct := c.Toward(to) - Up
	dirs[direct], dirs[3] = dirs[3], dirs[direct]
	for _, d := range dirs {
		n := c.Step(d, 1)
		if !f.grid.Contains(n) || f.marked(f.grid.index(n)) || n != to && !pass(n) {
			continue
		}
		if l := (lead{f.grid.index(n), d}); n.Distance(to) < c.Distance(to) {
			f.open = append(f.open, l)
		} else {
			f.next = append(f.next, l)
		}
	}
}

// Nearest returns the cell that accept allows and that is the fewest steps from
// from, walking over the cells that pass allows. It may be from itself.
func (f *Finder) Nearest(from Cell, pass, accept func(Cell) bool) (Cell, bool) {
	if !f.grid.Contains(from) {
		return Cell{}, false
	}
	f.begin(from)
	f.mark(f.open[0])
	for len(f.open) > 0 {
		for _, l := range f.open {
			c := f.grid.cell(l.index)
			if accept(c) {
				return c, true
			}
			for _, d := range Dirs() {
				n := c.Step(d, 1)
				if step := (lead{f.grid.index(n), d}); f.grid.Contains(n) && pass(n) && f.mark(step) {
					f.next = append(f.next, step)
				}
			}
		}
		f.open, f.next = f.next, f.open[:0]
	}
	return Cell{}, false
}

func (f *Finder) begin(from Cell) {
	f.search++
	if f.marks == nil || f.search == 1<<(32-dirBits) {
		f.marks, f.search = make([]uint32, len(f.grid.cells)), 1
	}
	f.open, f.next = append(f.open[:0], lead{index: f.grid.index(from)}), f.next[:0]
}

func (f *Finder) marked(i int32) bool { return f.marks[i]>>dirBits == f.search }

// mark records how a cell was reached, and reports whether it is new to this search.
func (f *Finder) mark(l lead) bool {
	if f.marked(l.index) {
		return false
	}
	f.marks[l.index] = f.search<<dirBits | uint32(l.by)
	return true
}

func (f *Finder) retrace(from, to Cell) []Cell {
	f.path = f.path[:0]
	for c := to; c != from; c = c.Step(Dir(f.marks[f.grid.index(c)]&(1<<dirBits-1)), -1) {
		f.path = append(f.path, c)
	}
	slices.Reverse(f.path)
	return f.path
}
