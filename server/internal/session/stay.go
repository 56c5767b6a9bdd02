package session

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/world"
)

const errRestarting = room.Delay("This room is restarting")

// ranksPerRequest leaves room between two requests for the revisions of a body
// that nobody hears from, which lingers for some seconds.
const ranksPerRequest = 1 << 10

// stay is one visit's time in one room. It is that room's Occupant.
type stay struct {
	// Sink is the visit's connection: frames go round the machine.
	room.Sink
	journey *journey
	visit   *Visit
	room    world.RoomID
	seat    room.Seat
	// party, audience and building are as the room knows them.
	building bool
	party    int64
	audience room.Audience
	// begun is set at the first sign that the join worked: its answer, or a save that overtook it.
	begun bool
	// saved is set at its first snapshot.
	saved bool
	// leaving is set once the room has been asked to let the body go, and parting says how.
	leaving bool
	parting room.Parting
	// stranded is set once a newer connection has failed to take the body over.
	stranded bool
}

// choice is a room to try, and the terms on which to ask.
type choice struct {
	room  world.RoomID
	entry room.Entry
}

// join enters the destination: a friend's copy of it, the copy that it names, or else the first that has space.
func (j *journey) join() {
	c, v := j.travel.config, j.visit
	if atlas := c.Rooms.Atlas(); !atlas.Has(j.destination.Room) {
		first := atlas.Maps.First()
		if gone := j.destination.Room.Map; gone != "" {
			c.Log.Warn("a saved room is gone", "name", j.record.Name, "room", gone)
			v.conn.Inform("The room where you left off is gone, so you begin in " + first.Title + ".")
		}
		j.destination = world.Place{Room: world.RoomID{Map: first.Name}}
	}
	company := v.conn.Company()
	// A new connection goes back to a further copy only if its body is still there.
	own := choice{c.Rooms.Atlas().RoomFor(j.destination.Room, cmp.Or(company.Party, j.record.ID)), room.IfResuming}
	wished := j.wishedRoom(company, own.room)
	if v.arrived || own.room.Owner != 0 {
		own.entry = room.IfSpace
	}
	s, request := &stay{Sink: v.conn, journey: j, visit: v}, j.request()
	j.await(func() error {
		if wished.room.Map != "" && s.try(request, choice{wished.room, room.AsFriend}) == nil {
			return nil
		}
		err := room.ErrFull
		if own.room.Copy > 0 || own.room.Owner != 0 {
			err = s.try(request, own)
		}
		for id := (world.RoomID{Map: own.room.Map}); errors.Is(err, room.ErrFull) && own.room.Owner == 0; id.Copy++ {
			err = s.try(request, choice{id, room.IfSpace})
		}
		return err
	}, func(err error) {
		if wished.name != "" && (err != nil || s.room != wished.room) {
			v.conn.Inform("There is no place for you beside " + wished.name + " just now.")
		}
		j.joined(s, err)
	})
}

// wishedRoom returns a copy of the destination to try first, if any: that of a friend, or of the party.
// The one that was named is not own if its map has become private, or ceased to be, since that copy began.
func (j *journey) wishedRoom(company social.Company, own world.RoomID) (wished friend) {
	v, to := j.visit, j.destination.Room
	switch i := slices.IndexFunc(company.Rooms, func(id world.RoomID) bool { return id.Map == to.Map && !id.IsFloor() }); {
	case j.destination.Forced:
		wished.room = to
	case v.friend.room.Map == to.Map:
		wished, v.friend = v.friend, friend{}
	case slices.Contains(company.Rooms, to):
		wished.room = to
	case slices.Contains(company.Rooms, own):
		wished.room = own
	case i >= 0 && !j.destination.Within:
		wished.room = company.Rooms[i]
	}
	return wished
}

func (s *stay) isBehind(c social.Company) bool {
	return s.party != c.Party || s.building != c.Building || s.audience.Private != c.Audience.Private || !slices.Equal(s.audience.Ignored, c.Audience.Ignored)
}

// regroup tells the room of another party or audience, or that building has begun or ended.
func (j *journey) regroup() {
	s, company := j.stay, j.visit.conn.Company()
	s.party, s.audience, s.building = company.Party, company.Audience, company.Building
	order := room.Order{Party: new(s.party), Audience: s.audience, Building: s.building}
	j.await(func() error { s.seat.Order(order); return nil }, func(error) {})
}

func (j *journey) joined(s *stay, err error) {
	first := j.travel.config.Rooms.Atlas().Maps.First()
	delay, explained := errors.AsType[room.Delay](err)
	switch {
	case err == nil:
		s.begin()
	case errors.Is(err, world.ErrNoRoom) && s.room.Map != first.Name:
		j.visit.conn.Inform("There is no free cell where you were going, so you are in " + first.Title + ".")
		j.destination = world.Place{Room: world.RoomID{Map: first.Name}}
	case errors.Is(err, world.ErrNoRoom):
		j.visit.end(Farewell{Reason: "There is no free cell on this map. Please try again later."})
	case errors.Is(err, room.ErrSuperseded):
		j.giveUp()
	case explained:
		j.pause(delay)
	default:
		j.pause(errRestarting)
	}
}

// resume takes over the body that an older connection left in a room. If the
// body has moved on, the older stay's end is about to say where.
func (j *journey) resume() {
	old := j.stay
	if old.stranded {
		old.leave(room.Replaced)
		return
	}
	s, request := &stay{Sink: j.visit.conn, journey: j, visit: j.visit}, j.request()
	j.await(func() error { return s.try(request, choice{old.room, room.IfResuming}) }, func(err error) {
		if err == nil {
			s.begin()
		} else {
			old.stranded = true
		}
	})
}

// leaveForFriend leaves one copy of a room for another. Like any other way out, it leaves the body in a fight for a while.
func (j *journey) leaveForFriend() {
	if !j.stay.leaving {
		j.visit.halt("Going to your friend")
		j.stay.leave(room.Quit)
	}
}

func (j *journey) request() room.Request {
	j.rank = max(j.rank, j.record.Revision) + ranksPerRequest
	company := j.visit.conn.Company()
	return room.Request{
		Snapshot: room.Snapshot{Character: j.record.Character, Carry: j.carry, Client: j.visit.login.Client},
		To:       j.destination, Rank: j.rank, Party: company.Party, Audience: company.Audience, Building: company.Building,
	}
}

// try asks one room for a seat. It blocks, and so runs outside the machine.
func (s *stay) try(q room.Request, c choice) (err error) {
	v := s.visit
	v.seatMu.Lock()
	defer v.seatMu.Unlock()
	s.room, s.party, s.audience, s.building, q.To.Room, q.Entry = c.room, q.Party, q.Audience, q.Building, c.room, c.entry
	s.seat, err = v.travel.config.Rooms.Join(q, s)
	if err == nil {
		v.seat = s.seat
	}
	return err
}

// begin makes this the room that the character is in. Nothing else does.
func (s *stay) begin() {
	if !s.begun {
		s.begun, s.journey.stay = true, s
		s.visit.arrived, s.visit.delay = true, ""
	}
}

// leave asks the room to let the body go, unless it has been asked just that.
func (s *stay) leave(why room.Parting) {
	if !s.leaving || s.parting != why {
		s.leaving, s.parting = true, why
		s.journey.travel.config.Scheduler.Go(func() error { s.seat.Leave(why); return nil }, func(error) {})
	}
}

// Save implements room.Occupant.
func (s *stay) Save(snapshot room.Snapshot) {
	// One is borrowed since the step would take its own to the heap, twice a second for each player.
	borrowed := snapshots.Get().(*room.Snapshot)
	*borrowed = snapshot
	s.journey.travel.do(func() { s.take(borrowed) })
	*borrowed = room.Snapshot{}
	snapshots.Put(borrowed)
}

var snapshots = sync.Pool{New: func() any { return new(room.Snapshot) }}

func (s *stay) take(snapshot *room.Snapshot) {
	j := s.journey
	s.begin()
	s.visit.login.Client = snapshot.Client
	s.visit.keep(*snapshot)
	j.save(*snapshot)
	if j.stay == s {
		j.visit.conn.Present(s.room, *snapshot)
		j.reviewParcels(snapshot, !s.saved)
	}
	s.saved = true
}

// Reject implements room.Occupant.
func (s *stay) Reject(err error) { s.visit.step(func() { s.visit.end(err) }) }

// Gone implements room.Occupant.
func (s *stay) Gone(d room.Departure) {
	j := s.journey
	j.travel.do(func() {
		s.begin()
		if j.stay != s {
			return
		}
		j.stay = nil
		if d.Why == room.Onward {
			j.destination = d.To
		}
		for _, notice := range d.Notices {
			j.visit.conn.Inform(notice)
		}
		switch {
		case s.visit != j.visit:
		case d.Why == room.Replaced:
			j.held = false
			j.visit.end(errReplaced)
		case d.Why == room.Closed:
			j.evicted = true
		default:
			j.visit.halt("")
		}
		j.advance()
	})
}
