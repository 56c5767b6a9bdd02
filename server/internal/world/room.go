// Package world simulates one room. It is deterministic: time and chance are
// passed in, objects act in id order, and there are no goroutines, clocks,
// floats or walks over Go maps. One goroutine owns a World.
package world

import (
	"math/rand/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// Tick is the time between updates.
const Tick rules.Millis = 100

// Setting is what a world takes from outside its own map.
type Setting struct {
	Rules *rules.Rules
	Maps  *maps.World
	Story *Story
	Rand  *rand.Rand
	// NextID returns a greater id each time.
	NextID func() grid.ID
}

// World is the state of one room.
type World struct {
	Setting
	plan    *maps.Map
	board   *grid.Board
	finder  *grid.Finder
	portals map[grid.Cell]maps.Portal
	objects map[grid.ID]*Object
	index   index
	now     rules.Millis

	// Each of these is in id order.
	players  []*Player
	monsters []*monster
	shots    []*shot
	npcs     []*Object
	loot     []*loot

	emptyDens []den
	scratch   []Listing

	// Changes lists what has visibly changed, and Events
	// what has happened. The owner empties both as it reads them.
	Changes []Change
	Events  []Event
}

// New returns the world of one map, with its monsters in place.
func New(plan *maps.Map, s Setting, now rules.Millis) *World {
	w := newEmpty(plan, s, now)
	w.populate()
	return w
}

// Rebuild returns a world for a new version of the map, with the given players
// in it, and those for whom it has no cell.
func (w *World) Rebuild(plan *maps.Map, players []*Player, now rules.Millis) (next *World, homeless []*Player) {
	next = newEmpty(plan, w.Setting, now)
	// Those whose cell is still there go first, so that nobody is pushed off theirs.
	taken := map[grid.Cell]bool{}
	for _, npc := range plan.NPCs {
		taken[npc.Cell] = true
	}
	var displaced []*Player
	for _, p := range players {
		p.OnBoard = false
		if taken[p.Cell] || !next.open(p.Cell) || next.Return(p, now) != nil {
			displaced = append(displaced, p)
		}
	}
	next.populate()
	for _, p := range displaced {
		if next.Return(p, now) != nil {
			homeless = append(homeless, p)
		}
	}
	return next, homeless
}

func newEmpty(plan *maps.Map, s Setting, now rules.Millis) *World {
	w := &World{
		Setting: s, plan: plan, now: now,
		board: grid.NewBoard(plan.Grid), finder: grid.NewFinder(plan.Grid), index: newIndex(plan.Grid),
		portals: map[grid.Cell]maps.Portal{}, objects: map[grid.ID]*Object{},
	}
	for _, p := range plan.Portals {
		w.portals[p.Cell] = p
	}
	return w
}

func (w *World) populate() {
	for i := range w.plan.NPCs {
		w.addNPC(&w.plan.NPCs[i])
	}
	for _, item := range w.plan.Items {
		w.stock(item)
	}
	for i := range w.plan.Monsters {
		if breed := w.Rules.Monsters[w.plan.Monsters[i].Kind]; breed != nil {
			w.hatch(den{Monster: &w.plan.Monsters[i], breed: breed})
		}
	}
}

// Update moves everything but the players on by one tick.
func (w *World) Update(now rules.Millis) {
	w.now = now
	for _, p := range w.players {
		w.updatePlayer(p)
	}
	w.updateShots()
	w.updateMonsters()
	w.updateLoot()
}

// open reports whether c is a cell to stand on: free, and not a portal.
func (w *World) open(c grid.Cell) bool {
	if !w.board.CanGo(c) {
		return false
	}
	_, portal := w.portals[c]
	return !portal
}

// nearestOpen prefers a cell that can be walked to from c, so that a crowd does
// not push anyone through a wall.
func (w *World) nearestOpen(c grid.Cell) (grid.Cell, bool) {
	if w.open(c) {
		return c, true
	}
	if found, ok := w.finder.Nearest(c, w.board.Walkable, w.open); ok {
		return found, true
	}
	c = grid.Cell{X: min(max(c.X, 0), w.board.Width()-1), Y: min(max(c.Y, 0), w.board.Height()-1)}
	return w.finder.Nearest(c, w.board.Contains, w.open)
}
