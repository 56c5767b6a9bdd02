package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/wiring"
)

// escape is a search for a player's way out of a room, through the doors that are open or that it can get open.
type escape struct {
	*Room
	player *Player
	// reset is a group whose signals are taken to be off, or nil.
	reset *group
	// workable holds the signals whose sources it can get to.
	workable map[string]bool
	search   *reach.Search
}

// shutIn reports whether doors and shut portals leave p no way out, if reset, which may be nil, were reset.
func (r *Room) shutIn(p *Player, reset *group) bool {
	if !r.gated {
		return false
	}
	e := &escape{Room: r, player: p, reset: reset, workable: map[string]bool{}}
	for known := -1; known < len(e.workable); {
		known = len(e.workable)
		e.spread()
		if e.lookRound() {
			return false
		}
	}
	return true
}

func (e *escape) can(c wiring.Condition) bool {
	_, unmet := c.Unmet(func(t wiring.Term) bool {
		if t.Subject == wiring.Signal && e.workable[t.Name] {
			return !t.Not
		}
		return e.is(e.player, t) && (t.Subject != wiring.Signal || e.signal(t.Name).group != e.reset)
	})
	return !unmet
}

func (e *escape) spread() {
	e.search = reach.NewSearch(e.Map.Grid, e.wiring, e.Rules.Player.TeleportCells)
	for _, t := range e.placed {
		if t.Kind == wiring.Door && !e.can(t.Needs()) {
			e.search.Board.Cover(t.Cell, grid.Wall)
		} else if t.Kind == wiring.Terrain {
			e.search.Board.Cover(t.Cell, e.board.At(t.Cell))
		}
	}
	e.search.Spread(e.player.Cell)
}

// lookRound notes what can be worked from where the search has got to, and reports whether there is a way out there.
func (e *escape) lookRound() (out bool) {
	// The start is a way out only where there is no other.
	out = e.search.Reached.Has(e.Map.Start) && (len(e.portals) == 0 || e.Map == e.Maps.First() || e.ID.IsFloor())
	work := func(effects *wiring.Effects) bool {
		for _, t := range effects.Sets {
			if t.Subject == wiring.Signal {
				e.workable[t.Name] = true
			}
		}
		out = out || effects.Portal != "" && e.Maps.Map(effects.Portal) != nil
		return true
	}
	crates := slices.ContainsFunc(e.crates, func(crate *thing) bool { return e.search.Reached.Has(crate.home) })
	for _, t := range e.placed {
		near := e.search.Reached.Has(t.Cell) || t.Kind.Fixed() && e.search.Touches(t.Cell)
		spent := t.Kind == wiring.Chest && e.player.character.did(e.things[t.Cell].once)
		if !near || spent || !e.can(t.When) || t.Kind == wiring.Plate && !t.Stays && !crates {
			continue
		}
		if t.Signal != "" {
			e.workable[t.Signal] = true
		}
		out = out || t.Stair != ""
		work(&t.Effects)
		e.wiring.Choices(t.Talk, func(c *wiring.Choice) bool { return e.can(c.When) && work(&c.Effects) })
	}
	for _, t := range e.wiring.Triggers {
		if e.can(t.When) && !e.player.character.did(t.Once) {
			work(&t.Effects)
		}
	}
	return out
}
