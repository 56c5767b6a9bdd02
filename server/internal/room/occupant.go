package room

import (
	"errors"

	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// Occupant is whoever has joined a room, as the room sees it. The room calls it on
// its own goroutine, so no method may block.
type Occupant interface {
	Sink
	// Save takes the newest state of the player. The first comes before any frame.
	Save(Snapshot)
	// Reject says that the client broke the protocol, and should be cut off.
	Reject(error)
	// Gone is the last call.
	Gone(Departure)
}

// Seat is an occupant's hold on a room, which may be on another machine.
type Seat interface {
	// Send passes on a message from the client. It blocks while the room is behind.
	Send(*proto.C_Play)
	// Order passes on what the player's own server wants done. It blocks as Send does.
	Order(Order)
	// Leave asks to be taken out. Gone follows, within the linger time.
	Leave(Parting)
}

// Snapshot is a player at one moment: all that another room would need to go on from there.
type Snapshot struct {
	Character world.Character
	Carry     world.Carry
	Client    Client
	Vitals    world.Vitals
	// FloorMap is a floor as the map stream carries it. Only the first snapshot of an epoch has it.
	FloorMap []byte `json:",omitempty"`
	Watchers int    `json:",omitempty"`
}

// Client is what rooms keep of one connection.
type Client struct {
	// Epoch is the last one that the client was given.
	Epoch uint32
	// ResumeToken is passed on to the client.
	ResumeToken uint64
	// What the client last said of its viewport and its round trip.
	ViewX, ViewY, RoundTrip uint32
	// Old is set for one from before there were things.
	Old bool `json:",omitempty"`
}

// Request asks a room to let a player in.
type Request struct {
	Snapshot
	To    world.Place
	Entry Entry
	// Party is the id of the player's, or 0.
	Party    int64    `json:",omitempty"`
	Audience Audience `json:",omitzero"`
	// Building is set while the player is in the editor.
	Building bool `json:",omitempty"`
	// Watch, if set, asks only to watch the Character with that ID. The occupant then gets a floor's map, frames and Gone.
	Watch *Watch `json:",omitempty"`
	// Rank is higher for each request for this character, from whichever server, and
	// than any revision that it has had. Its revisions go on from there, so a body
	// that a lost request left behind is never mistaken for the newer.
	Rank int64
}

// Entry says when a room with a capacity lets a player in. One who is resuming always gets in.
type Entry uint8

// The entries.
const (
	// IfSpace is below the capacity.
	IfSpace Entry = iota
	// AsFriend is below twice the capacity: a friend's copy is usually the full one.
	AsFriend
	// IfResuming is not otherwise.
	IfResuming
)

// ErrFull is returned by a Join that its Entry does not allow.
var ErrFull = errors.New("the room is full")

// ErrSuperseded is returned by a Join for a character who is there under a higher Rank.
var ErrSuperseded = errors.New("a newer connection has the character")

// Delay is a failure to join that will pass, in words for the waiting player.
type Delay string

func (d Delay) Error() string { return string(d) }

// Departure is the end of a stay in a room.
type Departure struct {
	Why Parting
	// To is where to enter next, if Why is Onward.
	To world.Place
	// Notices are for the player: what they have yet to read, and why they go if they could not have foreseen it.
	Notices []string
}

// Parting is why an occupant and a room part.
type Parting uint8

// The partings.
const (
	// Quit is a player who said goodbye.
	Quit Parting = iota
	// Dropped is a lost link.
	Dropped
	// Replaced is a connection that gives way to a newer one, which may resume.
	Replaced
	// Onward is a portal or a respawn: the occupant joins its next room.
	Onward
	// Closed is a room that has stopped or failed: the occupant may join it anew.
	Closed
)
