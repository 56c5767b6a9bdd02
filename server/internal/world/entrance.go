package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

// Entrances returns the cells by which players come into a map and leave it: its
// start, its stairs, its portals that lead somewhere, and the glyphs that the world's portals lead to.
func Entrances(m *maps.Map, all *maps.World) []grid.Cell {
	cells := []grid.Cell{m.Start}
	for _, p := range m.Portals {
		if all.Map(p.To) != nil {
			cells = append(cells, p.Cell)
		}
	}
	for _, t := range wiring.Of(m).Things {
		if t.Stair != "" {
			cells = append(cells, t.Cell)
		}
	}
	for _, other := range all.Maps() {
		for e := range wiring.Of(other).AllEffects() {
			if c, drawn := m.Find(e.At); drawn && e.Portal == m.Name {
				cells = append(cells, c)
			}
		}
	}
	slices.SortFunc(cells, wiring.ReadingOrder)
	return slices.Compact(cells)
}

// FreeCells returns the cells that are joined to a map's entrances, by steps, jumps
// and teleports, with every door open. A player on any other is shut in.
func FreeCells(m *maps.Map, entrances []grid.Cell, teleportCells int) reach.Set {
	search := reach.NewSearch(m.Grid, wiring.Of(m), teleportCells)
	for _, entrance := range entrances {
		for _, c := range append(search.Beside(entrance), entrance) {
			if search.Open(c) {
				search.Spread(c)
			}
		}
	}
	return search.Reached
}
