package sim

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/world"
)

// connection is the server's end of one link. It stands in for a session's
// streams, and passes what they would to the real Travel.
type connection struct {
	player *player
	node   *node
	link   *link
	visit  *session.Visit
	// ended is set once the server knows that the link is gone, and done once Travel has let it go.
	ended, done bool
	unread      []*proto.C_Play
	// applied is to be called once the replica has taken the frame that is being sent.
	applied func()
}

func (c *connection) enter(login session.Login) {
	if !c.node.running() {
		c.cut(0, 1000)
		return
	}
	c.node.conns = append(c.node.conns, c)
	c.visit = c.node.travel.NewVisit(login, c)
	c.visit.Begin()
}

func (c *connection) receive(encoded []byte) {
	m := new(proto.C_Play)
	c.player.sim.decode(encoded, m)
	if heard := c.player.onHeard; heard != nil {
		heard(m)
	}
	// A frozen node reads on when it thaws, unless the client has given up on it.
	c.unread = append(c.unread, m)
	c.node.run(func() {
		next := c.unread[0]
		c.unread = c.unread[1:]
		if c.player.conn == c || c.node.thawAt < c.player.sim.now {
			c.visit.Send(next)
		}
	})
}

func (c *connection) leave(why room.Parting) {
	if !c.ended && c.visit != nil {
		c.node.run(func() { c.visit.Leave(why) })
	}
	c.ended = true
}

// cut breaks the link. Each end learns of it in its own time.
func (c *connection) cut(serverLearns, clientLearns rules.Millis) {
	if p := c.player; !c.link.cut {
		c.link.cut = true
		p.sim.after(serverLearns, func() { c.leave(room.Dropped) })
		p.sim.after(clientLearns, func() { p.reconnect(c) })
	}
}

// Frame implements session.Conn.
func (c *connection) Frame(encoded []byte) {
	encoded, applied := slices.Clone(encoded), c.applied
	c.applied = nil
	c.link.down.carry(func() {
		if c.player.conn == c {
			c.player.take(encoded, applied)
		}
	})
}

// Inform implements session.Conn.
func (c *connection) Inform(text string) {
	p := c.player
	p.told = append(p.told, text)
	if strings.Contains(text, "stopped answering") && p.onSeized != nil && p.formerly != nil { // or else it has had nothing to lose
		p.onSeized(p.formerly.node)
	}
}

// Entered implements session.Conn.
func (c *connection) Entered(world.Character) {
	p := c.player
	c.node.accepted[p] = c
	// A node that thaws may hear of a claim that another has long since overtaken.
	if p.accepted == nil || c.node.holds(p) {
		p.formerly, p.accepted = p.accepted, c
	}
}

// Present implements session.Conn.
func (c *connection) Present(world.RoomID, room.Snapshot) {}

// Company implements session.Conn.
func (c *connection) Company() social.Company {
	company := social.Company{Party: c.player.party}
	for _, other := range c.player.sim.players {
		if company.Party != 0 && other != c.player && other.party == company.Party && other.seat != nil {
			company.Rooms = append(company.Rooms, other.seat.venue.World().ID)
		}
	}
	return company
}

// StartRun implements session.Conn. All the runs of a simulation have its seed, and friends share one.
func (c *connection) StartRun(daily bool) (world.RoomID, error) {
	p := c.player
	p.runs++
	return world.FirstFloor(cmp.Or(p.party, p.saved.ID)<<20+p.runs, p.sim.seed, daily), nil
}

// End implements session.Conn.
func (c *connection) End(cause error) {
	p := c.player
	if errors.Is(cause, wire.ErrProtocol) {
		if !p.cheat {
			p.sim.failf("honest %s was cut off: %v", p, cause)
		}
		p.rejections++
	}
	c.ended = true
	c.cut(0, p.weather.roundTrip)
}

// Done implements session.Conn.
func (c *connection) Done(refused error) {
	if c.done {
		c.player.sim.failf("a connection of %s was let go twice", c.player)
	}
	c.done = true
	if refused != nil {
		c.player.refusals++
		if farewell, _ := errors.AsType[session.Farewell](refused); !farewell.Retry && farewell.Reason != "" {
			c.player.token = 0 // its person starts the client afresh
		}
		c.End(refused)
	}
}
