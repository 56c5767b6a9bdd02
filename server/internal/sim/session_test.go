package sim

import (
	"cmp"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
)

// session is the server's end of one connection. It takes a character from room
// to room as the session package's avatar does, and is the room's Guest.
type session struct {
	player *player
	link   *link
	ticket room.Ticket
	venue  *venue
	member *room.Member
	// ended is set once the server knows that the link is gone.
	ended bool
	// heir is a newer connection that waits for this one to let the character go.
	heir *session
}

// enter puts the character in the game, in place of its older connection if there is one.
func (c *session) enter() {
	p := c.player
	if old := p.avatar; old != nil {
		old.heir = c
		old.end(room.Replaced)
		return
	}
	p.avatar = c
	c.ticket = room.Ticket{ViewX: p.view.GetX(), ViewY: p.view.GetY()}
	c.ticket.Character = p.saved
	c.join()
}

func (c *session) join() {
	s := c.player.sim
	c.venue = s.venue(cmp.Or(c.ticket.Room, s.atlas.Maps.First().Name))
	c.venue.do(func(now rules.Millis) {
		var err error
		c.member, err = c.venue.Join(c.ticket, c, now)
		s.must(err)
	})
}

func (c *session) receive(encoded []byte) {
	m := new(proto.C_Play)
	c.player.sim.decode(encoded, m)
	if heard := c.player.onHeard; heard != nil {
		heard(m)
	}
	c.venue.do(func(now rules.Millis) { c.venue.Receive(c.member, m, now) })
}

func (c *session) end(why room.Parting) {
	c.ended = true
	if c.player.avatar == c {
		c.venue.do(func(now rules.Millis) { c.venue.Leave(c.member, why, now) })
	}
}

// cut breaks the link. Each end learns of it in its own time.
func (c *session) cut(serverLearns, clientLearns rules.Millis) {
	if p := c.player; !c.link.cut {
		c.link.cut = true
		p.sim.after(serverLearns, func() { c.end(room.Dropped) })
		p.sim.after(clientLearns, p.reconnect)
	}
}

// send passes a frame down the link. applied is called once the replica has taken it.
func (c *session) send(encoded []byte, applied func()) {
	c.link.down.carry(func() { c.player.take(encoded, applied) })
}

// Frame implements room.Occupant.
func (c *session) Frame(encoded []byte) {
	applied := func() {}
	if framed := c.player.onFrame; framed != nil {
		applied = framed(encoded)
	}
	c.send(slices.Clone(encoded), applied)
}

// Save implements room.Occupant.
func (c *session) Save(t room.Ticket) { c.ticket, c.player.saved = t, t.Character }

// Reject implements room.Occupant.
func (c *session) Reject(err error) {
	p := c.player
	if !p.cheat {
		p.sim.failf("honest %s was cut off: %v", p, err)
	}
	p.rejections++
	c.ended = true
	c.cut(0, p.weather.roundTrip)
}

// Gone implements room.Occupant. A guest may not call its room back, so the rest waits its turn.
func (c *session) Gone(why room.Parting) {
	p := c.player
	p.sim.after(0, func() {
		if why == room.Onward && !c.ended {
			c.send(p.sim.encode(&proto.S_Frame{Leave: &proto.S_LeaveGame{}}), func() {})
			c.join()
			return
		}
		if p.avatar = nil; c.heir != nil && !c.heir.ended {
			c.heir.enter()
		}
	})
}
