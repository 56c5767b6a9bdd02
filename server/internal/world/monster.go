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
	r.fitChief(m)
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

// freeze stops a creature for a while, and breaks a monster's wind-up.
func (r *Room) freeze(o *Object, span rules.Millis) {
	switch m, p := o.monster, o.player; {
	case span == 0 || o.State == rules.Dead || m != nil && m.den.kind.Steadfast:
		return
	case m != nil:
		m.Windup, m.actAt = nil, r.now+span
	default:
		p.Body.ThawAt = r.now + p.clockLead + span
		r.markChanged(o)
		r.tell(p, "You are frozen.")
	}
	r.act(o, o.Facing, rules.Idle, 0)
}
