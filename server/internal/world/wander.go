package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Bounds on one search, in cells looked at.
const (
	// roamSearch covers the widest built-in roam several times over.
	roamSearch = 300
	// routeSearch is for patrols and the way home, whose result is kept.
	routeSearch = 5000
)

// A calm monster waits between these times at the end of each walk.
const shortestPause, longestPause = 500, 2500

// wander walks a calm monster along its patrol, or about its den.
func (r *Room) wander(m *monster) {
	if r.follow(m) {
		return
	}
	search := routeSearch
	if roam := m.den.kind.Roam; len(m.den.Patrol) > 0 {
		m.goal, m.waypoint = m.den.Patrol[m.waypoint], (m.waypoint+1)%len(m.den.Patrol)
		m.actAt = r.now + shortestPause
	} else {
		m.goal = grid.Cell{X: m.den.Cell.X + r.dice.wander.IntN(2*roam+1) - roam, Y: m.den.Cell.Y + r.dice.wander.IntN(2*roam+1) - roam}
		m.actAt = r.now + rules.Millis(shortestPause+r.dice.wander.IntN(longestPause-shortestPause))
		if m.Cell.Within(m.den.Cell, roam, roam) { // or else its way home was barred, and may be long
			search = roamSearch
		}
	}
	r.planRoute(m, search)
}

// goHome walks a monster back to where its chase began, and there it heals.
func (r *Room) goHome(m *monster) {
	if !m.Statuses.Has(rules.Root) && !r.follow(m) {
		m.mood, m.stakes = calm, nil
		r.fitChief(m)
		r.endFight(m)
		r.heal(&m.Object, m.MaxHP)
	}
}

// planRoute finds m a route to its goal, round whoever stands in the way now.
func (r *Room) planRoute(m *monster, search int) {
	m.route = m.route[:0]
	if r.board.Walkable(m.goal) {
		path, _ := r.finder.Path(m.Cell, m.goal, func(c grid.Cell) bool { return r.roomFor(&m.Object, c) }, search)
		m.route = append(m.route, path...)
	}
}

// follow takes the next step of m's route, and reports whether there was one.
func (r *Room) follow(m *monster) bool {
	if len(m.route) > 0 && !r.roomFor(&m.Object, m.route[0]) {
		r.planRoute(m, roamSearch)
	}
	if len(m.route) == 0 || !r.step(m, m.route[0]) {
		return false
	}
	m.route = m.route[1:]
	return true
}

// step moves m to a neighbouring cell, if it is open.
func (r *Room) step(m *monster, to grid.Cell) bool {
	facing := m.Cell.Toward(to)
	if m.Statuses.Has(rules.Root) || !r.roomFor(&m.Object, to) || !r.move(&m.Object, to) {
		return false
	}
	r.act(&m.Object, facing, rules.Moving, m.Step)
	// Steps fall on ticks. Carrying the remainder over keeps the average speed exact.
	if m.actAt <= r.now-Tick {
		m.actAt = r.now
	}
	m.actAt += m.Statuses.Pace(m.Step)
	return true
}
