package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// blockShift makes blocks of 16 by 16 cells, so that a viewport overlaps about a dozen.
const blockShift = 4

// index finds the objects near a cell without looking at all of them.
type index struct {
	columns, rows int
	blocks        []block
}

type block struct {
	// Players are kept apart, as monsters and viewers look for them alone.
	players, others []*Object
	// awakeUntil is how long the monsters here go about their business.
	awakeUntil rules.Millis
}

func newIndex(g *grid.Grid) index {
	columns, rows := g.Width()>>blockShift+1, g.Height()>>blockShift+1
	return index{columns, rows, make([]block, columns*rows)}
}

func (x *index) at(c grid.Cell) *block {
	return &x.blocks[c.Y>>blockShift*x.columns+c.X>>blockShift]
}

func (x *index) list(o *Object) *[]*Object {
	if o.player != nil {
		return &x.at(o.Cell).players
	}
	return &x.at(o.Cell).others
}

func (x *index) add(o *Object) {
	list := x.list(o)
	*list = append(*list, o)
}

func (x *index) remove(o *Object) {
	list := x.list(o)
	i := slices.Index(*list, o)
	*list = slices.Delete(*list, i, i+1)
}

func (x *index) move(o *Object, to grid.Cell) {
	if x.at(o.Cell) == x.at(to) {
		o.Cell = to
		return
	}
	x.remove(o)
	o.Cell = to
	x.add(o)
}

// around calls visit for each block with a cell within dx and dy of c.
func (x *index) around(c grid.Cell, dx, dy int, visit func(*block)) {
	left, right := max(c.X-dx, 0)>>blockShift, min((c.X+dx)>>blockShift, x.columns-1)
	for row := max(c.Y-dy, 0) >> blockShift; row <= min((c.Y+dy)>>blockShift, x.rows-1); row++ {
		for column := left; column <= right; column++ {
			visit(&x.blocks[row*x.columns+column])
		}
	}
}

func appendWithin(found, list []*Object, c grid.Cell, dx, dy int) []*Object {
	for _, o := range list {
		if c.Within(o.Cell, dx, dy) {
			found = append(found, o)
		}
	}
	return found
}

// Near appends to found every object within dx columns and dy rows of c.
func (w *World) Near(found []*Object, c grid.Cell, dx, dy int) []*Object {
	w.index.around(c, dx, dy, func(b *block) {
		found = appendWithin(appendWithin(found, b.players, c, dx, dy), b.others, c, dx, dy)
	})
	return found
}

// PlayersNear is Near for players alone.
func (w *World) PlayersNear(found []*Object, c grid.Cell, dx, dy int) []*Object {
	w.index.around(c, dx, dy, func(b *block) { found = appendWithin(found, b.players, c, dx, dy) })
	return found
}
