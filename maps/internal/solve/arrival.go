package solve

import (
	"slices"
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

// beside returns the cells on which one may be put who arrives at c. They are the nearest
// that are free, so with a shut door right before a portal, they are on its far side.
func (p *plan) beside(c grid.Cell) (cells []grid.Cell) {
	for distance, sure := 0, false; !sure && distance <= maxAside; distance++ {
		for dx := -distance; dx <= distance; dx++ {
			dy := distance - max(dx, -dx)
			for _, near := range slices.Compact([]grid.Cell{{X: c.X + dx, Y: c.Y - dy}, {X: c.X + dx, Y: c.Y + dy}}) {
				if e := p.At(near); p.standable(near) && e.Kind != wiring.Door {
					cells = append(cells, near)
					sure = sure || distance > 0 && !e.Laden && e.Kind != wiring.Portal && e.Kind != wiring.Crate && e.Kind != wiring.OneOf
				}
			}
		}
	}
	return cells
}
