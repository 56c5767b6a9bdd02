package room

import (
	"errors"
	"strconv"

	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// Occupant is whoever has joined a room, as the room sees it. The room calls it on
// its own goroutine, so no method may block.
type Occupant interface {
	// Frame takes an encoded frame, which is only valid during the call.
	Frame(encoded []byte)
	// Save takes the newest state of the character.
	Save(Ticket)
	// Reject says that the client broke the protocol, and should be cut off.
	Reject(error)
	// Gone is the last call. The last Save says where the character goes next.
	Gone(Parting)
}

// Seat is an occupant's hold on a room, which may be on another machine.
type Seat interface {
	// Send passes on a message from the client. It blocks while the room is behind.
	Send(*proto.C_Play)
	// Leave asks to be taken out. Gone follows, within the linger time.
	Leave(Parting)
}

// Ticket is all that a room needs to let a player in.
type Ticket struct {
	world.Traveller
	Entry Entry
	// Fence is higher for each connection that takes the character up.
	Fence int64
	// Epoch is the last one that the client was given.
	Epoch uint32
	// ResumeToken is passed on to the client.
	ResumeToken uint64
	// What the client last said of its viewport and its round trip.
	ViewX, ViewY, RoundTrip uint32
}

// RoomKey names the copy of the room that the ticket is for.
func (t Ticket) RoomKey() string {
	if t.Copy == 0 {
		return t.Room
	}
	return t.Room + "/" + strconv.Itoa(t.Copy+1) // no map's name has a slash
}

// Entry says when a room with a capacity lets a ticket in. One who is resuming always gets in.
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

// ErrFull is returned by a Join that its ticket's Entry does not allow.
var ErrFull = errors.New("the room is full")

// ErrSuperseded is returned by a Join for a character who is there under a later Fence.
var ErrSuperseded = errors.New("a newer connection has the character")

// Delay is a failure to join that will pass, in words for the waiting player.
type Delay string

func (d Delay) Error() string { return string(d) }

// Parting is why an occupant and a room part.
type Parting uint8

// The partings.
const (
	// Quit is a player who said goodbye.
	Quit Parting = iota
	// Dropped is a lost link.
	Dropped
	// Replaced is a connection that gives way to a newer one.
	Replaced
	// Onward is a portal or a respawn: the occupant joins its next room.
	Onward
	// Closed is a room that has stopped or failed: the occupant may join it anew.
	Closed
)
