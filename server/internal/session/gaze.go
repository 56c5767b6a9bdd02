package session

import (
	"strings"
	"sync"

	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// gaze is a watcher's time in one room. It is that room's Occupant.
type gaze struct {
	watcher *watcher
	seat    room.Seat
	room    world.RoomID
	gone    chan struct{}

	// mu guards the rest until it is over.
	mu           sync.Mutex
	over, framed bool
	reason       string
}

// attend has the watcher hear the room, unless it has been turned away.
func (g *gaze) attend() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.over {
		g.watcher.player.Attend(g.room)
	}
}

// close ends it from the watcher's side, unless the room has.
func (g *gaze) close() {
	g.mu.Lock()
	open := !g.over
	g.over = true
	g.mu.Unlock()
	if open {
		g.seat.Leave(room.Quit)
	}
}

func (g *gaze) Frame(encoded []byte) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.over {
		return
	}
	g.framed = true
	if !g.watcher.play.SendEncoded(encoded) {
		g.watcher.end(errBackedUp)
	}
}

func (g *gaze) Save(s room.Snapshot) { g.watcher.keep(s) }

func (g *gaze) Reject(err error) { g.watcher.end(err) }

func (g *gaze) Gone(d room.Departure) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.over {
		g.over, g.reason = true, strings.Join(d.Notices, " ")
		close(g.gone)
	}
}
