package grid

// ID names an object on a board. No object has the ID 0.
type ID uint64

// Board is a grid with creatures on it, at most one to a cell. Its memory grows
// with the creatures, not the cells. It is not safe for concurrent use.
type Board struct {
	*Grid
	occupants map[int32]ID
}

// NewBoard returns an empty board over g.
func NewBoard(g *Grid) *Board { return &Board{Grid: g, occupants: map[int32]ID{}} }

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
