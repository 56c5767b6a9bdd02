package world

import (
	"fmt"
	"strconv"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// RoomID names a room: one running copy of a map.
type RoomID struct {
	Map string
	// Copy counts from 0 among the copies of a crowded map.
	Copy int
	// Owner is the id of the party or the character whose copy of a private map it is, or of a floor's run, or 0.
	Owner int64 `json:",omitempty"`
	Floor Floor `json:",omitzero"`
}

// Floor is what a floor of the Depths is made from. Any other room has a Depth of 0.
type Floor struct {
	// Seed is the day of a Daily run, as in 20261225.
	Seed  uint64
	Daily bool
	Depth int
	Kind  string
}

// IsFloor reports whether the room is in the Depths.
func (id RoomID) IsFloor() bool { return id.Floor.Depth > 0 }

// FirstFloor returns that of a run. With an id of 0 it stands for a run that is yet to be started.
func FirstFloor(run int64, seed uint64, daily bool) RoomID {
	return RoomID{Map: "depths", Owner: run, Floor: Floor{Seed: seed, Daily: daily, Depth: 1, Kind: wiring.PlainStair}}
}

// String returns a name that no other room has.
func (id RoomID) String() string {
	switch { // no map's name has a slash
	case id.IsFloor():
		return fmt.Sprintf("%s/@%s/%d/%s", id.Map, strconv.FormatInt(id.Owner, 36), id.Floor.Depth, id.Floor.Kind)
	case id.Owner != 0:
		return id.Map + "/@" + strconv.FormatInt(id.Owner, 36)
	case id.Copy > 0:
		return id.Map + "/" + strconv.Itoa(id.Copy+1)
	}
	return id.Map
}

// Place is where to enter a room.
type Place struct {
	Room RoomID
	// Cell counts only if Placed. Otherwise the player arrives beside the glyph
	// Beside, or at the room's start. One who is Placed came in that way.
	Cell   grid.Cell
	Placed bool
	Beside string
	// Within is set for a step from one part of a room to another, which does not start it afresh.
	Within bool `json:",omitempty"`
	// Forced is set for a Move, which leads into that very copy even if it is full.
	Forced bool `json:",omitempty"`
}

// placeIn returns a place on the named map, which is in this very copy if it is this map.
func (r *Room) placeIn(name, beside string) Place {
	if name == r.ID.Map && !r.ID.IsFloor() {
		return Place{Room: r.ID, Beside: beside}
	}
	return Place{Room: RoomID{Map: name}, Beside: beside}
}

// respawnPlace returns where p wakes after dying here.
func (r *Room) respawnPlace(p *Player) Place {
	switch {
	case p.run != nil:
		return p.home.Place
	case r.Map.PvP:
		return Place{Room: r.ID}
	}
	return r.refuge(p)
}

// goThrough sends p where a portal or an effect leads.
func (r *Room) goThrough(p *Player, e *wiring.Effects) {
	if r.Maps.Map(e.Portal) == nil {
		r.tell(p, "This portal leads to "+e.Portal+", which is not part of this world.")
		return
	}
	to := r.placeIn(e.Portal, e.At)
	to.Within = e.Portal == r.ID.Map
	r.send(p, to)
}

// send has p leave for a place.
func (r *Room) send(p *Player, to Place) { p.Leaving, p.Destination = true, to }

// SendToStart has p leave for where new characters begin.
func (r *Room) SendToStart(p *Player) { r.send(p, r.placeIn(r.Maps.First().Name, "")) }
