package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// corpseTime is long enough to see a monster fall, and too short to be in the way.
const corpseTime = 300

// maxGroup is how many helpers count toward a group's bonus.
const maxGroup = 5

type mood uint8

const (
	calm mood = iota
	chasing
	returning
)

type monster struct {
	Object
	den  *den
	mood mood
	// actAt is when it may next step or strike.
	actAt rules.Millis

	// route is what is left of its way to goal, and waypoint the patrol point it heads for.
	route    []grid.Cell
	goal     grid.Cell
	waypoint int

	target *Player
	// cutOff is set while it has found no way to its target.
	cutOff bool
	// anchor is where the chase began, and patienceUntil when it will give up.
	anchor        grid.Cell
	patienceUntil rules.Millis
	// readyAt holds the end of each attack's cooldown.
	readyAt []rules.Millis
	// attackers share in the kill.
	attackers []*Player
}

func (r *Room) updateMonsters() {
	r.monsters = slices.DeleteFunc(r.monsters, func(m *monster) bool {
		if m.State != rules.Dead {
			r.updateMonster(m)
			return false
		}
		if r.now < m.actAt {
			return false
		}
		r.remove(&m.Object)
		m.den.monster = nil
		if !m.den.slain {
			r.refillAfter(m.den, m.den.kind.Respawn)
		}
		return true
	})
	r.refillDens()
}

func (r *Room) updateMonster(m *monster) {
	r.rest(&m.Object)
	if m.mood == calm {
		if r.index.at(m.Cell).awakeUntil <= r.now {
			return // far from everyone, it sleeps
		}
		r.notice(m, r.board.InSight)
	}
	switch {
	case r.now < m.actAt:
	case m.Windup != nil:
		r.landAttack(m)
	case m.mood == chasing:
		r.chase(m)
	case m.mood == returning:
		r.goHome(m)
	default:
		r.wander(m)
	}
}

// killMonster rewards everyone who helped, each in full, so that company never costs.
func (r *Room) killMonster(m *monster) {
	m.Windup, m.actAt = nil, r.now+corpseTime
	helpers := slices.DeleteFunc(m.attackers, func(p *Player) bool { return !p.OnBoard })
	kind := m.den.kind
	reward := func(base, growth int) int {
		return rules.Grow(rules.Grow(base, growth, m.Level), kind.GroupPercent, min(len(helpers), maxGroup))
	}
	for _, p := range helpers {
		xp, gold := reward(kind.XP, r.Rules.Growth.XP), reward(kind.Gold, r.Rules.Growth.Gold)
		r.tell(p, fmt.Sprintf("%s slain: +%d XP", m.Name, xp))
		r.gainXP(p, xp)
		r.dropFor(p, m, gold)
		r.countKill(p, m.den.Name)
	}
	r.clearDen(m.den, helpers)
}

// freeze stops a monster for a while, and breaks its wind-up.
func (r *Room) freeze(o *Object, span rules.Millis) {
	if m := o.monster; m != nil && span > 0 && !m.den.kind.Steadfast && o.State != rules.Dead {
		m.Windup, m.actAt = nil, r.now+span
		r.act(o, o.Facing, rules.Idle, 0)
	}
}
