package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// corpseTime is long enough to see a monster fall, and too short to be in the way.
const corpseTime = 300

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
	// stakes are in the order of their first blows.
	stakes []*stake
	// drawnUntil is how long it keeps to a target who has drawn it.
	drawnUntil rules.Millis
	// phases counts those that have begun.
	phases int
}

func (r *Room) updateMonsters() {
	r.looming = r.looming[:0]
	for _, m := range r.monsters {
		if m.State != rules.Dead {
			r.updateMonster(m)
		}
		r.noteLooming(m)
	}
	r.monsters = slices.DeleteFunc(r.monsters, func(m *monster) bool {
		if m.State != rules.Dead || r.now < m.actAt {
			return false
		}
		r.remove(&m.Object)
		m.den.monster = nil
		if !m.den.slain && m.den.master == nil {
			r.refillAfter(m.den, m.den.kind.Respawn)
		}
		return true
	})
	r.refillDens()
	r.spawnSummoned()
	r.undoPhases()
}

func (r *Room) updateMonster(m *monster) {
	r.rest(&m.Object)
	r.lapse(&m.Object)
	if m.mood == calm {
		if r.index.at(m.Cell).awakeUntil <= r.now {
			return // far from everyone, it sleeps
		}
		r.notice(m, r.board.InSight)
	}
	r.fitChief(m)
	r.updatePhase(m)
	switch {
	case r.now < m.actAt, m.State == rules.Dead, m.Statuses.Has(rules.Stun):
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

// vanquish leaves m's corpse.
func (r *Room) vanquish(m *monster) {
	m.HP, m.Windup, m.actAt = 0, nil, r.now+corpseTime
	r.act(&m.Object, m.Facing, rules.Dead, 0)
	r.markChanged(&m.Object)
}
