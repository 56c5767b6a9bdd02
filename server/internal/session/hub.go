// Package session serves connections: it reads their streams, keeps their
// deadlines, and carries each player from room to room.
package session

import (
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
)

// Rooms is where sessions find rooms, which may be on other machines.
type Rooms interface {
	Join(room.Ticket, room.Occupant) (room.Seat, error)
	Atlas() *room.Atlas
}

// Config is what a hub needs. The server's Config explains the settings.
type Config struct {
	Rooms Rooms
	// Peers is nil for a server on its own.
	Peers Peers
	Store *store.Store
	Log   *slog.Logger
	Meter *meter.Meter

	MOTD     string
	Private  bool
	Allow    []string
	Password string
	// Limits has every default filled in.
	Limits limits.Server
}

// Hub is what the sessions of one server share: who is online, and what each address has used.
type Hub struct {
	Config
	connections       quota.Census
	accounts, guesses *quota.Allowance

	mu       sync.Mutex
	sessions map[*session]struct{}
	// online holds the avatars by names.Key of their name.
	online map[string]*avatar
}

// NewHub returns a hub with nobody online.
func NewHub(c Config) *Hub {
	h := &Hub{
		Config: c, sessions: map[*session]struct{}{}, online: map[string]*avatar{},
		accounts: quota.NewAllowance(c.Limits.AccountsPerAddress, time.Hour/time.Duration(c.Limits.AccountsPerAddress)),
		guesses:  quota.NewAllowance(maxGuesses, guessInterval),
	}
	c.Store.OnFenced(func(r store.Record) {
		if a := h.find(names.Key(r.Name)); a != nil && a.holds(r) {
			a.replace()
		}
	})
	return h
}

// avatars returns everyone online, in no order.
func (h *Hub) avatars() []*avatar {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.online))
}

func (h *Hub) allSessions() []*session {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.sessions))
}

func (h *Hub) find(nameKey string) *avatar {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.online[nameKey]
}

// Players returns how many characters are in the game.
func (h *Hub) Players() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.online)
}

// Sessions returns how many connections there are, in the game or not.
func (h *Hub) Sessions() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.sessions)
}

// track counts a session until forget is called.
func (h *Hub) track(s *session) (forget func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sessions[s] = struct{}{}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.sessions, s)
	}
}

// enlist puts a online, unless its name is already, in which case it returns the holder.
func (h *Hub) enlist(a *avatar) (holder *avatar, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if holder = h.online[a.nameKey]; holder != nil {
		return holder, nil
	}
	if len(h.online) >= h.Limits.Players {
		h.Meter.Refuse("players")
		return nil, userError(fullReason)
	}
	h.online[a.nameKey] = a
	return nil, nil
}

func (h *Hub) delist(a *avatar) {
	h.mu.Lock()
	delete(h.online, a.nameKey)
	h.mu.Unlock()
	close(a.done)
}

// Hurry takes out at once the bodies that linger, for a server that is stopping.
func (h *Hub) Hurry() {
	for _, a := range h.avatars() {
		a.hurry(room.Closed)
	}
}
