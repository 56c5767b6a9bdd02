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
	// mood shares a cache line with the start of Object, which is all that is read of one that sleeps.
	mood mood
	// cutOff is set while it has found no way to its target, and summoner once it has called others.
	cutOff, summoner bool
	Object
	den *den
	// actAt is when it may next step or strike.
	actAt rules.Millis

	// route is what is left of its way to goal, and waypoint the patrol point it heads for.
	route    []grid.Cell
	goal     grid.Cell
	waypoint int

	target *Player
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
	var gone []*monster
	for _, m := range r.monsters {
		if m.State == rules.Idle && m.Statuses == 0 && !m.Looming && r.sleeps(m) {
			continue
		}
		if m.State != rules.Dead {
			r.updateMonster(m)
		}
		r.noteLooming(m)
		if m.State == rules.Dead && r.now >= m.actAt {
			gone = append(gone, m)
		}
	}
	r.clearCorpses(gone)
	r.refillDens()
	r.spawnSummoned()
	r.undoPhases()
}

// sleeps reports whether m is calm, and far from everyone.
func (r *Room) sleeps(m *monster) bool {
	return m.mood == calm && r.index.at(m.Cell).awakeUntil <= r.now
}

// clearCorpses takes away some monsters, which are in the room's order.
func (r *Room) clearCorpses(gone []*monster) {
	r.monsters = slices.DeleteFunc(r.monsters, func(m *monster) bool {
		if len(gone) == 0 || m != gone[0] {
			return false
		}
		gone = gone[1:]
		r.remove(&m.Object)
		m.den.monster = nil
		if !m.den.slain && m.den.master == nil {
			r.refillAfter(m.den, m.den.kind.Respawn)
		}
		return true
	})
}

func (r *Room) updateMonster(m *monster) {
	r.rest(&m.Object)
	r.lapse(&m.Object)
	if r.sleeps(m) {
		return
	}
	if m.mood == calm {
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
