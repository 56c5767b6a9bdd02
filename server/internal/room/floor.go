package room

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/world"
)

// stairReach is how near the daily stair one must come to hear of the day's run.
const stairReach = 3

func (a *Atlas) newDepths() *maps.Depths {
	depths, err := maps.NewDepths(a.Maps, a.hostRules)
	if err != nil {
		panic(err) // the same rules have been loaded
	}
	return depths
}

// generate makes a floor ready for play. That takes some milliseconds, so no running room may wait for it.
func (a *Atlas) generate(f world.Floor) *prepared {
	m, _, err := a.depths().Floor(f.Seed, f.Depth, f.Kind)
	if err != nil {
		panic(err) // only a depth or a kind that no stair leads to can fail
	}
	p, err := a.prepare(m, nil)
	if err != nil {
		panic(err) // it is far smaller than a map may be
	}
	return p
}

// ByDailyStair reports whether a cell of a room is near a stair to the day's run.
func (a *Atlas) ByDailyStair(id world.RoomID, c grid.Cell) bool {
	p := a.prepared[id.Map]
	return p != nil && !id.IsFloor() && slices.ContainsFunc(p.dailyStairs, func(stair grid.Cell) bool { return c.Within(stair, stairReach, stairReach) })
}

// floorMap returns the map that a member's client will ask for, if it is one that its own server has never seen.
func (r *Room) floorMap(m *Member) []byte {
	if !r.world.ID.IsFloor() {
		return nil
	}
	return r.mapFor(m).bytes
}
