package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

const (
	// chaseSearch bounds the search at each step of a chase. A way that takes
	// more looking than this is one that the monster does not think of.
	chaseSearch = 500
	// patience is how long a monster hunts one that it can neither see nor hurt.
	patience = 5000
	// puzzledPause keeps a monster with no way forward from searching every tick.
	puzzledPause = 300
)

// notice starts a chase of the nearest player that m senses, within the range of its sight.
func (r *Room) notice(m *monster, senses func(from, to grid.Cell) bool) {
	sight := m.den.kind.Sight
	r.scratch = r.PlayersNear(r.scratch[:0], m.Cell, sight, sight)
	var nearest *Object
	for _, l := range r.scratch {
		o := l.Object
		closer := nearest == nil || m.Cell.Distance(o.Cell) < m.Cell.Distance(nearest.Cell)
		if closer && r.foes(&m.Object, o) && senses(m.nearest(o.Cell), o.Cell) {
			nearest = o
		}
	}
	if nearest != nil {
		r.alarm(m, nearest.player)
	}
}

// provoke answers a blow. A monster turns on an attacker who draws it, or who is nearer than its target.
func (r *Room) provoke(m *monster, by *Player) {
	draws := by.class.Draws > 0
	switch {
	case m.mood == calm:
		r.alarm(m, by)
	case m.mood == returning && m.Cell.Distance(m.anchor) > m.den.kind.Leash/2:
	case m.mood == returning || m.target == by:
		r.hunt(m, by)
	case r.now >= m.drawnUntil && (draws || m.Cell.Distance(by.Cell) < m.Cell.Distance(m.target.Cell)):
		r.hunt(m, by)
	}
	if draws && m.target == by {
		m.drawnUntil = r.now + by.class.Draws
	}
}

// whoIsLeft returns the nearest player whom m has a quarrel with or can see, or nil.
// A chief's quarrel is with the whole party of each who has fought it.
func (r *Room) whoIsLeft(m *monster) (next *Player) {
	reach := m.den.kind.Leash
	r.scratch = r.PlayersNear(r.scratch[:0], m.anchor, reach, reach)
	for _, l := range r.scratch {
		p, distance := l.Object.player, m.Cell.Distance(l.Object.Cell)
		answersFor := func(other *Player) bool { return other == p || m.steadfast() && p.allied(other) }
		quarrel := answersFor(m.target) || slices.ContainsFunc(m.stakes, func(s *stake) bool { return answersFor(s.player) })
		seen := distance <= m.den.kind.Sight && r.board.InSight(m.nearest(p.Cell), p.Cell)
		if (quarrel || seen) && r.foes(&m.Object, &p.Object) && (next == nil || distance < m.Cell.Distance(next.Cell)) {
			next = p
		}
	}
	return next
}

// alarm sets a calm monster on a player, with its pack if it has one.
func (r *Room) alarm(m *monster, p *Player) {
	r.hunt(m, p)
	pack := m.den.kind.Pack
	if pack == 0 {
		return
	}
	r.show(&m.Object, rules.HowlEffect, 0)
	r.scratch = r.Near(r.scratch[:0], m.Cell, pack, pack)
	for _, l := range r.scratch {
		if kin := l.Object.monster; kin != nil && kin.den.kind == m.den.kind && kin.mood == calm && kin.State != rules.Dead {
			r.hunt(kin, p)
		}
	}
}

func (r *Room) hunt(m *monster, p *Player) {
	if m.mood == calm {
		m.anchor, m.actAt = m.Cell, min(m.actAt, r.now+m.Step)
		r.ready(m)
	}
	m.mood, m.target, m.patienceUntil = chasing, p, r.now+patience
}

func (r *Room) chase(m *monster) {
	lost := func() bool { return !m.target.OnBoard || !r.foes(&m.Object, &m.target.Object) }
	if lost() {
		if next := r.whoIsLeft(m); next != nil {
			m.drawnUntil = 0
			r.hunt(m, next)
		}
	}
	target := &m.target.Object
	if lost() || r.now >= m.patienceUntil || m.Cell.Distance(m.anchor) > m.den.kind.Leash {
		m.mood, m.target, m.goal = returning, nil, m.anchor
		r.planRoute(m, routeSearch)
		return
	}
	if r.windUp(m, false) {
		return
	}
	// Round other creatures if possible, and otherwise queue up behind them.
	path, reachable := r.wayToStrike(m, r.open)
	if !reachable {
		path, reachable = r.wayToStrike(m, r.board.Walkable)
	}
	if reachable && r.board.InSight(m.nearest(target.Cell), target.Cell) {
		m.patienceUntil = r.now + patience
	}
	m.cutOff = !reachable
	if !reachable {
		if r.windUp(m, true) {
			return
		}
		path = r.wayToThrow(m)
	}
	if len(path) == 0 || !r.step(m, path[0]) {
		m.actAt = r.now + puzzledPause
	}
}

// wayToStrike returns m's way to its target, over the cells that pass allows.
func (r *Room) wayToStrike(m *monster, pass func(grid.Cell) bool) ([]grid.Cell, bool) {
	target := m.target.Cell
	if m.Size <= 1 {
		return r.finder.Path(m.Cell, target, pass, chaseSearch)
	}
	// A large one stops with any of its cells beside the target.
	looked := 0
	fits := func(corner grid.Cell) bool {
		for c := range rules.Footprint(corner, m.Size) {
			if !pass(c) && m.nearest(c) != c {
				return false
			}
		}
		return true
	}
	bounded := func(c grid.Cell) bool { looked++; return looked < 4*chaseSearch && fits(c) }
	spot, found := r.finder.Nearest(m.Cell, bounded, func(c grid.Cell) bool { return rules.Nearest(c, m.Size, target).Distance(target) == 1 })
	if !found {
		return nil, false
	}
	return r.finder.Path(m.Cell, spot, fits, chaseSearch)
}

// wayToThrow returns the way to a cell from which m could throw something at a
// target that it cannot walk to.
func (r *Room) wayToThrow(m *monster) []grid.Cell {
	for i := range m.attacks() {
		attack := &m.attacks()[i]
		if !attack.Unreachable {
			continue
		}
		nearby := func(c grid.Cell) bool { return c.Distance(m.Cell) <= attack.Reach && r.roomFor(&m.Object, c) }
		inLine := func(c grid.Cell) bool {
			return r.covers(attack, m, rules.Nearest(c, m.Size, m.target.Cell), m.target.Cell)
		}
		if spot, ok := r.finder.Nearest(m.Cell, nearby, inLine); ok {
			path, _ := r.finder.Path(m.Cell, spot, nearby, chaseSearch)
			return path
		}
	}
	return nil
}
