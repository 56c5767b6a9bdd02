package session

import (
	"context"
	"errors"
	"time"

	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// rejoinPause spaces the tries at a room that is restarting or moving.
const rejoinPause = 250 * time.Millisecond

// travel takes the character from room to room until the session ends.
func (a *avatar) travel() error {
	ctx := a.session.ctx
	// A new connection goes back to a further copy of a room only if its body is still there.
	entry, told := room.IfResuming, room.Delay("")
	for ctx.Err() == nil {
		seat, err := a.join(entry)
		if errors.Is(err, world.ErrNoRoom) {
			return Farewell{Reason: "There is no free cell on this map. Please try again later."}
		}
		if errors.Is(err, room.ErrSuperseded) {
			return Farewell{Reason: replacedReason}
		}
		if err == nil {
			entry, told = room.IfSpace, ""
			switch a.stay(seat) {
			case room.Replaced:
				return Farewell{Reason: replacedReason}
			case room.Closed:
				if a.superseded() {
					return Farewell{Reason: replacedReason}
				}
			default:
				a.halt("")
				continue
			}
		}
		delay, explained := errors.AsType[room.Delay](err)
		if !explained {
			delay = "This room is restarting"
		}
		if delay != told && ctx.Err() == nil {
			a.halt(string(delay))
			told = delay
		}
		select {
		case <-ctx.Done():
		case <-time.After(rejoinPause):
		}
	}
	return nil
}

// halt tells the client that it is in no room for now.
func (a *avatar) halt(reason string) {
	a.session.play.Send(&proto.S_Frame{Leave: &proto.S_LeaveGame{Reason: reason}})
}

// join enters the ticket's room: a friend's copy of it, the copy on the ticket,
// or else the first that has space.
func (a *avatar) join(entry room.Entry) (room.Seat, error) {
	rooms := a.session.hub.Rooms
	t := a.current()
	if all := rooms.Atlas().Maps; all.Map(t.Room) == nil {
		if t.Room != "" {
			a.session.log.Warn("a saved room is gone", "name", t.Name, "room", t.Room)
			a.session.inform("The room where you left off is gone, so you begin in " + all.First().Title + ".")
		}
		t.Room, t.Copy, t.Placed, t.Beside = all.First().Name, 0, false, ""
	}
	a.seatMu.Lock()
	defer a.seatMu.Unlock()
	try := func(n int, entry room.Entry) error {
		t.Copy, t.Entry = n, entry
		seat, err := rooms.Join(t, a)
		if err == nil {
			a.seat = seat
		}
		return err
	}
	own, err := t.Copy, room.ErrFull
	if friend := a.friend.Load(); friend != nil && friend.Room == t.Room {
		a.friend.Store(nil)
		if err = try(friend.Copy, room.AsFriend); err != nil {
			a.session.inform("There is no place for you beside " + friend.Name + " just now.")
			err = room.ErrFull
		}
	}
	if errors.Is(err, room.ErrFull) && own > 0 {
		err = try(own, entry)
	}
	for n := 0; errors.Is(err, room.ErrFull); n++ {
		err = try(n, room.IfSpace)
	}
	return a.seat, err
}

// stay waits for the room to let the character go, and asks it to when there is cause.
func (a *avatar) stay(seat room.Seat) room.Parting {
	ended := a.session.ctx.Done()
	for {
		select {
		case why := <-a.gone:
			return why
		case why := <-a.hurried:
			ended = nil
			seat.Leave(why)
		case <-a.following:
			// Like any other way out, this leaves the body in a fight for a while.
			a.halt("Going to your friend")
			seat.Leave(room.Quit)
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

// joinFriend is /join.
func (a *avatar) joinFriend(name string) error {
	if name == "" {
		return errUsage
	}
	s, here := a.session, a.current()
	friend, online := s.hub.Seek(name)
	switch {
	case !online:
		return errNobody
	case friend.Room == here.Room && friend.Copy == here.Copy:
		return userError("You are in the same room already.")
	}
	a.friend.Store(&friend)
	if friend.Room != here.Room {
		s.inform(friend.Name + " is in " + s.hub.Rooms.Atlas().Title(friend.Room) + ". Walk there, and you will be in the same copy.")
		return nil
	}
	s.inform("Joining " + friend.Name + ".")
	select {
	case a.following <- struct{}{}:
	default:
	}
	return nil
}
