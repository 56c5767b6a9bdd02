package session

import (
	"context"
	"log/slog"
	"net"
	"testing"
	"time"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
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
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	log, figures := slog.New(slog.DiscardHandler), meter.New()
	atlas, err := room.NewAtlas(maps.Builtin(), nil)
	must(err)
	saves, err := store.OpenSQLite(t.Context(), "", log)
	must(err)
	rooms := &mined{Directory: room.NewDirectory(atlas, log, figures)}
	t.Cleanup(func() { rooms.Close(); must(saves.Close()) })
	hub := NewHub(Config{Rooms: rooms, Store: saves, Log: log, Meter: figures, Limits: limits.Server{
		Players: 9, AccountsPerAddress: 9, Streams: 4, MessageBytes: 2048, Idle: time.Hour,
	}})
	until := func(c *client.Client, done func() bool) {
		for t.Helper(); !done(); {
			select {
			case n := <-c.News():
				c.Take(n)
			case <-time.After(20 * time.Second):
				t.Fatal("gave up waiting")
			}
		}
	}
	enter := func(name string) *client.Client {
		c, err := client.Connect(t.Context(), client.Options{Dial: func(context.Context) (net.Conn, error) {
			near, far := net.Pipe()
			go func() { _ = hub.Serve(t.Context(), far, Peer{Key: name, Addr: far.RemoteAddr()}) }()
			return near, nil
		}})
		must(err)
		t.Cleanup(c.Drop)
		c.Enter(name, "knight")
		until(c, func() bool { return c.Present || c.Err != nil })
		return c
	}
	ann, far := enter("ann"), enter("far")
	cell := ann.Me.Body.Cell
	if jinx := enter("jinx"); jinx.Err == nil || jinx.Err.Error() != "The server ran into a fault." {
		t.Errorf("jinx ended with %v", jinx.Err)
	}
	enter("bomb")
	until(ann, func() bool { return ann.Halted != "" })
	until(ann, func() bool { return ann.Present })
	far.Tell(&proto.C_Play{Sync: 1})
	until(far, func() bool { return far.Synced == 1 })
	if ann.Me.Body.Cell.Distance(cell) > 1 || far.Me.Epoch != 1 || ann.Err != nil {
		t.Errorf("ann is on %v, with %v; the other room is in epoch %d", ann.Me.Body.Cell, ann.Err, far.Me.Epoch)
	}
}
