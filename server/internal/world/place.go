package world

import (
	"fmt"
	"strconv"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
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

// scatterTries finds a free cell on all but the most crowded maps.
const scatterTries = 200

// arrival returns the cell on which to enter at a place.
func (r *Room) arrival(at Place, facing grid.Dir) grid.Cell {
	if at.Placed {
		return at.Cell
	}
	if c, ok := r.Map.Find(at.Beside); ok && at.Beside != "" {
		beside := func(n grid.Cell) bool { return n != c && r.open(n) }
		// Straight on, if possible, so that a held key does not lead back in.
		if ahead := c.Step(facing, 1); beside(ahead) {
			return ahead
		}
		if n, ok := r.finder.Nearest(c, r.board.Walkable, beside); ok {
			return n
		}
		return c
	}
	for i := 0; r.Map.Scatter && i < scatterTries; i++ {
		if c := (grid.Cell{X: r.dice.layout.IntN(r.board.Width()), Y: r.dice.layout.IntN(r.board.Height())}); r.standable(c) {
			return c
		}
	}
	return r.Map.Start
}

// laneSearch bounds the look for a cell with space round it: enough for some hundreds who stand still.
const laneSearch = 2000

// spaceNear returns c if a player can stand there, or else the nearest cell that leaves lanes free.
func (r *Room) spaceNear(c grid.Cell) (grid.Cell, bool) {
	nearest, found := r.nearest(c, r.standable)
	if !found || nearest == c || r.company(nearest) <= 1 {
		return nearest, found
	}
	looked := 0
	if apart, found := r.finder.Nearest(nearest, func(n grid.Cell) bool { looked++; return looked < 4*laneSearch && r.board.Walkable(n) }, r.roomy); found {
		return apart, true
	}
	return nearest, true
}

// company returns how many players stand next to c, or next to one who does.
func (r *Room) company(c grid.Cell) int {
	r.scratch = r.PlayersNear(r.scratch[:0], c, 2, 2)
	return len(r.scratch)
}

// roomy reports whether a body on c could be walked round on every side.
func (r *Room) roomy(c grid.Cell) bool {
	for n := range rules.Footprint(grid.Cell{X: c.X - 1, Y: c.Y - 1}, 3) {
		if !r.open(n) || r.things[n] != nil {
			return false
		}
	}
	return r.Free.Has(c)
}
