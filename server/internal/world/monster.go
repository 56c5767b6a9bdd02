package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// corpseTime is long enough to see a monster fall, and too short to be in the way.
const corpseTime = 300

// maxGroup is how many helpers count toward a group's bonus.
const maxGroup = 5

// den is where a monster lives and comes back to life.
type den struct {
	*maps.Monster
	breed   *rules.Breed
	hatchAt rules.Millis
}

type mood uint8

const (
	calm mood = iota
	chasing
	returning
)

type monster struct {
	Object
	den  den
	mood mood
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
	// attackers share in the kill.
	attackers []*Player
}

// hatch spawns a den's monster, beside the den if someone stands on it.
func (w *World) hatch(d den) {
	cell, ok := d.Cell, w.board.CanGo(d.Cell)
	if !ok {
		beside := func(c grid.Cell) bool { return c.Within(d.Cell, 2, 2) && w.board.Walkable(c) }
		cell, ok = w.finder.Nearest(d.Cell, beside, w.open)
	}
	if !ok {
		d.hatchAt = w.now + 1000
		w.emptyDens = append(w.emptyDens, d)
		return
	}
	hp := rules.Grow(d.breed.HP, w.Rules.Growth.HP, d.Level)
	m := &monster{den: d, goal: d.Cell, readyAt: make([]rules.Millis, len(d.breed.Attacks))}
	m.Object = Object{
		Template: rules.Monster + rules.Template(d.breed.Type), Name: d.breed.Name, Level: d.Level,
		HP: hp, MaxHP: hp, Step: d.breed.Speed.Step(), Pose: rules.Pose{Cell: cell, Facing: grid.Down}, monster: m,
	}
	w.add(&m.Object)
	w.monsters = append(w.monsters, m)
}

func (w *World) updateMonsters() {
	w.monsters = slices.DeleteFunc(w.monsters, func(m *monster) bool {
		if m.State != rules.Dead {
			w.updateMonster(m)
			return false
		}
		if w.now < m.actAt {
			return false
		}
		w.remove(&m.Object)
		m.den.hatchAt = w.now + m.den.breed.Respawn
		w.emptyDens = append(w.emptyDens, m.den)
		return true
	})
	var due []den
	w.emptyDens = slices.DeleteFunc(w.emptyDens, func(d den) bool {
		if w.now >= d.hatchAt {
			due = append(due, d)
		}
		return w.now >= d.hatchAt
	})
	for _, d := range due {
		w.hatch(d)
	}
}

func (w *World) updateMonster(m *monster) {
	w.rest(&m.Object)
	if m.mood == calm {
		if w.index.at(m.Cell).awakeUntil <= w.now {
			return // far from everyone, it sleeps
		}
		w.notice(m)
	}
	switch {
	case w.now < m.actAt:
	case m.Windup != nil:
		w.landBlow(m)
	case m.mood == chasing:
		w.chase(m)
	case m.mood == returning:
		w.goHome(m)
	default:
		w.wander(m)
	}
}

// killMonster rewards everyone who helped, each in full, so that company never costs.
func (w *World) killMonster(m *monster) {
	m.Windup, m.actAt = nil, w.now+corpseTime
	helpers := slices.DeleteFunc(m.attackers, func(p *Player) bool { return !p.OnBoard })
	breed := m.den.breed
	reward := func(base, growth int) int {
		return rules.Grow(rules.Grow(base, growth, m.Level), breed.GroupPercent, min(len(helpers), maxGroup))
	}
	for _, p := range helpers {
		xp, gold := reward(breed.XP, w.Rules.Growth.XP), reward(breed.Gold, w.Rules.Growth.Gold)
		w.tell(p, fmt.Sprintf("%s slain: +%d XP", m.Name, xp))
		w.gainXP(p, xp)
		w.dropFor(p, m, gold)
		w.slew(p, m.den.Kind)
	}
}

// freeze stops a monster for a while, and breaks its wind-up.
func (w *World) freeze(o *Object, span rules.Millis) {
	if m := o.monster; m != nil && span > 0 && !m.den.breed.Steadfast && o.State != rules.Dead {
		m.Windup, m.actAt = nil, w.now+span
		w.act(o, o.Facing, rules.Idle, 0)
	}
}
