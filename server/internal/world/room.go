// Package world simulates one room. It is deterministic: time and chance are
// passed in, objects act in id order, and there are no goroutines, clocks,
// floats or walks over Go maps. One goroutine owns a Room.
package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// Tick is the time between updates.
const Tick rules.Millis = 100

// Config is what a room takes from outside its own map.
type Config struct {
	ID    RoomID
	Rules *rules.Rules
	Maps  *maps.World
	Story *Story
	// Seed decides all that is left to chance.
	Seed uint64
	// NextID returns a greater id each time.
	NextID func() grid.ID
}

// Room is the state of one room.
type Room struct {
	Config
	Map     *maps.Map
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
func New(m *maps.Map, s Config, now rules.Millis) *Room {
	r := newEmpty(m, s, now)
	r.populate()
	return r
}

// Rebuild returns a room for a new version of the map, with the given players
// in it, and those for whom it has no cell.
func (r *Room) Rebuild(m *maps.Map, players []*Player, now rules.Millis) (next *Room, homeless []*Player) {
	next = newEmpty(m, r.Config, now)
	next.dice = r.dice
	// Those whose cell is still there go first, so that nobody is pushed off theirs.
	taken := map[grid.Cell]bool{}
	for _, npc := range m.NPCs {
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

func newEmpty(m *maps.Map, s Config, now rules.Millis) *Room {
	r := &Room{
		Config: s, dice: newDice(s.Seed), Map: m, now: now,
		board: grid.NewBoard(m.Grid), finder: grid.NewFinder(m.Grid), index: newIndex(m.Grid),
		portals: map[grid.Cell]maps.Portal{}, objects: map[grid.ID]*Object{},
	}
	for _, p := range m.Portals {
		r.portals[p.Cell] = p
	}
	return r
}

func (r *Room) populate() {
	for i := range r.Map.NPCs {
		r.addNPC(&r.Map.NPCs[i])
	}
	for _, item := range r.Map.Items {
		r.placeItem(item)
	}
	for i := range r.Map.Monsters {
		if kind := r.Rules.Monsters[r.Map.Monsters[i].Kind]; kind != nil {
			r.spawn(den{Monster: &r.Map.Monsters[i], kind: kind})
		}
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

// nearestOpen prefers a cell that can be walked to from c, so that a crowd does
// not push anyone through a wall.
func (r *Room) nearestOpen(c grid.Cell) (grid.Cell, bool) {
	if r.open(c) {
		return c, true
	}
	if found, ok := r.finder.Nearest(c, r.board.Walkable, r.open); ok {
		return found, true
	}
	c = grid.Cell{X: min(max(c.X, 0), r.board.Width()-1), Y: min(max(c.Y, 0), r.board.Height()-1)}
	return r.finder.Nearest(c, r.board.Contains, r.open)
}
