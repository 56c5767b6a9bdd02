// Package chart lays out a world's rooms on a sheet of characters, with lines for the ways between them.
package chart

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cango/cango/grid"
)

const (
	// LabelWidth is the columns that a room takes, on its one row.
	LabelWidth = 12
	// pitch leaves a gap between two columns of rooms, in which the lines fork.
	pitch = LabelWidth + 6
	// maxRooms and maxLines are more than anyone can take in. The rest are left out.
	maxRooms, maxLines = 1000, 2000
)

// Chart is rooms and lines, in columns and rows that may be negative. It is only read once made.
type Chart struct {
	// Places has the left end of each room's label.
	Places map[string]grid.Cell
	Lines  []Line
	// Min and Max are the corners of all that is drawn.
	Min, Max grid.Cell
}

// New lays out rooms, each with those that it leads to, as a tree that grows to the right from the first.
// Rooms that this does not reach make more trees below. The ways that no tree has are led round the rooms.
func New(ways map[string][]string, first string) *Chart {
	names := slices.Sorted(maps.Keys(ways))
	t := tree{ways: ways, parent: map[string]string{}, children: map[string][]string{}, places: map[string]grid.Cell{}}
	for _, root := range append([]string{first}, names...) {
		if t.adopt(root, "") {
			t.grow(root)
			t.place(root, 0)
			t.row++
		}
	}
	c := &Chart{Places: t.places}
	for _, at := range c.Places {
		c.include(at)
		c.include(grid.Cell{X: at.X + LabelWidth - 1, Y: at.Y})
	}
	var branches, others []Line
	for _, from := range names {
		for _, to := range ways[from] {
			line := Line{From: from, To: to, OneWay: !slices.Contains(ways[to], from)}
			_, fromPlaced := c.Places[from]
			switch _, toPlaced := c.Places[to]; {
			case !fromPlaced || !toPlaced:
			case t.parent[to] == from:
				branches = append(branches, line)
			case t.parent[from] != to && (line.OneWay || from < to) && len(others) < maxLines:
				others = append(others, line)
			}
		}
	}
	c.connect(branches, others)
	return c
}

func (c *Chart) include(at grid.Cell) {
	c.Min = grid.Cell{X: min(c.Min.X, at.X), Y: min(c.Min.Y, at.Y)}
	c.Max = grid.Cell{X: max(c.Max.X, at.X), Y: max(c.Max.Y, at.Y)}
}

// Toward returns the room that is nearest to one in a direction, or that one if there is none.
func (c *Chart) Toward(from string, step grid.Cell) string {
	const columnRows = 20 // so that up and down keep to a column
	best, least, at := from, 0, c.Places[from]
	for name, to := range c.Places {
		x, y := (to.X-at.X)/pitch*columnRows, to.Y-at.Y
		ahead, aside := x*step.X+y*step.Y, x*step.Y+y*step.X
		if cost := ahead + 2*max(aside, -aside); ahead > 0 && (best == from || cmp.Or(cost-least, cmp.Compare(name, best)) < 0) {
			best, least = name, cost
		}
	}
	return best
}

// tree has each room under the one from which it is first reached.
type tree struct {
	ways     map[string][]string
	parent   map[string]string
	children map[string][]string
	places   map[string]grid.Cell
	// row is the first that is free.
	row int
}

// adopt gives a room a parent, and reports whether it is one that had none.
func (t *tree) adopt(name, parent string) bool {
	_, known := t.ways[name]
	if _, adopted := t.parent[name]; !known || adopted || len(t.parent) == maxRooms {
		return false
	}
	t.parent[name] = parent
	return true
}

func (t *tree) grow(root string) {
	for queue := []string{root}; len(queue) > 0; queue = queue[1:] {
		var children []string
		for _, to := range t.ways[queue[0]] {
			if t.adopt(to, queue[0]) {
				children = append(children, to)
			}
		}
		t.children[queue[0]] = t.chained(children)
		queue = append(queue, t.children[queue[0]]...)
	}
}

// chained orders rooms so that those which are joined follow each other, from the end of a chain.
func (t *tree) chained(rooms []string) (chain []string) {
	links := map[string]int{}
	for _, a := range rooms {
		for _, b := range t.ways[a] {
			if slices.Contains(rooms, b) {
				links[a]++
				links[b]++
			}
		}
	}
	slices.SortStableFunc(rooms, func(a, b string) int { return links[a] - links[b] })
	for last := ""; len(rooms) > 0; chain = append(chain, last) {
		i := max(slices.IndexFunc(rooms, func(r string) bool { return slices.Contains(t.ways[last], r) || slices.Contains(t.ways[r], last) }), 0)
		last = rooms[i]
		rooms = slices.Delete(rooms, i, i+1)
	}
	return chain
}

// place puts a room level with the middle of its children. Those that have more ways than one get a free row between them.
func (t *tree) place(name string, depth int) {
	children := t.children[name]
	for i, child := range children {
		if i > 0 && len(t.ways[child])+len(t.ways[children[i-1]]) > 2 {
			t.row++
		}
		t.place(child, depth+1)
	}
	y := t.row
	if len(children) == 0 {
		t.row++
	} else {
		y = t.places[children[(len(children)-1)/2]].Y
	}
	t.places[name] = grid.Cell{X: depth * pitch, Y: y}
}
