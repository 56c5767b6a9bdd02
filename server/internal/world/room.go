// Package world simulates one room. It is deterministic: time and chance are
// passed in, objects act in id order, and there are no goroutines, clocks,
// floats or walks over Go maps. One goroutine owns a Room.
package world

import (
	"iter"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/light"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

// Tick is the time between updates.
const Tick rules.Millis = 100

// Setup is what a room takes from the world's files. It is only read, so rooms share it.
type Setup struct {
	Map *maps.Map
	// Free holds the cells of Map from which there is a way out.
	Free reach.Set
	// Light is nil unless the map is dark.
	Light *light.Map
	Maps  *maps.World
	Story *Story
	Rules *rules.Rules
}

// Config is all that a room is made from.
type Config struct {
	ID RoomID
	Setup
	// Seed decides all that is left to chance.
	Seed uint64
	// NextID returns a greater id each time.
	NextID func() grid.ID
}

// Room is the state of one room.
type Room struct {
	Config
	terms  terms
	board  *grid.Board
	finder *grid.Finder
	wiring *wiring.Room
	// placed is what stands on the map, with each one_of drawn, and lots the glyphs that were.
	placed  []wiring.Thing
	lots    map[grid.Cell]rune
	portals map[grid.Cell]*wiring.Entry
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
	looming  []*Object
	hazards  []*hazard

	circuit

	// dens is all of them, and emptyDens those that wait for a time.
	dens, emptyDens []*den
	// summoned wait to appear, and ended to have their phases undone.
	summoned, ended []*den
	match           Match
	scratch         []Listing
	// hops is scratch too, since a way is sought each second for most players.
	hops map[string]int
	// descendAt is when all go down the stair that someone waits on, or 0.
	descendAt rules.Millis
	// keys is set once an item has lain here that each player finds for themselves.
	keys bool

	// Changes lists what has visibly changed, and Events
	// what has happened. The owner empties both as it reads them.
	Changes []Change
	Events  []Event
}

// New returns a room of one map, with its monsters in place.
func New(c Config, now rules.Millis) *Room {
	r := &Room{Config: c, dice: newDice(c.Seed), now: now, match: Match{Stage: Waiting}, lots: map[grid.Cell]rune{}, hops: map[string]int{}}
	if floor := c.ID.Floor; c.ID.IsFloor() { // so that all who play it meet the same
		r.dice.layout = newDice(floor.Seed + uint64(floor.Depth)<<40).layout
	}
	r.Reload(c.Setup, now)
	return r
}

// clearBoard starts an empty board for the map.
func (r *Room) clearBoard() {
	g := r.Map.Grid
	r.board, r.finder, r.index = grid.NewBoard(g), grid.NewFinder(g), newIndex(g)
	r.portals, r.objects = map[grid.Cell]*wiring.Entry{}, map[grid.ID]*Object{}
	r.wiring, r.placed = wiring.Of(r.Map), nil
	for _, t := range r.wiring.Things {
		switch t.Kind {
		case wiring.Portal:
			r.portals[t.Cell] = t.Entry
		case wiring.OneOf:
			t.Entry = r.drawLot(t)
		}
		r.placed = append(r.placed, t)
	}
}

// drawLot returns the option of a one_of. A reload keeps the one that was drawn, if it can.
func (r *Room) drawLot(t wiring.Thing) *wiring.Entry {
	i := slices.IndexFunc(t.Options, func(e *wiring.Entry) bool { return e.Glyph == r.lots[t.Cell] })
	if i < 0 {
		i = r.dice.layout.IntN(len(t.Options))
	}
	r.lots[t.Cell] = t.Options[i].Glyph
	return t.Options[i]
}

// each yields what is placed of one kind, in reading order.
func (r *Room) each(kind wiring.Kind) iter.Seq[wiring.Thing] {
	return func(yield func(wiring.Thing) bool) {
		for _, t := range r.placed {
			if t.Kind == kind && !yield(t) {
				return
			}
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
	r.updateHazards()
	r.updateMonsters()
	if r.hasRounds() {
		r.updateMatch()
	}
	if r.ID.IsFloor() {
		r.updateRuns()
	}
	r.updateLoot()
	r.updateCircuit()
	r.settle()
}

// open reports whether c is a cell to stand on: free, and not a portal.
func (r *Room) open(c grid.Cell) bool {
	if !r.board.CanGo(c) {
		return false
	}
	_, portal := r.portals[c]
	return !portal
}

// roomFor reports whether a creature could stand with its top left on c, if it left where it is.
func (r *Room) roomFor(o *Object, c grid.Cell) bool {
	if o.Size <= 1 {
		return r.open(c)
	}
	for part := range rules.Footprint(c, o.Size) {
		if !r.open(part) && (!o.OnBoard || r.board.Occupant(part) != o.ID) {
			return false
		}
	}
	return true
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
