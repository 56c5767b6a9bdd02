package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// Entrances returns the cells by which players come into a map and leave it: its
// start, its portals that lead somewhere, and the glyphs that the world's portals lead to.
func Entrances(m *maps.Map, all *maps.World) []grid.Cell {
	cells := []grid.Cell{m.Start}
	for _, p := range m.Portals {
		if all.Map(p.To) != nil {
			cells = append(cells, p.Cell)
		}
	}
	for _, other := range all.Maps() {
		for _, p := range other.Portals {
			if p.To != m.Name {
				continue
			}
			if c, drawn := m.Find(p.At); drawn {
				cells = append(cells, c)
			}
		}
	}
	return slices.Compact(cells)
}

// FreeCells returns the cells that are joined to a map's entrances, by steps, jumps
// and teleports. A player on any other is shut in.
func FreeCells(m *maps.Map, entrances []grid.Cell, teleportCells int) reach.Set {
	search := reach.NewSearch(m.Grid, teleportCells)
	for _, npc := range m.NPCs {
		search.NPCs.Add(npc.Cell)
	}
	for _, p := range m.Portals {
		search.Portals.Add(p.Cell)
	}
	for _, entrance := range entrances {
		for _, c := range append(search.Beside(entrance), entrance) {
			if search.Open(c) {
				search.Spread(c)
			}
		}
	}
	return search.Reached
}

// Unstick has p leave for the start, or tells it why not.
func (r *Room) Unstick(p *Player, now rules.Millis) {
	switch {
	case p.State == rules.Dead:
		r.tell(p, "The dead are not stuck, only waiting.")
	case p.Fighting(now) || r.hunted(p):
		r.tell(p, "You are in a fight. /stuck works once it has been over for a few seconds.")
	default:
		r.SendToStart(p)
	}
}

// hunted reports whether a monster is after p, and has a way to strike.
func (r *Room) hunted(p *Player) bool {
	return slices.ContainsFunc(r.monsters, func(m *monster) bool {
		return m.mood == chasing && m.target == p && m.State != rules.Dead && (!m.cutOff || m.Windup != nil)
	})
}
