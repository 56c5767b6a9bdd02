package session

import (
	"testing"

	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
)

// mined is a directory with two traps. Joining as jinx panics in the session,
// and the first frame for bomb panics on its room's goroutine.
type mined struct {
	*room.Directory
	blown bool
}

type bomb struct{ room.Occupant }

func (bomb) Frame([]byte) { panic("boom") }

func (m *mined) Join(q room.Request, occupant room.Occupant) (room.Seat, error) {
	switch {
	case q.Character.Name == "jinx":
		panic("boom")
	case q.Character.Name == "bomb" && !m.blown:
		m.blown, occupant = true, bomb{occupant}
	case q.Character.Name == "far":
		q.To.Room.Map = "forest"
	}
	return m.Directory.Join(q, occupant)
}

func TestAPanicCostsOneConnectionOrOneRoom(t *testing.T) {
	h := newHost(t, func(d *room.Directory) Rooms { return &mined{Directory: d} })
	ann, far := h.enter("ann"), h.enter("far")
	cell := ann.Me.Body.Cell
	if jinx := h.enter("jinx"); jinx.Err == nil || jinx.Err.Error() != "The server ran into a fault." {
		t.Errorf("jinx ended with %v", jinx.Err)
	}
	h.enter("bomb")
	h.until(ann, func() bool { return ann.Halted != "" })
	h.until(ann, func() bool { return ann.Present })
	far.Tell(&proto.C_Play{Sync: 1})
	h.until(far, func() bool { return far.Synced == 1 })
	if ann.Me.Body.Cell.Distance(cell) > 1 || far.Me.Epoch != 1 || ann.Err != nil {
		t.Errorf("ann is on %v, with %v; the other room is in epoch %d", ann.Me.Body.Cell, ann.Err, far.Me.Epoch)
	}
}
