// Package session serves connections: it reads their streams, keeps their
// deadlines, and carries each player from room to room.
package session

import (
	"log/slog"
	"sync"

	"github.com/cango/cango/internal/names"
	"github.com/cango/cango/internal/quota"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
)

// Rooms is where sessions find rooms, which may be on other machines.
type Rooms interface {
	Join(room.Ticket, room.Guest) (room.Seat, error)
	Atlas() *room.Atlas
}

// Config is what a hub needs.
type Config struct {
	Rooms      Rooms
	Store      *store.Store
	Log        *slog.Logger
	MaxPlayers int
}

// Hub is what the sessions of one server share: who is online.
type Hub struct {
	Config
	guesses *quota.Allowance

	mu sync.Mutex
	// online holds the avatars by names.Key of their name.
	online map[string]*avatar
}

// NewHub returns a hub with nobody online.
func NewHub(c Config) *Hub {
	h := &Hub{Config: c, online: map[string]*avatar{}, guesses: quota.NewAllowance(linkGuesses, linkGuessInterval)}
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
	all := make([]*avatar, 0, len(h.online))
	for _, a := range h.online {
		all = append(all, a)
	}
	return all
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

// enlist puts a online, unless its name is already, in which case it returns the holder.
func (h *Hub) enlist(a *avatar) (holder *avatar, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if holder = h.online[a.nameKey]; holder != nil {
		return holder, nil
	}
	if len(h.online) >= h.MaxPlayers {
		return nil, refusal("The server is full. Please try again later.")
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
