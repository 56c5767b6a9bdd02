package importers

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
)

// The squares of a puzzle.
const (
	Wall         = '#'
	Floor        = ' '
	Goal         = '.'
	Box          = '$'
	BoxOnGoal    = '*'
	Pusher       = '@'
	PusherOnGoal = '+'
	// Outside is floor that the pusher can never come to.
	Outside = '-'
)

// Puzzle is a level of Sokoban, with one pusher and as many boxes as goals.
type Puzzle struct {
	// Title is as the file has it, and may be empty.
	Title string
	Rows  [][]byte
	// line is where it starts, and name is its title even if that is only a number.
	line int
	name string
}

func (p *Puzzle) count(squares ...byte) (n int) {
	for _, row := range p.Rows {
		for _, square := range squares {
			n += bytes.Count(row, []byte{square})
		}
	}
	return n
}

// settle makes scenery of all that the pusher cannot come to, and checks what is left.
func (p *Puzzle) settle() error {
	if pushers := p.count(Pusher, PusherOnGoal); pushers != 1 {
		return fmt.Errorf("has %d players, and needs one", pushers)
	}
	g, start := p.floor()
	inside := reach.NewSet(g)
	for range reach.Flood(start, g.Walkable, inside) {
		continue // the flood fills in the set
	}
	for y, row := range p.Rows {
		for x, square := range row {
			switch {
			case inside.Has(grid.Cell{X: x, Y: y}):
			case square == Floor || square == Goal:
				row[x] = Outside
			default:
				row[x] = Wall
			}
		}
		if p.Rows[y] = bytes.TrimRight(row, string(Outside)); len(p.Rows[y]) == 0 {
			p.Rows[y] = []byte{Outside}
		}
	}
	switch boxes, goals := p.count(Box, BoxOnGoal), p.count(Goal, BoxOnGoal, PusherOnGoal); {
	case boxes != goals || boxes == 0:
		return fmt.Errorf("has %d boxes and %d goals within its walls, and needs as many of each", boxes, goals)
	case boxes > maxBoxes:
		return fmt.Errorf("has over %d boxes", maxBoxes)
	}
	return nil
}

// floor returns all that is not wall, and where the pusher is.
func (p *Puzzle) floor() (g *grid.Grid, pusher grid.Cell) {
	g = grid.New(len(slices.MaxFunc(p.Rows, func(a, b []byte) int { return len(a) - len(b) })), len(p.Rows))
	for y, row := range p.Rows {
		for x, square := range row {
			if square != Wall {
				g.Set(grid.Cell{X: x, Y: y}, grid.Floor)
			}
			if square == Pusher || square == PusherOnGoal {
				pusher = grid.Cell{X: x, Y: y}
			}
		}
	}
	return g, pusher
}
