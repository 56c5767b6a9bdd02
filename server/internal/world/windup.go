package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// Windup is a monster's blow, announced. It is replaced, never changed.
type Windup struct {
	Cells  []grid.Cell
	Lands  rules.Millis
	attack *rules.AttackKind
	// from is the cell of the monster that it comes from.
	from grid.Cell
}

// area returns the cells that a blow from one cell, aimed at another, would hit.
func (r *Room) area(attack *rules.AttackKind, from, at grid.Cell) []grid.Cell {
	switch attack.Shape {
	case rules.Ring:
		return rules.Disc(r.board, from, attack.Reach)
	case rules.Rain:
		return rules.Disc(r.board, at, attack.Radius)
	}
	return rules.Line(r.board, from, from.Toward(at), attack.Reach)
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
	at := m.target.Cell
	from := m.nearest(at)
	for i := range m.den.kind.Attacks {
		attack := &m.den.kind.Attacks[i]
		if attack.Unreachable != unreachable || r.now < m.readyAt[i] || !r.covers(attack, from, at) {
			continue
		}
		m.actAt = r.now + attack.Windup
		m.readyAt[i], m.patienceUntil = m.actAt+attack.Cooldown, m.actAt+patience
		m.Windup = &Windup{Cells: r.area(attack, from, at), Lands: m.actAt, attack: attack, from: from}
		if attack.Shape == rules.Ring && m.Size > 1 {
			m.Windup.Cells = r.ringRound(&m.Object, attack.Reach)
		}
		r.act(&m.Object, from.Toward(at), rules.Striking, attack.Windup)
		r.markChanged(&m.Object)
		return true
	}
	return false
}

// ringRound returns the cells within reach of any cell of o.
func (r *Room) ringRound(o *Object, reach int) (cells []grid.Cell) {
	for c := range rules.Footprint(o.Cell, o.Size) {
		cells = append(cells, rules.Disc(r.board, c, reach)...)
	}
	slices.SortFunc(cells, wiring.ReadingOrder)
	return slices.Compact(cells)
}

// landAttack ends a wind-up. It hits the cells that were shown, and no others.
func (r *Room) landAttack(m *monster) {
	attack, cells, from := m.Windup.attack, m.Windup.Cells, m.Windup.from
	damage := attack.Damage(rules.Grow(m.den.kind.Damage, r.Rules.Growth.Damage, m.Level))
	m.Windup, m.actAt = nil, r.now+attack.Recover
	r.markChanged(&m.Object)
	if attack.Shape == rules.Shot {
		r.fire(&m.Object, from, attack, damage)
		return
	}
	for _, c := range cells {
		// A door may have shut in between.
		if o := r.creatureAt(c); r.foes(&m.Object, o) && (attack.Shape != rules.Lunge || r.board.InSight(from, c)) {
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
	for i, c := range line {
		if r.board.Occupant(c) != 0 || !r.board.At(c).Crossable() {
			break
		}
		if to := m.Cell.Step(m.Facing, i+1); r.roomFor(&m.Object, to) {
			landing = to
		} else if m.Size > 1 {
			break // or it would leap through a gap that it does not fit
		}
	}
	if r.move(&m.Object, landing) {
		r.act(&m.Object, m.Facing, rules.Jumping, 2*Tick)
	}
}
