package session

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/cango/cango/internal/names"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

const (
	replacedReason = "This character is now being played from somewhere else."
	// rejoinPause spaces the tries at a room that is restarting.
	rejoinPause = 250 * time.Millisecond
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
	// done is closed when the character is out of the game and saved.
	done chan struct{}

	mu     sync.Mutex
	ticket room.Ticket
	// claim is the character as it was loaded, with the right to save it.
	claim store.Record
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
	a.hurry(room.Replaced)
	a.session.end(Farewell{Reason: replacedReason})
}

func (a *avatar) start(claim store.Record, ignored []string) {
	a.mu.Lock()
	a.ticket.Character, a.claim, a.ignored = claim.Character, claim, ignored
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

// travel takes the character from room to room until the session ends.
func (a *avatar) travel() error {
	ctx := a.session.ctx
	for ctx.Err() == nil {
		seat, err := a.join()
		if errors.Is(err, world.ErrNoRoom) {
			return Farewell{Reason: "There is no free cell on this map. Please try again later."}
		}
		if err == nil {
			switch a.stay(seat) {
			case room.Onward:
				a.session.play.Send(&proto.S_Frame{Leave: &proto.S_LeaveGame{}})
				continue
			case room.Replaced:
				return Farewell{Reason: replacedReason}
			}
		}
		if ctx.Err() == nil {
			a.session.play.Send(&proto.S_Frame{Leave: &proto.S_LeaveGame{Reason: "This room is restarting"}})
		}
		select {
		case <-ctx.Done():
		case <-time.After(rejoinPause):
		}
	}
	return nil
}

func (a *avatar) join() (room.Seat, error) {
	rooms := a.session.hub.Rooms
	t := a.current()
	if all := rooms.Atlas().Maps; all.Map(t.Room) == nil {
		if t.Room != "" {
			a.session.log.Warn("a saved room is gone", "name", t.Name, "room", t.Room)
			a.session.inform("The room where you left off is gone, so you begin in " + all.First().Title + ".")
		}
		t.Room, t.Placed, t.Beside = all.First().Name, false, ""
	}
	a.seatMu.Lock()
	defer a.seatMu.Unlock()
	seat, err := rooms.Join(t, a)
	if err == nil {
		a.seat = seat
	}
	return seat, err
}

// stay waits for the room to let the character go, and asks it to when the session ends.
func (a *avatar) stay(seat room.Seat) room.Parting {
	ended := a.session.ctx.Done()
	for {
		select {
		case why := <-a.gone:
			return why
		case why := <-a.hurried:
			ended = nil
			seat.Leave(why)
		case <-ended:
			ended = nil
			seat.Leave(parting(context.Cause(a.session.ctx)))
		}
	}
}

func parting(cause error) room.Parting {
	if cause == errQuit {
		return room.Quit
	}
	if farewell, _ := errors.AsType[Farewell](cause); farewell.AtOnce {
		return room.Closed
	}
	return room.Dropped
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

// Frame implements room.Guest.
func (a *avatar) Frame(encoded []byte) {
	if !a.session.play.SendEncoded(encoded) {
		a.session.end(errBackedUp)
	}
}

// Save implements room.Guest.
func (a *avatar) Save(t room.Ticket) {
	a.mu.Lock()
	a.ticket, a.claim.Character = t, t.Character
	record := a.claim
	a.mu.Unlock()
	if t.ID > 0 {
		a.session.hub.Store.Save(record)
	}
}

// holds reports whether a record was saved under this avatar's claim.
func (a *avatar) holds(r store.Record) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.claim.ID == r.ID && a.claim.Fence == r.Fence
}

// Reject implements room.Guest.
func (a *avatar) Reject(err error) { a.session.end(err) }

// Gone implements room.Guest.
func (a *avatar) Gone(why room.Parting) { a.gone <- why }
