// Package room joins a world to its players: it paces their commands, works out
// what each can see, and sends them frames. A Room is plain state that is told
// the time; Directory gives each one a goroutine and a clock.
package room

import (
	"math"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/world"
)

const (
	never rules.Millis = math.MaxInt64
	// saveInterval leaves the store half of the one second that a crash may lose.
	// What a player earns does not wait for it.
	saveInterval = 5 * world.Tick
)

// Room is one running map. One goroutine owns it, and it never blocks.
type Room struct {
	atlas    *Atlas
	prepared *prepared
	world    *world.Room

	// members are on the board, each tagged with its place here. parked are off it, and may resume.
	members []*Member
	parked  []*Member
	byID    map[grid.ID]*Member
	agenda  agenda
	tickAt  rules.Millis
	// frameInterval is the least time between one viewer's frames.
	frameInterval rules.Millis
	// outcomes counts commands by refusal, for whoever meters the room.
	outcomes [rules.Unavailable + 1]int

	// viewX and viewY are the largest viewport here, which bounds who can see a change.
	viewX, viewY int
	near         []world.Listing
	framer       framer
}

// New returns a room that the atlas has, and makes its map if it is a floor. nextID must return a greater id each time.
func New(atlas *Atlas, id world.RoomID, seed uint64, nextID func() grid.ID) *Room {
	r := &Room{atlas: atlas, prepared: atlas.resolve(id), byID: map[grid.ID]*Member{}, frameInterval: shortestInterval}
	r.world = world.New(world.Config{ID: id, Setup: atlas.setup(id, r.prepared), Seed: seed, NextID: nextID}, 0)
	return r
}

// World returns the room's world, to be looked at only.
func (r *Room) World() *world.Room { return r.world }

// Advance does all that is due by now: the update, held commands and frames.
// It returns when it should next be called, if nothing else happens first.
func (r *Room) Advance(now rules.Millis) rules.Millis {
	r.catchUp(now)
	for v := r.agenda.take(now); v != nil; v = r.agenda.take(now) {
		if v.member != nil {
			r.runCommands(v.member, now)
		}
		if v.frameDue() <= now {
			r.sendFrame(v, now)
		}
		r.agenda.update(v)
	}
	if len(r.members) == 0 {
		return never
	}
	return min(r.tickAt, r.agenda.soonest())
}

// catchUp runs the update if it is due. A room that has fallen behind skips the
// ticks that it missed. Everything that is told the time calls this first, so
// that the world's time never runs backwards.
func (r *Room) catchUp(now rules.Millis) {
	if r.agenda.filed == 0 {
		r.agenda.next = now
	}
	if now < r.tickAt {
		return
	}
	tick := now - now%world.Tick
	r.tickAt = tick + world.Tick
	r.world.Update(tick)
	r.broadcast()
	// Backwards, because members leave as it goes.
	for i := len(r.members) - 1; i >= 0; i-- {
		m := r.members[i]
		switch {
		case m.player.Leaving:
			r.sendOn(m, now)
		case now >= m.lingerUntil:
			r.park(m, Dropped, now)
		case m.unsaved && (tick >= m.savedAt+saveInterval || m.savedEarned != m.player.Earned):
			r.save(m, now)
		}
	}
}

// Close saves everyone and lets them go.
func (r *Room) Close(now rules.Millis) {
	for len(r.members) > 0 {
		r.release(r.members[len(r.members)-1], Closed, now)
	}
	r.agenda = agenda{}
}

// abandon lets everyone go without touching the world, which a panic may have left broken.
func (r *Room) abandon() {
	for _, m := range r.members {
		m.part(Closed)
	}
}
