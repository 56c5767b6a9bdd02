package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Windup is a monster's blow, announced. It is replaced, never changed.
type Windup struct {
	Cells  []grid.Cell
	Lands  rules.Millis
	attack *rules.AttackKind
}

// area returns the cells that a blow from one cell, aimed at another, would hit.
func (r *Room) area(attack *rules.AttackKind, from, at grid.Cell) []grid.Cell {
	switch attack.Shape {
	case rules.Ring:
		return rules.Disc(r.board.Grid, from, attack.Reach)
	case rules.Rain:
		return rules.Disc(r.board.Grid, at, attack.Radius)
	}
	return rules.Line(r.board.Grid, from, from.Toward(at), attack.Reach)
}

// covers reports whether a blow from one cell is worth aiming at another.
func (r *Room) covers(attack *rules.AttackKind, from, at grid.Cell) bool {
	if d := from.Distance(at); d > attack.Reach || d < 2 && attack.Shape == rules.Lunge {
		return false
	}
	return r.board.InSight(from, at) && slices.Contains(r.area(attack, from, at), at)
}

// windUp starts the first of m's attacks that would hit its target.
func (r *Room) windUp(m *monster, unreachable bool) bool {
	for i := range m.den.kind.Attacks {
		attack := &m.den.kind.Attacks[i]
		if attack.Unreachable != unreachable || r.now < m.readyAt[i] || !r.covers(attack, m.Cell, m.target.Cell) {
			continue
		}
		m.actAt = r.now + attack.Windup
		m.readyAt[i], m.patienceUntil = m.actAt+attack.Cooldown, m.actAt+patience
		m.Windup = &Windup{Cells: r.area(attack, m.Cell, m.target.Cell), Lands: m.actAt, attack: attack}
		r.act(&m.Object, m.Cell.Toward(m.target.Cell), rules.Striking, attack.Windup)
		r.markChanged(&m.Object)
		return true
	}
	return false
}

// landAttack ends a wind-up. It hits the cells that were shown, and no others.
func (r *Room) landAttack(m *monster) {
	attack, cells := m.Windup.attack, m.Windup.Cells
	damage := attack.Damage(rules.Grow(m.den.kind.Damage, r.Rules.Growth.Damage, m.Level))
	m.Windup, m.actAt = nil, r.now+attack.Recover
	r.markChanged(&m.Object)
	if attack.Shape == rules.Shot {
		r.fire(&m.Object, attack, damage)
		return
	}
	for _, c := range cells {
		if o := r.creatureAt(c); r.foes(&m.Object, o) {
			r.threaten(o.player, &m.Object, cells, damage)
		}
	}
	if attack.Shape == rules.Lunge {
		r.leap(m, cells)
	}
}

// leap carries m along a line, as far as it is clear.
func (r *Room) leap(m *monster, line []grid.Cell) {
	landing := m.Cell
	for _, c := range line {
		if r.board.Occupant(c) != 0 {
			break
		}
		if r.open(c) {
			landing = c
		}
	}
	if r.move(&m.Object, landing) {
		r.act(&m.Object, m.Facing, rules.Jumping, 2*Tick)
	}
}
