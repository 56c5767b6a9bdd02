package generate

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// canvas is a map being drawn, from solid rock.
type canvas struct {
	ground *grid.Grid
	// These have an element for each cell. owners holds the room that a cell was dug for, and crowded is set on those and beside them.
	things  []*wiring.Entry
	owners  []*room
	crowded []bool
	// open is set on those that can be walked on or leapt over.
	open []bool

	start    grid.Cell
	dark     bool
	talks    []talk
	triggers []wiring.Trigger
}

type talk struct {
	name string
	wiring.Talk
}

func rock(width, height int) *grid.Grid {
	g := grid.New(width, height)
	whole(g).fill(g, grid.Wall)
	return g
}

func newCanvas(width, height int) *canvas {
	n := width * height
	return &canvas{ground: rock(width, height), things: make([]*wiring.Entry, n), owners: make([]*room, n), crowded: make([]bool, n), open: make([]bool, n)}
}

func (v *canvas) index(c grid.Cell) int { return c.Y*v.ground.Width() + c.X }

// inside reports whether a cell is on the map, and not on its edge.
func (v *canvas) inside(c grid.Cell) bool {
	return c.X > 0 && c.Y > 0 && c.X < v.ground.Width()-1 && c.Y < v.ground.Height()-1
}

// spare reports whether a cell can be dug without breaking into anything.
func (v *canvas) spare(c grid.Cell) bool { return v.inside(c) && !v.crowded[v.index(c)] }

// canDig reports whether an area is rock, and touches no rooms but a and b.
func (v *canvas) canDig(where area, a, b *room) bool {
	return where.all(func(c grid.Cell) bool { return v.inside(c) && v.owners[v.index(c)] == nil }) &&
		where.grow(1).all(func(c grid.Cell) bool { return slices.Contains([]*room{nil, a, b}, v.owners[v.index(c)]) })
}

func (v *canvas) claim(c grid.Cell, t grid.Terrain, owner *room) {
	v.ground.Set(c, t)
	v.owners[v.index(c)], v.open[v.index(c)] = owner, t.Crossable()
	for near := range around(c, 1).cells() {
		v.crowded[v.index(near)] = true
	}
}

// tunnels owns the cells of every passage.
var tunnels = new(room)

func (v *canvas) dig(a area) {
	for c := range a.cells() {
		v.claim(c, grid.Floor, tunnels)
	}
}

// free reports whether something can be put on a cell.
func (v *canvas) free(c grid.Cell) bool { return v.ground.Walkable(c) && v.things[v.index(c)] == nil }

func (v *canvas) put(c grid.Cell, e *wiring.Entry) { v.things[v.index(c)] = e }

// unreached is the distance to a cell that nothing leads to.
const unreached = -1

// distances returns, for each cell, the fewest steps to it from any of some. It goes through doors and over water.
func (v *canvas) distances(from ...grid.Cell) []int {
	steps := slices.Repeat([]int{unreached}, len(v.things))
	queue, width := make([]int, 0, len(steps)/2), v.ground.Width()
	for _, c := range from {
		steps[v.index(c)], queue = 0, append(queue, v.index(c))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range [...]int{queue[0] - width, queue[0] - 1, queue[0] + 1, queue[0] + width} {
			if v.open[next] && steps[next] == unreached {
				steps[next], queue = steps[queue[0]]+1, append(queue, next)
			}
		}
	}
	return steps
}
