package session

import (
	"sync/atomic"
	"testing"

	"github.com/cango/cango/server/internal/room"
)

// remote is the rooms of a node that can be lost.
type remote struct {
	*room.Directory
	lost atomic.Bool
}

func (r *remote) Join(q room.Request, occupant room.Occupant) (room.Seat, error) {
	if r.lost.Load() {
		return nil, room.Delay("This room is moving to another machine")
	}
	return r.Directory.Join(q, occupant)
}

func TestAWatcherWaitsWithItsPlayerForALostRoom(t *testing.T) {
	node := new(remote)
	h := newHost(t, func(d *room.Directory) Rooms { node.Directory = d; return node })
	ann, cat := h.enter("ann"), h.connect("cat")
	cat.Watch("ann")
	h.until(cat, func() bool { return cat.Me != nil })

	node.lost.Store(true)
	for _, id := range node.Running() {
		node.Stop(id)
	}
	h.until(cat, func() bool { return cat.Halted != "" })
	if cat.Halted != "ann is waiting for a room, and so are you." {
		t.Errorf("the watcher is told %q", cat.Halted)
	}
	node.lost.Store(false)
	h.until(cat, func() bool { return cat.Halted == "" && cat.Me.Watchers == 1 })

	ann.Drop()
	h.hub.Travel.Stop()
	h.until(cat, func() bool { return cat.Halted == "ann is not playing just now." })
}
