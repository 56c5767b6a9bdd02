package sim

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
)

// fightSearch is the most strides that a hero takes to get at a foe, or out of a blow.
const fightSearch = 20

// threatens reports whether o is a monster that cannot be walked past.
func (h *hero) threatens(o *client.Object) bool {
	if !h.Foe(o) || o.Template == rules.Rat {
		return false
	}
	here := h.Me.Body.Cell
	return (len(o.Danger) > 0 || o.HP < o.MaxHP || here.Distance(o.Cell) <= guardRange) && h.Board().InSight(here, o.Cell)
}

// danger returns the cells of the wind-ups that the hero has had time to notice.
func (h *hero) danger() (cells []grid.Cell) {
	s := h.sim
	for _, o := range h.Objects() {
		if len(o.Danger) == 0 || h.reckless {
			continue
		}
		w := h.warnings[o.ID]
		if w.lands < h.now() && h.now() < o.LandsAt {
			w = warning{o.LandsAt, h.now() + s.between(quickestReaction, slowestReaction)}
			if s.oneIn(lapseEvery) {
				w.noticed = o.LandsAt
			}
			h.warnings[o.ID] = w
		}
		if h.now() >= w.noticed {
			cells = append(cells, o.Danger...)
		}
	}
	return cells
}

// dodge steps toward safety, and reports whether it had to.
func (h *hero) dodge(q *rules.Quest, danger []grid.Cell) bool {
	safe := func(c grid.Cell) bool { return !slices.Contains(danger, c) }
	return q.Do != "potion" && h.advance(h.findWay(fightSearch, nil, safe))
}

// drink has a potion if one is needed or asked for, and reports whether it did.
func (h *hero) drink(q *rules.Quest) bool {
	hp, full := h.Me.HP, int(h.Me.Sheet.GetMaxHp())
	thirsty := 100*hp < thirstPercent*full || q.Do == "potion" && hp < full
	if !thirsty || h.reckless || h.sim.now < h.soberAt || h.carried() == 0 {
		return false
	}
	h.Do(rules.Intent{Action: rules.Use}, h.now())
	h.potions++
	h.soberAt = h.sim.now + h.sim.atlas.Rules.Player.PotionCooldown + thinkPause
	return true
}

// fight strikes at a foe, or gets to where it can.
func (h *hero) fight(foe *client.Object, danger []grid.Cell) {
	if q := h.readGoal(); q.Do == "potion" && h.Me.Body.Cell.Distance(foe.Cell) <= guardRange && h.carried() > 0 {
		return // the goal is to be hit
	}
	class, here := h.sim.atlas.Rules.Classes[h.saved.Class], h.Me.Body.Cell
	hits := func(attack *rules.AttackKind, from grid.Cell) bool {
		at := foe.Nearest(from)
		inLine := from.X == at.X || from.Y == at.Y || attack.Shape == rules.Ring
		return inLine && from.Distance(at) <= attack.Reach && h.Board().InSight(from, at)
	}
	switch {
	case hits(&class.Skill, here) && h.try(rules.Skill, here.Toward(foe.Nearest(here))):
	case hits(&class.Attack, here):
		h.try(rules.Attack, here.Toward(foe.Nearest(here)))
	default:
		h.advance(h.findWay(fightSearch, danger, func(c grid.Cell) bool { return hits(&class.Attack, c) }))
	}
}
