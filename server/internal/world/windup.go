package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Windup is a monster's blow, announced. It is replaced, never changed.
type Windup struct {
	Cells []grid.Cell
	Lands rules.Millis
	blow  *rules.Blow
}

// area returns the cells that a blow from one cell, aimed at another, would hit.
func (w *World) area(blow *rules.Blow, from, at grid.Cell) []grid.Cell {
	switch blow.Shape {
	case rules.Ring:
		return rules.Disc(w.board.Grid, from, blow.Reach)
	case rules.Rain:
		return rules.Disc(w.board.Grid, at, blow.Radius)
	}
	return rules.Line(w.board.Grid, from, from.Toward(at), blow.Reach)
}

// covers reports whether a blow from one cell is worth aiming at another.
func (w *World) covers(blow *rules.Blow, from, at grid.Cell) bool {
	if d := from.Distance(at); d > blow.Reach || d < 2 && blow.Shape == rules.Lunge {
		return false
	}
	return w.board.InSight(from, at) && slices.Contains(w.area(blow, from, at), at)
}

// windUp starts the first of m's attacks that would hit its target.
func (w *World) windUp(m *monster, unreachable bool) bool {
	for i := range m.den.breed.Attacks {
		blow := &m.den.breed.Attacks[i]
		if blow.Unreachable != unreachable || w.now < m.readyAt[i] || !w.covers(blow, m.Cell, m.target.Cell) {
			continue
		}
		m.actAt = w.now + blow.Windup
		m.readyAt[i], m.patienceUntil = m.actAt+blow.Cooldown, m.actAt+patience
		m.Windup = &Windup{Cells: w.area(blow, m.Cell, m.target.Cell), Lands: m.actAt, blow: blow}
		w.act(&m.Object, m.Cell.Toward(m.target.Cell), rules.Striking, blow.Windup)
		w.touch(&m.Object)
		return true
	}
	return false
}

// landBlow ends a wind-up. It hits the cells that were shown, and no others.
func (w *World) landBlow(m *monster) {
	blow, cells := m.Windup.blow, m.Windup.Cells
	damage := blow.Damage(rules.Grow(m.den.breed.Damage, w.Rules.Growth.Damage, m.Level))
	m.Windup, m.actAt = nil, w.now+blow.Recover
	w.touch(&m.Object)
	if blow.Shape == rules.Shot {
		w.fire(&m.Object, blow, damage)
		return
	}
	for _, c := range cells {
		if o := w.creatureAt(c); w.foes(&m.Object, o) {
			w.threaten(o.player, &m.Object, cells, damage)
		}
	}
	if blow.Shape == rules.Lunge {
		w.leap(m, cells)
	}
}

// leap carries m along a line, as far as it is clear.
func (w *World) leap(m *monster, line []grid.Cell) {
	landing := m.Cell
	for _, c := range line {
		if w.board.Occupant(c) != 0 {
			break
		}
		if w.open(c) {
			landing = c
		}
	}
	if w.move(&m.Object, landing) {
		w.act(&m.Object, m.Facing, rules.Jumping, 2*Tick)
	}
}
