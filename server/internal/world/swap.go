package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

const (
	// shovePause lets a player be moved twice at once, and after that only so often.
	shovePause = 4000
	// maxShove is how many cells others can move a player from where they stopped.
	maxShove = 6
)

// swap has p trade places with the player on the cell ahead, and reports whether it could.
func (r *Room) swap(p *Player, ahead grid.Cell) bool {
	o := r.creatureAt(ahead)
	if o == nil || o.player == nil || r.Map.PvP && !o.player.building {
		return false
	}
	other, here := o.player, p.Cell
	if objection := r.objection(other, p); objection != "" {
		r.narrate(p, other.Name+objection)
		return false
	}
	r.vacate(o)
	r.move(&p.Object, ahead)
	r.move(o, here)
	other.Body.Cell, other.shovedAt = here, [...]rules.Millis{other.shovedAt[1], r.now + shovePause}
	other.dodge()
	r.narrate(other, p.Name+" squeezes past.")
	return true
}

// objection says why p will not be moved to the cell of another, or returns "".
func (r *Room) objection(p, by *Player) string {
	to := by.Cell
	switch t := r.things[to]; {
	case p.Leaving, r.portals[to] != nil, t != nil && t.Kind == wiring.Trap, r.underBlow(to), slices.ContainsFunc(r.hazards, func(h *hazard) bool { return h.Cell == to && r.harmful(&h.Object) }):
		return " will not stand where you are."
	case p.allied(by) && !p.building:
		return ""
	case p.Fighting(r.now) && !p.Dead(), r.lures(p, to):
		return " will not be moved into danger."
	case r.now < p.shovedAt[0] && !p.building, to.Distance(p.ownCell) > maxShove:
		return " has been pushed about enough for now."
	}
	return ""
}

// underBlow reports whether one is about to land on c, or a shot is on its way there.
func (r *Room) underBlow(c grid.Cell) bool {
	return slices.ContainsFunc(r.monsters, func(m *monster) bool { return m.Windup != nil && slices.Contains(m.Windup.Cells, c) }) ||
		slices.ContainsFunc(r.shots, func(s *shot) bool {
			return s.blow.by.player == nil && slices.Contains(rules.Line(r.board, s.Cell, s.Facing, s.left), c)
		})
}

// lures reports whether moving p to a cell would bring it nearer to a monster that would then be a threat.
func (r *Room) lures(p *Player, to grid.Cell) bool {
	return slices.ContainsFunc(r.monsters, func(m *monster) bool {
		at, sight := m.nearest(to), m.den.kind.Sight
		if m.mood == chasing {
			sight = max(sight, 2)
		}
		return m.State != rules.Dead && sight > 0 && at.Within(to, sight, sight) && at.Distance(to) < at.Distance(p.Cell) && r.board.InSight(at, to)
	})
}

// SwapAhead is a step that trades places, for a client that cannot ask for one.
func (r *Room) SwapAhead(p *Player, now rules.Millis) {
	r.now = now
	from, ahead := p.Cell, p.Cell.Step(p.Facing, 1)
	switch o := r.creatureAt(ahead); {
	case p.State == rules.Dead, o == nil || o.player == nil:
		r.reply(p, "Face a player first.")
	case r.Map.PvP && !o.player.building:
		r.reply(p, "Nobody makes way here.")
	case r.swap(p, ahead):
		p.Body.Cell, p.ownCell = ahead, ahead
		r.arrive(p, from)
		r.settle()
	}
}
