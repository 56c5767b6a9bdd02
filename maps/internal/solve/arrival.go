package solve

import (
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// maxAside is how far from its glyph an arrival is looked for. Only a glyph deep in the rock needs more.
const maxAside = 8

// arrivals returns the nodes on which those may find themselves who come in beside a glyph, or at the start.
func (p *plan) arrivals(glyph string) []int {
	r, _ := utf8.DecodeRuneInString(glyph)
	if c, drawn := p.Glyphs[r]; drawn && glyph != "" {
		if found := p.ground.nodes(p.beside(c)...); len(found) > 0 {
			return found
		}
	}
	if !p.Scatter {
		return p.ground.nodes(p.Start)
	}
	var zones []int
	for n, door := range p.ground.doors {
		if door == nil {
			zones = append(zones, n)
		}
	}
	return zones
}

// beside returns the cells on which one may be put who arrives at c. They are the nearest that
// are free, on foot or else through the walls. So with a shut door right before a portal, they are on its far side.
func (p *plan) beside(c grid.Cell) []grid.Cell {
	onFoot := func(c grid.Cell) bool { return p.Grid.Walkable(c) && p.At(c).Kind != wiring.Door }
	return append(p.nearest(c, onFoot), p.nearest(c, p.Grid.Contains)...)
}

// nearest returns the cells that may be free, as far from c as one that is sure to be.
func (p *plan) nearest(c grid.Cell, passable func(grid.Cell) bool) (cells []grid.Cell) {
	seen, ring := map[grid.Cell]bool{c: true}, []grid.Cell{c}
	for distance, sure := 0, false; !sure && distance <= maxAside; distance++ {
		var next []grid.Cell
		for _, at := range ring {
			if e := p.At(at); p.standable(at) && e.Kind != wiring.Door {
				cells = append(cells, at)
				sure = sure || at != c && !e.Laden && e.Kind != wiring.Portal && e.Kind != wiring.Crate && e.Kind != wiring.OneOf
			}
			for _, near := range around(at) {
				if !seen[near] && passable(near) {
					seen[near], next = true, append(next, near)
				}
			}
		}
		ring = next
	}
	return cells
}
