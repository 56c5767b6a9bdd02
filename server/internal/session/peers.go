package session

import (
	"slices"
	"time"

	"github.com/cango/cango/server/internal/social"
)

// yieldTimeout is how long a character may take to leave for another server,
// which then claims it whether it has or not.
const yieldTimeout = 500 * time.Millisecond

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

// Reply lists those who were asked about, and are in a room.
type Reply struct {
	Players []social.Presence `json:",omitempty"`
	// Held says that the named character is in the game there, in a room or not, and stays.
	Held bool `json:",omitempty"`
}

// Answer replies to a query, for this server alone.
func (h *Hub) Answer(q Query) Reply {
	if !q.Yield {
		return Reply{Players: h.Community.Here(q.Name), Held: h.Travel.Holds(q.Name)}
	}
	if left := h.Travel.Yield(q.Name, q.Token); left != nil {
		select {
		case <-left:
		case <-time.After(yieldTimeout):
		}
	}
	// It may also have left a moment ago, and not be saved yet.
	_ = h.Store.FlushNamed(q.Name) // a failure is logged, and retried
	return Reply{Held: h.Travel.Holds(q.Name)}
}

func (h *Hub) askPeers(q Query) []Reply {
	if h.Peers == nil {
		return nil
	}
	return h.Peers.Ask(q)
}

// Elsewhere implements social.World.
func (h *Hub) Elsewhere(name string) (players []social.Presence) {
	for _, r := range h.askPeers(Query{Name: name}) {
		players = append(players, r.Players...)
	}
	return players
}

// inGame reports whether the named character is in the game, through any server.
func (h *Hub) inGame(name string) bool {
	return h.Travel.Holds(name) || slices.ContainsFunc(h.askPeers(Query{Name: name}), func(r Reply) bool { return r.Held })
}
