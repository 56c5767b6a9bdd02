// Package world simulates one room. It is deterministic: time and chance are
// passed in, objects act in id order, and there are no goroutines, clocks,
// floats or walks over Go maps. One goroutine owns a Room.
package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// Tick is the time between updates.
const Tick rules.Millis = 100

// Ground is what a room takes from the world's files. It is only read, so rooms share it.
type Ground struct {
	Map *maps.Map
	// Free holds the cells of Map from which there is a way out.
	Free  reach.Set
	Maps  *maps.World
	Story *Story
}

// Config is all that a room is made from.
type Config struct {
	ID RoomID
	Ground
	Rules *rules.Rules
	// Seed decides all that is left to chance.
	Seed uint64
	// NextID returns a greater id each time.
	NextID func() grid.ID
}

// Room is the state of one room.
type Room struct {
	Config
	board   *grid.Board
	finder  *grid.Finder
	portals map[grid.Cell]maps.Portal
	objects map[grid.ID]*Object
	index   index
	dice    dice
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

// New returns a room of one map, with its monsters in place.
func New(c Config, now rules.Millis) *Room {
	r := &Room{Config: c, dice: newDice(c.Seed), now: now}
	r.clearBoard()
	for i := range r.Map.NPCs {
		r.addNPC(&r.Map.NPCs[i])
	}
	for _, item := range r.Map.Items {
		r.placeItem(item)
	}
	for i := range r.Map.Monsters {
		r.addDen(&r.Map.Monsters[i])
	}
	return r
}

// clearBoard starts an empty board for the map.
func (r *Room) clearBoard() {
	g := r.Map.Grid
	r.board, r.finder, r.index = grid.NewBoard(g), grid.NewFinder(g), newIndex(g)
	r.portals, r.objects = map[grid.Cell]maps.Portal{}, map[grid.ID]*Object{}
	for _, p := range r.Map.Portals {
		r.portals[p.Cell] = p
	}
}

// Update moves everything but the players on by one tick.
func (r *Room) Update(now rules.Millis) {
	r.now = now
	for _, p := range r.players {
		r.updatePlayer(p)
	}
	r.updateShots()
	r.updateMonsters()
	r.updateLoot()
}

// open reports whether c is a cell to stand on: free, and not a portal.
func (r *Room) open(c grid.Cell) bool {
	if !r.board.CanGo(c) {
		return false
	}
	_, portal := r.portals[c]
	return !portal
}

// standable reports whether a player may be put on c: it is open, and has a way out.
func (r *Room) standable(c grid.Cell) bool { return r.open(c) && r.Free.Has(c) }

// nearest returns the nearest cell that fits. It prefers one that can be walked to
// from c, so that a crowd does not push anyone through a wall.
func (r *Room) nearest(c grid.Cell, fits func(grid.Cell) bool) (grid.Cell, bool) {
	if fits(c) {
		return c, true
	}
	if found, ok := r.finder.Nearest(c, r.board.Walkable, fits); ok {
		return found, true
	}
	c = grid.Cell{X: min(max(c.X, 0), r.board.Width()-1), Y: min(max(c.Y, 0), r.board.Height()-1)}
	return r.finder.Nearest(c, r.board.Contains, fits)
}
