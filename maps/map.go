// Package maps reads, checks and imports cango's text maps, and holds the built-in world.
package maps

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// Map is a parsed map. It is only read after parsing, so rooms may share it.
type Map struct {
	// Name is the room's id: the file's name without its ending.
	Name string
	// Title is what players see. It defaults to Name.
	Title string
	// Theme names the colours that clients draw the map in.
	Theme string
	// First marks the room in which new characters begin.
	First bool
	// PvP lets players hurt each other.
	PvP bool
	// Scatter starts players anywhere, instead of at Start.
	Scatter bool
	// Capacity is how many players a room takes before a further copy opens. 0 is no limit.
	Capacity int

	Grid *grid.Grid
	// Start is where players begin: the first @, or else a cell of the largest
	// walkable region.
	Start grid.Cell

	// What stands on the map, each in reading order.
	Monsters []Monster
	NPCs     []NPC
	Items    []Item
	Portals  []Portal

	source source
	wired
}

// wired carries all that the map does beyond the fields above.
type wired = wiring.Holder

// Find returns the first cell, in reading order, that is drawn with glyph.
func (m *Map) Find(glyph string) (grid.Cell, bool) {
	r, ok := oneRune(glyph)
	if !ok {
		return grid.Cell{}, false
	}
	c, ok := m.source.firsts[r]
	return c, ok
}

// Monster is a place where a monster lives.
type Monster struct {
	Cell  grid.Cell
	Kind  string
	Level int
	// Patrol lists the cells that it walks between, if any.
	Patrol []grid.Cell
}

// NPC is a character who stands still and talks.
type NPC struct {
	Cell  grid.Cell
	Name  string
	Says  []string
	Heals bool
	// Sells lists the ids of the items on offer.
	Sells []string
}

// Item is something that lies on the floor, such as "potion" or "gold".
type Item struct {
	Cell grid.Cell
	Kind string
}

// Portal is a cell that leads to another room.
type Portal struct {
	Cell grid.Cell
	// To is the room it leads to. At is the glyph there beside which players
	// arrive; if empty, they arrive at that room's start.
	To, At string
}
