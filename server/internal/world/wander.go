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
func (w *World) wander(m *monster) {
	if w.follow(m) {
		return
	}
	search := routeSearch
	if roam := m.den.breed.Roam; len(m.den.Patrol) > 0 {
		m.goal, m.waypoint = m.den.Patrol[m.waypoint], (m.waypoint+1)%len(m.den.Patrol)
		m.actAt = w.now + shortestPause
	} else {
		m.goal = grid.Cell{X: m.den.Cell.X + w.Rand.IntN(2*roam+1) - roam, Y: m.den.Cell.Y + w.Rand.IntN(2*roam+1) - roam}
		m.actAt = w.now + rules.Millis(shortestPause+w.Rand.IntN(longestPause-shortestPause))
		search = roamSearch
	}
	w.plot(m, search)
}

// goHome walks a monster back to where its chase began, and there it heals.
func (w *World) goHome(m *monster) {
	if !w.follow(m) {
		m.mood, m.attackers = calm, nil
		w.heal(&m.Object, m.MaxHP)
	}
}

// plot finds m a route to its goal, round whoever stands in the way now.
func (w *World) plot(m *monster, search int) {
	m.route = m.route[:0]
	if w.board.Walkable(m.goal) {
		path, _ := w.finder.Path(m.Cell, m.goal, w.open, search)
		m.route = append(m.route, path...)
	}
}

// follow takes the next step of m's route, and reports whether there was one.
func (w *World) follow(m *monster) bool {
	if len(m.route) > 0 && !w.open(m.route[0]) {
		w.plot(m, roamSearch)
	}
	if len(m.route) == 0 || !w.step(m, m.route[0]) {
		return false
	}
	m.route = m.route[1:]
	return true
}

// step moves m to a neighbouring cell, if it is open.
func (w *World) step(m *monster, to grid.Cell) bool {
	facing := m.Cell.Toward(to)
	if !w.open(to) || !w.move(&m.Object, to) {
		return false
	}
	w.act(&m.Object, facing, rules.Moving, m.Step)
	// Steps fall on ticks. Carrying the remainder over keeps the average speed exact.
	if m.actAt <= w.now-Tick {
		m.actAt = w.now
	}
	m.actAt += m.Step
	return true
}
