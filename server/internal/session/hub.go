// Package session serves connections: it reads their streams, keeps their
// deadlines, and carries each player from room to room.
package session

import (
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/schedule"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
)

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
	// NoGuests turns away those without a key, and SilentGuests keeps them from speaking.
	NoGuests, SilentGuests bool
	Words                  names.Words
	// Limits has every default filled in.
	Limits   limits.Server
	Building social.Building
}

// Hub is what the sessions of one server share.
type Hub struct {
	Config
	Travel    *Travel
	Community *social.Community

	connections       quota.Census
	accounts, guesses *quota.Allowance

	watchers atomic.Int64

	mu       sync.Mutex
	sessions map[*session]struct{}

	// writers send the frames of all sessions.
	writers wire.Crew
}

// NewHub returns a hub with nobody online.
func NewHub(c Config) *Hub {
	h := &Hub{
		Config: c, sessions: map[*session]struct{}{},
		accounts: quota.NewAllowance(c.Limits.AccountsPerAddress, time.Hour/time.Duration(c.Limits.AccountsPerAddress)),
		guesses:  quota.NewAllowance(maxGuesses, guessInterval),
	}
	h.Travel = NewTravel(TravelConfig{
		Scheduler: schedule.NewReal(c.Meter.Panicked("connection", c.Log)),
		Rooms:     c.Rooms, Store: c.Store, Peers: c.Peers, Log: c.Log, Meter: c.Meter, MaxPlayers: c.Limits.Players,
	})
	h.Community = social.New(social.Config{
		World: h, Atlas: c.Rooms.Atlas, Store: c.Store, Meter: c.Meter, Guesses: h.guesses, Limited: h.Limited,
		Limits: c.Limits, Words: c.Words, SilentGuests: c.SilentGuests, Building: c.Building,
	})
	c.Store.OnTrouble(h.tellLoss, h.tellRisk)
	return h
}

func (h *Hub) allSessions() []*session {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.sessions))
}

// Sessions returns how many connections there are, in the game or not.
func (h *Hub) Sessions() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.sessions)
}

// Watchers returns how many of those are watching.
func (h *Hub) Watchers() int { return int(h.watchers.Load()) }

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
