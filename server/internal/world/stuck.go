package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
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

// Unstick starts a private room afresh, or else has p leave for its camp, or tells it why not.
func (r *Room) Unstick(p *Player, now rules.Millis) {
	r.now = now
	switch {
	case p.State == rules.Dead:
		r.tell(p, "The dead are not stuck, only waiting.")
	case p.Fighting(now) || r.hunted(p):
		r.tell(p, "You are in a fight. /stuck works once it has been over for a few seconds.")
	case r.ID.Owner != 0 && !p.restarted:
		r.restart(p)
	case r.ID.Owner != 0 && r.refuge(p).Room == r.ID: // a camp in here is no way out
		r.SendToStart(p)
	default:
		r.sendToRefuge(p)
	}
}

// restart puts a private room, and p in it, back as they were when p came in.
func (r *Room) restart(p *Player) {
	r.Leave(p)
	r.resetAll()
	p.Cell, p.restarted = r.arrival(Place{Beside: p.enteredBy}, p.Facing), true
	p.Warps++
	p.narrated = ""
	if err := r.seat(p); err != nil {
		panic(err) // it has just left a cell
	}
	r.narrate(p, "All is as you found it. To leave instead, use /stuck again before you move.")
	r.settle()
}

// rescue sends p to its camp if doors have shut it in since it was last here.
func (r *Room) rescue(p *Player) {
	if r.shutIn(p, nil) {
		r.sendToRefuge(p)
	}
}

// hunted reports whether a monster is after p, and has a way to strike.
func (r *Room) hunted(p *Player) bool {
	return slices.ContainsFunc(r.monsters, func(m *monster) bool {
		return m.mood == chasing && m.target == p && m.State != rules.Dead && (!m.cutOff || m.Windup != nil)
	})
}
