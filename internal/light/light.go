// Package light says what can be seen in a dark room. The server sends by it, and the client draws by it.
package light

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
)

// How many cells each source lights. A player's own shows a blow coming from as far as most are aimed.
const lantern, torch, lava = 5, 4, 1

// Map is the cells of a grid that its torches and its lava light. It is only read once made.
type Map struct{ lit reach.Set }

// New works out the light of a grid. Light takes no notice of doors.
func New(g *grid.Grid) *Map {
	m := &Map{reach.NewSet(g)}
	for y := range g.Height() {
		for x := range g.Width() {
			switch source := (grid.Cell{X: x, Y: y}); g.At(source) {
			case grid.Torch:
				m.shine(g, source, torch)
			case grid.Lava:
				m.shine(g, source, lava)
			}
		}
	}
	return m
}

func (m *Map) shine(g *grid.Grid, source grid.Cell, radius int) {
	for y := source.Y - radius; y <= source.Y+radius; y++ {
		for x := source.X - radius; x <= source.X+radius; x++ {
			c := grid.Cell{X: x, Y: y}
			if !g.At(c).Crossable() || m.lit.Has(c) || !rules.InDisc(source, c, radius) {
				continue
			}
			// A torch is set in a wall, and shines from the cell in front of it.
			for _, d := range grid.Dirs() {
				if front := source.Step(d, 1); c == source || g.At(front).Crossable() && g.InSight(front, c) {
					m.lit.Add(c)
					break
				}
			}
		}
	}
}

// Shows reports whether a player on eye sees c: it is in sight, and lit by their lantern or by the room.
func (m *Map) Shows(b *grid.Board, eye, c grid.Cell) bool {
	if b.At(c).Crossable() {
		return m.ShowsGround(b, eye, c)
	}
	// A line to a wall grazes the walls beside it, so a wall is seen with the ground at its foot.
	for y := c.Y - 1; y <= c.Y+1; y++ {
		for x := c.X - 1; x <= c.X+1; x++ {
			if m.ShowsGround(b, eye, grid.Cell{X: x, Y: y}) {
				return true
			}
		}
	}
	return false
}

// ShowsGround is Shows, but false for whatever blocks sight.
func (m *Map) ShowsGround(b *grid.Board, eye, c grid.Cell) bool {
	return b.At(c).Crossable() && (rules.InDisc(eye, c, lantern) || b.Contains(c) && m.lit.Has(c)) && b.InSight(eye, c)
}
