package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// This file has how a floor of the Depths differs from any other room, but for its terms.

// A floor gives each thing once. A run's Done holds these, each before a cell, an item or a signal, so that a floor
// which starts afresh pays nothing twice.
const slain, taken, healed, bought, paidFor = "slain ", "taken ", "healed ", "bought ", "paid for "

// musterReach is how near a stair the rest must be for all to go down at once.
const musterReach = 4

func spot(what string, c grid.Cell) string { return fmt.Sprint(what, c.X, ",", c.Y) }

// once notes that p has had something, if it is on a run.
func (r *Room) once(p *Player, what string) {
	if p.run != nil {
		p.character.Done = with(p.character.Done, what, true)
		r.earn(p)
	}
}

func (p *Player) has(what string, c grid.Cell) bool {
	return p.run != nil && p.character.did(spot(what, c))
}

// SoldOut reports whether p has bought all that a floor has of an item.
func (p *Player) SoldOut(item string) bool { return p.character.did(bought + item) }

// keepReceipt notes the signals that p has just paid to set.
func (r *Room) keepReceipt(p *Player, e *wiring.Effects) {
	for _, t := range e.Sets {
		if e.Gold < 0 || len(e.Takes) > 0 {
			r.once(p, paidFor+t.Name)
		}
	}
}

// recall does again, on a floor that has started afresh, what p cannot: it slays the monsters
// that p has seen slain, and sets the signals of what happens only once or has been paid for.
func (r *Room) recall(p *Player) {
	if p.run == nil {
		return
	}
	again := func(once string, sets []wiring.Term) {
		for _, t := range sets {
			if t.Subject == wiring.Signal && !t.Not && (p.character.did(once) || p.character.did(paidFor+t.Name)) {
				r.latch(r.signal(t.Name), true)
			}
		}
	}
	for e := range r.wiring.AllEffects() {
		again(e.Once, e.Sets)
	}
	for _, t := range r.installed {
		again(t.once, t.Sets)
	}
	for _, d := range r.dens {
		if p.has(slain, d.Cell) {
			r.emptyDen(d)
			r.clearDen(d, nil)
		}
	}
}

func (r *Room) updateRuns() {
	for _, p := range r.players {
		if !p.run.Over && !p.Leaving {
			p.run.Elapsed += Tick
		}
	}
	r.muster()
}

// stairUnder returns the kind of the open stair that p stands on, or "".
func (r *Room) stairUnder(p *Player) string {
	if stair := r.portals[p.Cell]; stair != nil && p.State != rules.Dead && !p.Leaving && r.holds(p, stair.When) {
		return stair.Stair
	}
	return ""
}

// muster takes everyone down the stair that one of them stands on, once the rest have come or have had their time.
func (r *Room) muster() {
	i := slices.IndexFunc(r.players, func(p *Player) bool { return r.stairUnder(p) != "" })
	if i < 0 {
		r.descendAt = 0
		return
	}
	leader := r.players[i]
	lagging := slices.ContainsFunc(r.standingFriends(leader), func(p *Player) bool {
		return !p.Away && !p.Cell.Within(leader.Cell, musterReach, musterReach)
	})
	switch wait := r.Rules.Run.Muster; {
	case !lagging || r.descendAt != 0 && r.now >= r.descendAt:
		r.descend(r.stairUnder(leader))
	case r.descendAt == 0:
		r.descendAt = r.now + wait
		r.announce(leader, fmt.Sprintf("Stay on the stair, and all go down in %d s", wait/1000))
		for _, friend := range r.friends(leader) {
			r.announce(friend, fmt.Sprintf("%s is on the stair: all go down in %d s", leader.Name, wait/1000))
		}
	}
}

// descend sends all whose run goes on to the next floor, the fallen too.
func (r *Room) descend(kind string) {
	next := r.ID
	next.Floor.Depth, next.Floor.Kind = min(next.Floor.Depth+1, limits.Depth), kind
	if !slices.Contains(wiring.FloorKinds, kind) {
		next.Floor.Kind = wiring.PlainStair
	}
	for _, p := range r.players {
		switch {
		case p.run.Over || p.Leaving:
			continue
		case p.Downed():
			r.rise(p)
			p.HP = max(rules.Scale(p.MaxHP, r.terms.raised), 1)
		default:
			r.heal(&p.Object, rules.Scale(p.MaxHP, r.Rules.Run.StairPercent))
		}
		r.leaveFloor(p, next)
		if try := &p.home.Depths.Daily; p.run.Counts {
			try.Depth, try.Time = next.Floor.Depth, p.run.Elapsed
		}
		p.fightUntil = 0
		r.send(p, Place{Room: next})
	}
}

// leaveFloor has p's run go on from another, without the keys, the flags and the chests of the last.
func (r *Room) leaveFloor(p *Player, next RoomID) {
	c := &p.character
	p.run.Room, c.Flags, c.Done = next, nil, nil
	c.Items = slices.DeleteFunc(slices.Clone(c.Items), func(s Stack) bool {
		return r.Rules.Items[s.Item] != nil && r.Rules.Items[s.Item].Carried()
	})
}

// floorGoal puts what is marked into words.
func (r *Room) floorGoal(m Mark) string {
	switch at := r.wiring.At(m.Cell); {
	case m.Monster != nil && m.Monster.steadfast():
		return "Slay " + m.Monster.Name
	case m.Monster != nil, at.Kind == wiring.Monster:
		return "Slay those who bar the way"
	case at.Kind == wiring.Chest, at.Kind == wiring.Item:
		return "Find the key"
	case at.Kind == wiring.Lever:
		return "Pull the lever"
	case at.Kind == wiring.Plate:
		return "Step on the plate"
	case at.Kind == wiring.NPC:
		return "Ask " + at.Name
	}
	return "Choose a stair"
}
