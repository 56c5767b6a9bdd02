package sim

import (
	"cmp"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/world"
)

// venue is a running room. It stands in for the room's goroutine.
type venue struct {
	*room.Room
	sim     *simulation
	roomMap *maps.Map
	// origin is when the room's own clock read 0.
	origin, wakeAt rules.Millis
	// seats are those whose occupants are not Gone.
	seats   []*seat
	stopped bool
}

// venue returns a room, and starts it if need be.
func (s *simulation) venue(id world.RoomID) *venue {
	if i := slices.IndexFunc(s.venues, func(v *venue) bool { return v.World().ID == id }); i >= 0 {
		return s.venues[i]
	}
	// The rooms' clocks differ by whole ticks, so that all are at rest at once.
	v := &venue{sim: s, origin: s.now - s.now%world.Tick - world.Tick*s.between(0, 1000)}
	v.Room = room.New(s.atlas, id, s.rand.Uint64(), func() grid.ID { s.lastID++; return s.lastID })
	v.roomMap, s.venues = v.World().Map, append(s.venues, v)
	return v
}

// do runs a job in the room, and then whatever else is due there.
func (v *venue) do(job func(now rules.Millis)) {
	s, now := v.sim, v.sim.now-v.origin
	if v.stopped {
		return
	}
	job(now)
	if next := v.Advance(now); next != v.wakeAt && next-now <= world.Tick {
		v.wakeAt = next
		s.after(next-now, func() {
			if v.wakeAt == next {
				v.do(func(rules.Millis) {})
			}
		})
	}
	for _, watch := range s.watchers {
		watch(v)
	}
}

// objects returns everything in the room.
func (v *venue) objects() []*world.Object {
	var all []*world.Object
	for _, l := range v.World().Near(nil, grid.Cell{}, v.roomMap.Grid.Width(), v.roomMap.Grid.Height()) {
		all = append(all, l.Object)
	}
	return all
}

// stop ends the room in good order, as when it moves to another node.
func (v *venue) stop() {
	v.do(v.Close)
	v.crash()
}

// crash ends the room without a last save, as a panic or the loss of its node does.
func (v *venue) crash() {
	v.stopped = true
	v.sim.venues = slices.DeleteFunc(v.sim.venues, func(other *venue) bool { return other == v })
	for _, st := range slices.Clone(v.seats) {
		st.lose()
		st.Gone(room.Departure{Why: room.Closed})
	}
}

// Join implements session.Rooms. One that goes wrong may yet reach its room, unheard and perhaps late.
func (n *node) Join(q room.Request, occupant room.Occupant) (room.Seat, error) {
	s := n.sim
	st := &seat{occupant: occupant, conn: n.accepted[s.players[q.Character.ID-1]]}
	if s.joinFails == 0 || !s.oneIn(s.joinFails) {
		return st, st.join(q)
	}
	if s.cluster {
		st.unheard = true
		s.after(s.between(0, 1)*s.between(0, 3000), func() {
			if st.join(q) == nil {
				st.Leave(room.Dropped)
			}
		})
	}
	return nil, room.Delay("This room is moving")
}

func (st *seat) join(q room.Request) (err error) {
	p := st.conn.player
	v := p.sim.venue(q.To.Room)
	st.venue = v
	v.do(func(now rules.Millis) {
		if st.member, err = v.Join(q, st, now); err != nil {
			return
		}
		v.seats = append(v.seats, st)
		if st.unheard && p.last != nil && p.last.member.Player() == st.member.Player() {
			p.last.lose() // it has taken the body over
		} else if !st.unheard && st.conn.node == p.accepted.node {
			p.seat, p.last = st, st
		}
	})
	return err
}

// seat stands between a room and its occupant, as a relay does, so that both ways can be watched and delayed.
type seat struct {
	occupant room.Occupant
	conn     *connection
	venue    *venue
	member   *room.Member
	epoch    uint32
	// clearAt is the earliest that the room's next word can arrive.
	clearAt rules.Millis
	queue   []func()
	// lostAt is when what befalls its body ceased to reach its node, or 0.
	lostAt  rules.Millis
	unheard bool
}

func (st *seat) Send(m *proto.C_Play) {
	st.venue.do(func(now rules.Millis) { st.venue.Receive(st.member, m, now) })
}

func (st *seat) Order(o room.Order) {
	st.venue.do(func(now rules.Millis) {
		if o.Gift != nil || o.Delivery != nil {
			st.venue.Advance(now) // so that all that is booked is the order's doing
			defer bookGifts(st.member.Player().Character())()
		}
		st.venue.Obey(st.member, o, now)
	})
}

func (st *seat) lose() { st.lostAt = cmp.Or(st.lostAt, st.venue.sim.now) }

// cut breaks the relay. Each end takes the other for gone.
func (st *seat) cut() {
	st.lose()
	st.relay(func() { st.occupant.Gone(room.Departure{Why: room.Closed}) })
	st.unheard = true
	st.venue.do(func(now rules.Millis) { st.venue.Leave(st.member, room.Dropped, now) })
}

func (st *seat) Leave(why room.Parting) {
	st.venue.do(func(now rules.Millis) { st.venue.Leave(st.member, why, now) })
}

// relay makes a call on the occupant, in order.
func (st *seat) relay(call func()) {
	s := st.venue.sim
	if st.unheard {
		return
	}
	if s.relayLag == 0 && !s.cluster {
		call()
		return
	}
	st.clearAt = max(st.clearAt, s.now+s.between(0, s.relayLag))
	st.queue = append(st.queue, call)
	s.after(st.clearAt-s.now, func() {
		st.conn.node.run(func() {
			next := st.queue[0]
			st.queue = st.queue[1:]
			next()
		})
	})
}

func (st *seat) Frame(encoded []byte) {
	var applied func()
	if framed := st.conn.player.onFrame; framed != nil {
		applied = framed(encoded)
	}
	encoded = slices.Clone(encoded)
	st.relay(func() {
		st.conn.applied = applied
		st.occupant.Frame(encoded)
	})
}

func (st *seat) Save(snapshot room.Snapshot) {
	st.epoch, st.conn.player.saved = snapshot.Client.Epoch, snapshot.Character
	st.relay(func() { st.occupant.Save(snapshot) })
}

func (st *seat) Reject(err error) { st.relay(func() { st.occupant.Reject(err) }) }

func (st *seat) Gone(d room.Departure) {
	p, v := st.conn.player, st.venue
	v.seats = slices.DeleteFunc(v.seats, func(other *seat) bool { return other == st })
	// Not at once, so that the watchers see its last moment.
	v.sim.after(0, func() {
		if p.seat == st {
			p.seat = nil
		}
	})
	st.relay(func() { st.occupant.Gone(d) })
	if p.onGone != nil {
		p.onGone(d)
	}
}
