package session

import (
	"sync"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/world"
)

// Login says who would like to play.
type Login struct {
	// ID is that of a character that Key owns, or 0 for a new one, or negative for a guest's.
	ID               int64
	Key, Name, Class string
	// Resuming is set for a client that comes back by itself, and so must not
	// displace a newer connection. Its Client.ResumeToken is then the one that it had.
	Resuming bool
	Client   room.Client
}

func (l Login) owned() bool { return l.ID > 0 }

// Conn is a connection, as Travel sees it. No method may block, or call back.
type Conn interface {
	room.Sink
	// Inform sends the player a line from the server.
	Inform(text string)
	// Entered says that the login was accepted.
	Entered(world.Character)
	// Present says which room the character has joined, and how it stands there.
	Present(in world.RoomID, s room.Snapshot)
	// Company returns the character's party as it is now.
	Company() social.Company
	// StartRun returns the first floor of a run for the character: a friend's, or a new one. The error says why not.
	StartRun(daily bool) (world.RoomID, error)
	// End asks for the connection to be ended.
	End(cause error)
	// Done is the last call: the character has left the game, or gone on under a
	// newer connection. If refused is not nil, the login was turned down instead.
	Done(refused error)
}

// Visit is one connection's time with a character.
type Visit struct {
	travel *Travel
	conn   Conn
	// login's Client is kept as rooms last gave it.
	login   Login
	journey *journey
	// over is set once the connection has ended, and parting is then how the body should leave.
	over    bool
	parting room.Parting
	// entered is set once it has been given the character, and arrived once it has been in a room.
	entered, arrived bool
	// delay is why it was last told to wait.
	delay room.Delay
	// friend is whose copy of a room to enter next.
	friend friend
	floorMap

	// seatMu is held through a join, so that the client's answer to its first
	// frame cannot arrive before there is a seat to pass it to.
	seatMu sync.Mutex
	seat   room.Seat
}

type friend struct {
	name string
	room world.RoomID
}

// NewVisit returns a visit that has yet to Begin.
func (t *Travel) NewVisit(l Login, c Conn) *Visit { return &Visit{travel: t, conn: c, login: l} }

// Begin asks for the character to be put in the game. The answer is a call of Entered or Done.
func (v *Visit) Begin() {
	v.travel.do(func() {
		if err := v.travel.enter(v); err != nil {
			v.conn.Done(err)
		}
	})
}

// Send passes a client's message to its room, and blocks while that is behind.
// A room that the character has already left ignores it.
func (v *Visit) Send(m *proto.C_Play) {
	if seat := v.lastSeat(); seat != nil {
		seat.Send(m)
	}
}

// Order passes one to the room, as Send would.
func (v *Visit) Order(o room.Order) {
	if seat := v.lastSeat(); seat != nil {
		seat.Order(o)
	}
}

// Packed returns the map with a hash as the map stream carries it, or nil.
func (v *Visit) Packed(hash wire.MapHash) []byte {
	return v.packed(hash, v.travel.config.Rooms.Atlas())
}

func (v *Visit) lastSeat() room.Seat {
	v.seatMu.Lock()
	defer v.seatMu.Unlock()
	return v.seat
}

// Follow has the character enter a friend's copy of a room: now if it is on that map, or else when it gets there.
func (v *Visit) Follow(name string, to world.RoomID) {
	v.step(func() { v.friend = friend{name, to} })
}

// Regroup says that the Conn's Company has changed.
func (v *Visit) Regroup() { v.step(func() {}) }

// Leave says that the connection has ended, and how. Done follows.
func (v *Visit) Leave(why room.Parting) {
	v.step(func() { v.over, v.parting = true, why })
}

// step makes a change, and lets the journey act on it if it is still this visit's.
func (v *Visit) step(change func()) {
	v.travel.do(func() {
		change()
		if j := v.journey; j != nil && j.visit == v {
			j.advance()
		}
	})
}

// end has the connection ended, and goes on as if it had been.
func (v *Visit) end(cause error) {
	if !v.over {
		v.over, v.parting = true, parting(cause)
		v.conn.End(cause)
	}
}

func (v *Visit) token() uint64 { return v.login.Client.ResumeToken }

// halt tells the client that it is in no room for now.
func (v *Visit) halt(reason string) {
	if !v.over {
		v.conn.Frame(haltFrame(reason))
	}
}

func haltFrame(reason string) []byte {
	encoded, err := wire.Append(nil, &proto.S_Frame{Leave: &proto.S_LeaveGame{Reason: reason}})
	if err != nil {
		panic(err) // only invalid UTF-8 can fail, and the reasons are the server's own
	}
	return encoded
}

// wait tells the client why it must, unless it knows.
func (v *Visit) wait(why room.Delay) {
	if why != v.delay {
		v.delay = why
		v.halt(string(why))
	}
}
