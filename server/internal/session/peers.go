package session

import (
	"context"
	"time"

	"github.com/cango/cango/internal/text/names"
)

const (
	// yieldTimeout is how long a character may take to leave for another server,
	// which then claims it whether it has or not.
	yieldTimeout = 500 * time.Millisecond
	// fenceTimeout is how long an absent database may keep a player from their room.
	fenceTimeout = 2 * time.Second
)

// Peers is the other servers of one world.
type Peers interface {
	// Tell has each of them Obey an order.
	Tell(Order)
	// Ask has each of them Answer, and returns the replies that came in time.
	Ask(Query) []Reply
}

// Query asks a server who is playing there: everyone, or the one with a Name.
type Query struct {
	Name string `json:",omitempty"`
	// Yield asks for that character to be taken out and saved, unless Token is
	// set and is not its connection's.
	Yield bool   `json:",omitempty"`
	Token uint64 `json:",omitempty"`
}

// Reply lists those who were asked about, and are still playing.
type Reply struct {
	Players []Presence `json:",omitempty"`
}

// Answer replies to a query, for this server alone.
func (h *Hub) Answer(q Query) (r Reply) {
	asked := []*avatar{h.find(names.Key(q.Name))}
	if q.Name == "" {
		asked = h.avatars()
	}
	for _, a := range asked {
		switch {
		case a == nil:
		case q.Yield && (q.Token == 0 || q.Token == a.token):
			a.replace()
			select {
			case <-a.done:
			case <-time.After(yieldTimeout):
			}
		case a.current().Room != "":
			r.Players = append(r.Players, a.presence())
		}
	}
	if q.Yield && len(r.Players) == 0 {
		// It may also have left a moment ago, and not be saved yet.
		_ = h.Store.FlushNamed(q.Name) // a failure is logged, and retried
	}
	return r
}

// superseded reports whether another server has taken the character while this
// one was frozen or cut off. Going back to its room would throw that player out.
func (a *avatar) superseded() bool {
	hub := a.session.hub
	a.mu.Lock()
	record := a.record
	a.mu.Unlock()
	ctx, cancel := context.WithTimeout(a.session.ctx, fenceTimeout)
	defer cancel()
	return hub.Peers != nil && hub.Store.Superseded(ctx, record)
}

// askPeers returns the players that the other servers reply with.
func (h *Hub) askPeers(q Query) (players []Presence) {
	if h.Peers != nil {
		for _, r := range h.Peers.Ask(q) {
			players = append(players, r.Players...)
		}
	}
	return players
}

// Announce has an order carried out throughout the world.
func (h *Hub) Announce(o Order) {
	if h.Peers != nil {
		h.Peers.Tell(o)
	}
	h.Obey(o)
}
