package e2e

import (
	"slices"

	"github.com/cango/cango/grid"
)

// teleportCells is the range that quickRules gives.
const teleportCells = 12

// chart is a room as a script knows it.
type chart struct {
	// rows are as the map command gives them.
	rows  []string
	exits map[grid.Cell]bool
	// Cells are taken by a creature or a thing, shut by a door that may open, or walled by one that has not.
	taken, shut, walled map[grid.Cell]bool
	// forbidden holds the commands that the room seems to forbid.
	forbidden map[string]bool
}

func (c *chart) at(cell grid.Cell) byte {
	if cell.Y < 0 || cell.Y >= len(c.rows) || cell.X < 0 || cell.X >= len(c.rows[0]) || c.walled[cell] {
		return '#'
	}
	return c.rows[cell.Y][cell.X]
}

func (c *chart) crossable(cell grid.Cell) bool { return c.at(cell) != '#' && !c.shut[cell] }

func (c *chart) free(cell grid.Cell) bool {
	return c.at(cell) == '.' && !c.taken[cell] && !c.shut[cell]
}

// stance is where a player stands, and which way they face.
type stance struct {
	cell   grid.Cell
	facing grid.Dir
}

// leg is a command, and the stance that it leads to.
type leg struct {
	verb string
	to   stance
}

// legs returns what can be done from a stance on the way to a goal, which may be walked into whatever is there.
func (c *chart) legs(from stance, goal grid.Cell) (legs []leg) {
	for _, d := range grid.Dirs() {
		if next := from.cell.Step(d, 1); next == goal || c.at(next) == '.' && !c.taken[next] {
			legs = append(legs, leg{"move", stance{next, d}})
		}
		legs = append(legs, leg{"turn", stance{from.cell, d}})
	}
	ahead := func(n int) grid.Cell { return from.cell.Step(from.facing, n) }
	if !c.forbidden["jump"] && c.at(ahead(1)) == '~' && c.free(ahead(2)) {
		legs = append(legs, leg{"jump", stance{ahead(2), from.facing}})
	}
	landing := from
	for n := 1; !c.forbidden["teleport"] && n <= teleportCells && c.crossable(ahead(n)); n++ {
		if c.free(ahead(n)) {
			landing.cell = ahead(n)
		}
	}
	return append(legs, leg{"teleport", landing})
}

// route returns the fewest commands that lead to a goal, or nil.
func (c *chart) route(from stance, goal grid.Cell) (route []leg) {
	type visit struct {
		leg
		before int
	}
	width := len(c.rows[0])
	seen := make([][1 + 4]bool, len(c.rows)*width)
	for visits, i := []visit{{leg{to: from}, -1}}, 0; i < len(visits); i++ {
		if visits[i].to.cell == goal {
			for ; i > 0; i = visits[i].before {
				route = append(route, visits[i].leg)
			}
			slices.Reverse(route)
			return route
		}
		for _, l := range c.legs(visits[i].to, goal) {
			met := &seen[l.to.cell.Y*width+l.to.cell.X][l.to.facing]
			if !*met && (l.to.cell == goal || !c.exits[l.to.cell]) {
				*met, visits = true, append(visits, visit{l, i})
			}
		}
	}
	return nil
}
