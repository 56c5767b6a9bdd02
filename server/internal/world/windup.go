package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// Windup is a blow, announced. It is replaced, never changed.
type Windup struct {
	Cells []grid.Cell
	Lands rules.Millis
	// attack is a monster's. It comes from one cell of the monster, and is aimed at another.
	attack   *rules.AttackKind
	from, at grid.Cell
}

// Breakable reports whether a skill can stop it.
func (w *Windup) Breakable() bool { return w.attack != nil && w.attack.Breakable() }

// area returns the cells that a blow of o's from one cell, aimed at another, would hit.
func (r *Room) area(attack *rules.AttackKind, o *Object, from, at grid.Cell) (cells []grid.Cell) {
	switch attack.Shape {
	case rules.Ring:
		return r.ringRound(o, from, attack.Reach)
	case rules.Rain:
		return rules.Disc(r.board, at, attack.Radius)
	case rules.Hall:
		centre := o.centre()
		for c := range rules.Footprint(grid.Cell{X: centre.X - attack.Reach, Y: centre.Y - attack.Reach}, 2*attack.Reach+1) {
			if r.board.Walkable(c) {
				cells = append(cells, c)
			}
		}
	case rules.Lunge:
		cells, _ = r.sweptBy(o, from.Toward(at), attack.Reach)
	default:
		return rules.Line(r.board, from, r.aim(o, from, at), attack.Reach)
	}
	return cells
}

// aim returns the way from one cell to another, or that which o faces if they are the same.
func (*Room) aim(o *Object, from, at grid.Cell) grid.Dir {
	if from == at {
		return o.Facing
	}
	return from.Toward(at)
}

// ringRound returns the cells within reach of a cell, or of any cell of o if that is large. What
// shelters from a large one's is reckoned from its middle, so that a pillar casts a shadow.
func (r *Room) ringRound(o *Object, from grid.Cell, reach int) []grid.Cell {
	if o.Size <= 1 {
		return rules.Disc(r.board, from, reach)
	}
	return slices.DeleteFunc(rules.Disc(r.board, o.centre(), reach+o.Size), func(c grid.Cell) bool {
		return !rules.InDisc(o.nearest(c), c, reach)
	})
}

// sweptBy returns the cells that o would pass over in a straight line, and how many steps that is before a wall.
func (r *Room) sweptBy(o *Object, way grid.Dir, reach int) (cells []grid.Cell, steps int) {
	for ; steps < reach; steps++ {
		behind := o.Cell.Step(way, steps)
		front := slices.DeleteFunc(slices.Collect(rules.Footprint(behind.Step(way, 1), o.Size)), func(c grid.Cell) bool {
			return rules.Nearest(behind, o.Size, c) == c
		})
		open := slices.DeleteFunc(slices.Clone(front), func(c grid.Cell) bool { return !r.board.At(c).Crossable() })
		cells = append(cells, open...)
		if len(open) < len(front) {
			break
		}
	}
	slices.SortStableFunc(cells, wiring.ReadingOrder)
	return cells, steps
}

// covers reports whether a blow of m's from one cell is worth aiming at another.
func (r *Room) covers(attack *rules.AttackKind, m *monster, from, at grid.Cell) bool {
	switch d := from.Distance(at); {
	case attack.Kindly():
		return d <= max(attack.Reach, m.den.kind.Sight)
	case attack.Shape == rules.Hall:
		return m.centre().Within(at, attack.Reach, attack.Reach)
	case d > attack.Reach || d < 2 && attack.Shape == rules.Lunge:
		return false
	}
	return r.board.InSight(from, at) && slices.Contains(r.area(attack, &m.Object, from, at), at)
}

// windUp starts the first of m's attacks that would hit its target.
func (r *Room) windUp(m *monster, unreachable bool) bool {
	at, attacks := m.target.Cell, m.attacks()
	from := m.nearest(at)
	for i := range attacks {
		attack := &attacks[i]
		if attack.Unreachable != unreachable || r.now < m.readyAt[i] || !r.covers(attack, m, from, at) {
			continue
		}
		m.actAt = r.now + attack.Windup
		m.readyAt[i], m.patienceUntil = m.actAt+attack.Cooldown, m.actAt+patience
		m.Windup = &Windup{Lands: m.actAt, attack: attack, from: from, at: at}
		if !attack.Kindly() {
			m.Windup.Cells = r.area(attack, &m.Object, from, at)
		}
		r.act(&m.Object, from.Toward(at), rules.Striking, attack.Windup)
		r.markChanged(&m.Object)
		r.tellFighters(m, attack.Says)
		return true
	}
	return false
}

// landAttack ends a wind-up. It hits the cells that were shown, and no others.
func (r *Room) landAttack(m *monster) {
	w := m.Windup
	b := blow{&m.Object, w.attack, m.Damage, rules.Attack}
	m.Windup, m.actAt = nil, r.now+w.attack.Recover
	r.markChanged(&m.Object)
	if w.attack.Shape == rules.Shot || w.attack.Kindly() {
		r.perform(b, w.from, w.at, nil)
		return
	}
	for _, o := range r.concerned(b, w.Cells) {
		// A door may have shut in between.
		if w.attack.Shape != rules.Lunge || r.board.InSight(m.nearest(o.Cell), o.Cell) {
			r.land(b, o, w.Cells)
		}
	}
	if w.attack.Shape == rules.Lunge {
		r.leap(m, w.attack)
	}
	r.finish(b, w.Cells, m.centre(), w.at, nil)
}

// leap carries m the way that it faces, as far as that is clear.
func (r *Room) leap(m *monster, attack *rules.AttackKind) {
	_, steps := r.sweptBy(&m.Object, m.Facing, attack.Reach)
	landing, crashed := m.Cell, steps < attack.Reach
	for n := 1; n <= steps && !m.Statuses.Has(rules.Root); n++ {
		to := m.Cell.Step(m.Facing, n)
		taken := func(c grid.Cell) bool { return r.board.Occupant(c) != 0 && r.board.Occupant(c) != m.ID }
		if slices.ContainsFunc(slices.Collect(rules.Footprint(to, m.Size)), taken) {
			crashed = false
			break
		}
		if r.roomFor(&m.Object, to) {
			landing = to
		}
	}
	if landing != m.Cell && r.move(&m.Object, landing) {
		r.act(&m.Object, m.Facing, rules.Jumping, 2*Tick)
	}
	if crashed && attack.Stagger > 0 {
		r.stagger(m, attack.Stagger)
	}
}
