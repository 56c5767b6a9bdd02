package social

import (
	"maps"
	"slices"
	"sync"

	"github.com/cango/cango/server/internal/world"
)

// earshot is who on this server hears each room, so that a line costs what its room holds. It is safe for concurrent use.
type earshot struct {
	mu    sync.Mutex
	rooms map[world.RoomID]map[*Player]struct{}
}

// moveTo sets the room that p is in. The caller holds mu.
func (p *Player) moveTo(in world.RoomID) {
	if !p.gone {
		p.community.rehear(p, p.presence.Room, in)
	}
	p.presence.Room = in
}

// rehear has p hear one room in place of another. Either may be none.
func (c *Community) rehear(p *Player, from, to world.RoomID) {
	if from == to {
		return
	}
	e := &c.earshot
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.rooms[from], p)
	if left, heard := e.rooms[from]; heard && len(left) == 0 {
		delete(e.rooms, from)
		c.World.Listen(from, false)
	}
	if to == (world.RoomID{}) {
		return
	}
	if e.rooms[to] == nil {
		e.rooms[to] = map[*Player]struct{}{}
		c.World.Listen(to, true)
	}
	e.rooms[to][p] = struct{}{}
}

// hearers returns all who might hear a post.
func (c *Community) hearers(post Post) []*Player {
	switch {
	case post.Room != (world.RoomID{}):
		c.earshot.mu.Lock()
		defer c.earshot.mu.Unlock()
		return slices.Collect(maps.Keys(c.earshot.rooms[post.Room]))
	case post.To != "":
		both := slices.Compact([]*Player{c.player(post.From), c.player(post.To)})
		return slices.DeleteFunc(both, func(p *Player) bool { return p == nil })
	}
	return append(c.players(), c.allWatchers()...)
}
