package session

import (
	"cmp"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
)

const (
	replacedReason = "This character is now being played from somewhere else."
	// leaveTimeout is how long a goodbye waits for the body to go, so that one who
	// leaves in peace is gone from all screens by the time their client exits.
	leaveTimeout = 200 * time.Millisecond
)

// ErrStopping is the cause with which a stopping server ends its sessions.
var ErrStopping = Farewell{Reason: "The server is stopping. Please come back in a moment.", Retry: true, AtOnce: true}

// avatar is a character in the game. It holds the one ticket that says which
// room the character is in, and it outlives its connection while the body lingers.
type avatar struct {
	session       *session
	name, nameKey string
	token         uint64

	gone chan room.Parting
	// hurried takes a reason to leave the room now, even if the body is lingering.
	hurried chan room.Parting
	// friend is whose copy of a room to enter next, and following asks to go there now.
	friend    atomic.Pointer[Presence]
	following chan struct{}
	// done is closed when the character is out of the game and saved.
	done chan struct{}

	mu     sync.Mutex
	ticket room.Ticket
	// record is the character as it was loaded, with the right to save it.
	record store.Record
	// ignored holds names.Key of those not heard. It is replaced, never changed.
	ignored []string

	// seatMu is held through a join, so that the client's answer to its first
	// frame cannot arrive before there is a seat to pass it to.
	seatMu sync.Mutex
	seat   room.Seat
}

func newAvatar(s *session, name string, m *proto.C_Enter) *avatar {
	a := &avatar{
		session: s, name: name, nameKey: names.Key(name), token: cmp.Or(m.GetResumeToken(), rand.Uint64()|1),
		gone: make(chan room.Parting, 1), hurried: make(chan room.Parting, 1), done: make(chan struct{}),
		following: make(chan struct{}, 1),
	}
	a.ticket = room.Ticket{ResumeToken: a.token, ViewX: m.GetView().GetX(), ViewY: m.GetView().GetY()}
	return a
}

func (a *avatar) hurry(why room.Parting) {
	select {
	case a.hurried <- why:
	default:
	}
}

// replace makes way for a newer connection.
func (a *avatar) replace() {
	a.session.end(Farewell{Reason: replacedReason}) // first, so that it enters no further room
	a.hurry(room.Replaced)
}

func (a *avatar) start(record store.Record, ignored []string) {
	a.mu.Lock()
	a.ticket.Character, a.ticket.Fence, a.record, a.ignored = record.Character, record.Fence, record, ignored
	a.mu.Unlock()
	s := a.session
	s.avatar.Store(a)
	s.log.Info("player entered", "name", a.name, "key", s.peer.Key)
	s.spawn(func() error {
		defer s.hub.delist(a)
		defer s.log.Info("player left", "name", a.name)
		return a.travel()
	})
}

func (a *avatar) awaitLeaving() {
	select {
	case <-a.done:
	case <-time.After(leaveTimeout):
	}
}

func (a *avatar) current() room.Ticket {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.ticket
}

// send passes a client's message to its room. A room that the character has
// already left ignores it.
func (a *avatar) send(m *proto.C_Play) {
	a.seatMu.Lock()
	seat := a.seat
	a.seatMu.Unlock()
	if seat != nil {
		seat.Send(m)
	}
}

// Frame implements room.Occupant.
func (a *avatar) Frame(encoded []byte) {
	if !a.session.play.SendEncoded(encoded) {
		a.session.end(errBackedUp)
	}
}

// Save implements room.Occupant.
func (a *avatar) Save(t room.Ticket) {
	a.mu.Lock()
	a.ticket, a.record.Character = t, t.Character
	record := a.record
	a.mu.Unlock()
	if t.ID > 0 {
		a.session.hub.Store.Save(record)
	}
}

// holds reports whether a record was saved under this avatar's claim.
func (a *avatar) holds(r store.Record) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.record.ID == r.ID && a.record.Fence == r.Fence
}

// Reject implements room.Occupant.
func (a *avatar) Reject(err error) { a.session.end(err) }

// Gone implements room.Occupant.
func (a *avatar) Gone(why room.Parting) { a.gone <- why }
