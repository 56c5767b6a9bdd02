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

// notice starts a chase of the nearest player in sight.
func (w *World) notice(m *monster) {
	sight := m.den.breed.Sight
	w.scratch = w.PlayersNear(w.scratch[:0], m.Cell, sight, sight)
	var nearest *Object
	for _, l := range w.scratch {
		o := l.Object
		closer := nearest == nil || m.Cell.Distance(o.Cell) < m.Cell.Distance(nearest.Cell)
		if closer && w.foes(&m.Object, o) && w.board.InSight(m.Cell, o.Cell) {
			nearest = o
		}
	}
	if nearest != nil {
		w.alarm(m, nearest.player)
	}
}

// provoke answers a blow. A monster turns on an attacker who is nearer than its target.
func (w *World) provoke(m *monster, by *Player) {
	if !slices.Contains(m.attackers, by) {
		m.attackers = append(m.attackers, by)
	}
	switch {
	case m.mood == calm:
		w.alarm(m, by)
	case m.mood == returning && m.Cell.Distance(m.anchor) > m.den.breed.Leash/2:
	case m.mood == returning || m.target == by || m.Cell.Distance(by.Cell) < m.Cell.Distance(m.target.Cell):
		w.hunt(m, by)
	}
}

// alarm sets a calm monster on a player, with its pack if it has one.
func (w *World) alarm(m *monster, p *Player) {
	w.hunt(m, p)
	pack := m.den.breed.Pack
	if pack == 0 {
		return
	}
	w.show(&m.Object, rules.HowlEffect, 0)
	w.scratch = w.Near(w.scratch[:0], m.Cell, pack, pack)
	for _, l := range w.scratch {
		if kin := l.Object.monster; kin != nil && kin.den.breed == m.den.breed && kin.mood == calm && kin.State != rules.Dead {
			w.hunt(kin, p)
		}
	}
}

func (w *World) hunt(m *monster, p *Player) {
	if m.mood == calm {
		m.anchor, m.actAt = m.Cell, min(m.actAt, w.now+m.Step)
	}
	m.mood, m.target, m.patienceUntil = chasing, p, w.now+patience
}

func (w *World) chase(m *monster) {
	target := &m.target.Object
	if !m.target.OnBoard || !w.foes(&m.Object, target) || w.now >= m.patienceUntil ||
		m.Cell.Distance(m.anchor) > m.den.breed.Leash {
		m.mood, m.target, m.goal = returning, nil, m.anchor
		w.plot(m, routeSearch)
		return
	}
	if w.windUp(m, false) {
		return
	}
	// Round other creatures if possible, and otherwise queue up behind them.
	path, reachable := w.finder.Path(m.Cell, target.Cell, w.open, chaseSearch)
	if !reachable {
		path, reachable = w.finder.Path(m.Cell, target.Cell, w.board.Walkable, chaseSearch)
	}
	if reachable && w.board.InSight(m.Cell, target.Cell) {
		m.patienceUntil = w.now + patience
	}
	if !reachable {
		if w.windUp(m, true) {
			return
		}
		path = w.wayToThrow(m)
	}
	if len(path) == 0 || !w.step(m, path[0]) {
		m.actAt = w.now + puzzledPause
	}
}

// wayToThrow returns the way to a cell from which m could throw something at a
// target that it cannot walk to.
func (w *World) wayToThrow(m *monster) []grid.Cell {
	for i := range m.den.breed.Attacks {
		blow := &m.den.breed.Attacks[i]
		if !blow.Unreachable {
			continue
		}
		nearby := func(c grid.Cell) bool { return c.Distance(m.Cell) <= blow.Reach && w.open(c) }
		inLine := func(c grid.Cell) bool { return w.covers(blow, c, m.target.Cell) }
		if spot, ok := w.finder.Nearest(m.Cell, nearby, inLine); ok {
			path, _ := w.finder.Path(m.Cell, spot, nearby, chaseSearch)
			return path
		}
	}
	return nil
}
