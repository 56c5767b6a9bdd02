package session

import (
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/world"
)

// Peers is the other servers of one world.
type Peers interface {
	// Tell has each of them Obey an order.
	Tell(Order)
	// Listen says whether this one wants the orders that are for a room. It never blocks.
	Listen(room world.RoomID, on bool)
	// Ask has each of them Answer, and returns the replies that came in time.
	Ask(Query) []Reply
}

// Query asks a server who is playing there: everyone, or the one with a Name.
type Query struct {
	Name string `json:",omitempty"`
	// Yield asks for that character to be handed back, unless Token is set and is
	// not its connection's. It only hastens what the database would bring about.
	Yield bool   `json:",omitempty"`
	Token uint64 `json:",omitempty"`
	// Said asks for the lines that were lately heard under that name.
	Said bool `json:",omitempty"`
	// Alike asks too about names that could pass for that one.
	Alike bool `json:",omitempty"`
}

// Reply lists those who were asked about, and are in a room.
type Reply struct {
	Players []social.Presence `json:",omitempty"`
	Said    []social.Post     `json:",omitempty"`
	// Held says that the named character is in the game there, in a room or not, and stays.
	Held bool `json:",omitempty"`
	// Alike says the same of one whose name looks like that.
	Alike bool `json:",omitempty"`
}

// Answer replies to a query, for this server alone. It does not block.
func (h *Hub) Answer(q Query) Reply {
	r := h.Travel.Answer(q)
	r.Players = h.Community.Here(q.Name)
	if q.Said {
		r.Said = h.Community.Said(q.Name)
	}
	return r
}

// Answer is Travel's part of a reply.
func (t *Travel) Answer(q Query) Reply {
	if q.Yield {
		t.yield(q.Name, q.Token)
	}
	return Reply{Held: t.Holds(q.Name), Alike: q.Alike && t.holdsAlike(q.Name)}
}

// Elsewhere implements social.World.
func (h *Hub) Elsewhere(name string) (players []social.Presence) {
	if h.Peers == nil {
		return nil
	}
	for _, r := range h.Peers.Ask(Query{Name: name}) {
		players = append(players, r.Players...)
	}
	return players
}

// SaidElsewhere implements social.World.
func (h *Hub) SaidElsewhere(name string) (lines []social.Post) {
	if h.Peers == nil {
		return nil
	}
	for _, r := range h.Peers.Ask(Query{Name: name, Said: true}) {
		lines = append(lines, r.Said...)
	}
	return lines
}

// Listen implements social.World.
func (h *Hub) Listen(room world.RoomID, on bool) {
	if h.Peers != nil {
		h.Peers.Listen(room, on)
	}
}
