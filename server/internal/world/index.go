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
	players, others []Listing
	traps           []*thing
	// awakeUntil is how long the monsters here go about their business.
	awakeUntil rules.Millis
}

// Listing is an object in the index. It repeats what a search needs, because in
// a crowd, fetching each object from memory is most of the cost.
type Listing struct {
	x, y int16
	// Tag is whatever Room.Tag last gave a player.
	Tag    int32
	ID     grid.ID
	Object *Object
}

// Cell returns where the object is.
func (l Listing) Cell() grid.Cell { return grid.Cell{X: int(l.x), Y: int(l.y)} }

func newIndex(g *grid.Grid) index {
	columns, rows := g.Width()>>blockShift+1, g.Height()>>blockShift+1
	return index{columns, rows, make([]block, columns*rows)}
}

func (x *index) at(c grid.Cell) *block {
	return &x.blocks[c.Y>>blockShift*x.columns+c.X>>blockShift]
}

func (x *index) list(o *Object) *[]Listing {
	if o.player != nil {
		return &x.at(o.Cell).players
	}
	return &x.at(o.Cell).others
}

// find returns the list that o is in, and its place there.
func (x *index) find(o *Object) (*[]Listing, int) {
	list := x.list(o)
	return list, slices.IndexFunc(*list, func(l Listing) bool { return l.Object == o })
}

func (x *index) add(o *Object) {
	list := x.list(o)
	*list = append(*list, Listing{x: int16(o.Cell.X), y: int16(o.Cell.Y), ID: o.ID, Object: o})
}

func (x *index) remove(o *Object) {
	list, i := x.find(o)
	*list = slices.Delete(*list, i, i+1)
}

func (x *index) move(o *Object, to grid.Cell) {
	from, i := x.find(o)
	l := (*from)[i]
	o.Cell, l.x, l.y = to, int16(to.X), int16(to.Y)
	if list := x.list(o); list == from {
		(*from)[i] = l
	} else {
		*from, *list = slices.Delete(*from, i, i+1), append(*list, l)
	}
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

func appendWithin(found, list []Listing, c grid.Cell, dx, dy int) []Listing {
	for _, l := range list {
		if c.Within(l.Cell(), dx, dy) {
			found = append(found, l)
		}
	}
	return found
}

// Near appends to found every object within dx columns and dy rows of c.
func (r *Room) Near(found []Listing, c grid.Cell, dx, dy int) []Listing {
	r.index.around(c, dx, dy, func(b *block) {
		found = appendWithin(appendWithin(found, b.players, c, dx, dy), b.others, c, dx, dy)
	})
	return found
}

// PlayersNear is Near for players alone.
func (r *Room) PlayersNear(found []Listing, c grid.Cell, dx, dy int) []Listing {
	r.index.around(c, dx, dy, func(b *block) { found = appendWithin(found, b.players, c, dx, dy) })
	return found
}

// Tag gives a player on the board a number of the owner's choosing, which its Listing then carries.
func (r *Room) Tag(p *Player, tag int32) {
	list, i := r.index.find(&p.Object)
	(*list)[i].Tag = tag
}
