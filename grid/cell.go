// Package grid is the board that cango is played on: cells, terrain, who
// stands where, and shortest paths. It knows nothing of time or of the network.
package grid

import "strconv"

// Cell is a place on a map. X is the column and Y the row, from 0 at the top left.
type Cell struct{ X, Y int }

// Step returns the cell n steps from c in direction d.
func (c Cell) Step(d Dir, n int) Cell {
	switch d {
	case Up:
		c.Y -= n
	case Down:
		c.Y += n
	case Left:
		c.X -= n
	case Right:
		c.X += n
	}
	return c
}

// Distance returns the number of steps from c to o when nothing is in the way.
func (c Cell) Distance(o Cell) int { return abs(c.X-o.X) + abs(c.Y-o.Y) }

// Within reports whether o is at most dx columns and dy rows from c.
func (c Cell) Within(o Cell, dx, dy int) bool { return abs(c.X-o.X) <= dx && abs(c.Y-o.Y) <= dy }

// Toward returns the direction that leads most directly to o, or None if o is c.
func (c Cell) Toward(o Cell) Dir {
	dx, dy := o.X-c.X, o.Y-c.Y
	switch {
	case c == o:
		return None
	case abs(dx) >= abs(dy) && dx > 0:
		return Right
	case abs(dx) >= abs(dy):
		return Left
	case dy > 0:
		return Down
	}
	return Up
}

// String returns the cell as "X,Y".
func (c Cell) String() string { return strconv.Itoa(c.X) + "," + strconv.Itoa(c.Y) }

// Dir is a direction. Its values are those of MoveDir in the protocol.
type Dir uint8

// The directions.
const (
	None Dir = iota
	Up
	Down
	Left
	Right
)

// Dirs returns the four directions, in the order that breaks ties.
func Dirs() [4]Dir { return [4]Dir{Up, Down, Left, Right} }

// String returns "up", "down", "left", "right" or "none".
func (d Dir) String() string {
	if d > Right {
		d = None
	}
	return [...]string{"none", "up", "down", "left", "right"}[d]
}

func abs(n int) int { return max(n, -n) }
