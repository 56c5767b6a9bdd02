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
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
)

// host is a hub with the built-in world, for real clients.
type host struct {
	t   *testing.T
	hub *Hub
}

// newHost reaches its rooms through what wrap makes of them.
func newHost(t *testing.T, wrap func(*room.Directory) Rooms) *host {
	h, log, figures := &host{t: t}, slog.New(slog.DiscardHandler), meter.New()
	atlas, err := room.NewAtlas(maps.Builtin(), nil)
	h.must(err)
	saves, err := store.OpenSQLite(t.Context(), "", log)
	h.must(err)
	rooms := room.NewDirectory(atlas, log, figures)
	t.Cleanup(func() { rooms.Close(); h.must(saves.Close()) })
	h.hub = NewHub(Config{Rooms: wrap(rooms), Store: saves, Log: log, Meter: figures, Limits: limits.Server{
		Players: 9, Watchers: 9, AccountsPerAddress: 9, Streams: 4, MessageBytes: 2048, Idle: time.Hour,
	}})
	return h
}

func (h *host) must(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) until(c *client.Client, done func() bool) {
	for h.t.Helper(); !done(); {
		select {
		case n := <-c.News():
			c.Take(n)
		case <-time.After(20 * time.Second):
			h.t.Fatalf("gave up waiting, when halted by %q", c.Halted)
		}
	}
}

func (h *host) connect(key string) *client.Client {
	c, err := client.Connect(h.t.Context(), client.Options{Dial: func(context.Context) (net.Conn, error) {
		near, far := net.Pipe()
		go func() { _ = h.hub.Serve(h.t.Context(), far, Peer{Key: key, Addr: far.RemoteAddr()}) }()
		return near, nil
	}})
	h.must(err)
	h.t.Cleanup(c.Drop)
	return c
}

func (h *host) enter(name string) *client.Client {
	c := h.connect(name)
	c.Enter(name, "knight")
	h.until(c, func() bool { return c.Present || c.Err != nil })
	return c
}
