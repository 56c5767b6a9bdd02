package grid

// ID names an object on a board. No object has the ID 0.
type ID uint64

// Board is a grid with creatures on it, at most one to a cell. Its memory grows
// with the creatures, not the cells. It is not safe for concurrent use.
type Board struct {
	*Grid
	occupants map[int32]ID
	// covers lie over the grid, which is shared and so is never written to.
	covers map[int32]Terrain
}

// NewBoard returns an empty board over g.
func NewBoard(g *Grid) *Board { return &Board{Grid: g, occupants: map[int32]ID{}} }

// Cover makes c count as another terrain on this board, as a shut door counts as a wall. Void takes the cover off.
func (b *Board) Cover(c Cell, t Terrain) {
	switch {
	case !b.Contains(c):
	case t == Void:
		delete(b.covers, b.index(c))
	case b.covers == nil:
		b.covers = map[int32]Terrain{b.index(c): t}
	default:
		b.covers[b.index(c)] = t
	}
}

// At is [Grid.At], with the covers.
func (b Board) At(c Cell) Terrain {
	if len(b.covers) > 0 && b.Contains(c) {
		if t, covered := b.covers[b.index(c)]; covered {
			return t
		}
	}
	return b.Grid.At(c)
}

// Walkable is [Grid.Walkable], with the covers.
func (b Board) Walkable(c Cell) bool { return b.At(c).Walkable() }

// InSight is [Grid.InSight], with the covers.
func (b Board) InSight(from, to Cell) bool {
	if from.Y > to.Y || from.Y == to.Y && from.X > to.X {
		from, to = to, from
	}
	dx, dy := abs(to.X-from.X), to.Y-from.Y
	sideways := from.Toward(Cell{to.X, from.Y})
	// Stepping along one axis at a time keeps the line from slipping between
	// two walls that touch at a corner.
	for c, x, y := from, 0, 0; c != to; {
		if (2*x+1)*dy < (2*y+1)*dx {
			c, x = c.Step(sideways, 1), x+1
		} else {
			c, y = c.Step(Down, 1), y+1
		}
		if c != to && !b.At(c).Crossable() {
			return false
		}
	}
	return true
}

// Occupant returns the creature that stands on c, or 0.
func (b *Board) Occupant(c Cell) ID {
	if !b.Contains(c) {
		return 0
	}
	return b.occupants[b.index(c)]
}

// CanGo reports whether c is on the map, walkable and free of creatures.
func (b *Board) CanGo(c Cell) bool { return b.Walkable(c) && b.occupants[b.index(c)] == 0 }

// Place puts a creature that is not on the board onto c, if it can go there.
func (b *Board) Place(id ID, c Cell) bool {
	if !b.CanGo(c) {
		return false
	}
	b.occupants[b.index(c)] = id
	return true
}

// Remove takes the creature off c, if it stands there.
func (b *Board) Remove(id ID, c Cell) {
	if id != 0 && b.Occupant(c) == id {
		delete(b.occupants, b.index(c))
	}
}

// ApplyMove moves the creature on from to the cell to. It changes nothing and
// returns false if from is empty or the creature cannot go there.
func (b *Board) ApplyMove(from, to Cell) bool {
	id := b.Occupant(from)
	if id == 0 || !b.Place(id, to) {
		return false
	}
	b.Remove(id, from)
	return true
}
