package sim

import (
	"log/slog"
	"slices"
	"time"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// relayPatience is how long rooms go on hosting the players of a frozen node.
const relayPatience = 5000

// node is a server without its doors and rooms: the real Travel, on the real Store.
type node struct {
	sim    *simulation
	travel *session.Travel
	store  *store.Store
	// travelling runs the work of travel, and saving that of store.
	travelling, saving scheduler
	database           *database
	// accepted holds the last connection of each player that was given its character here.
	accepted map[*player]*connection
	conns    []*connection
	losses   []store.Loss

	// A deaf node has no NATS. A frozen one does nothing until thawAt, and a dead one for ever.
	deaf, dead bool
	thawAt     rules.Millis
}

// addNode starts a node. Those of a cluster share the database as with PostgreSQL.
func (s *simulation) addNode() *node {
	n := &node{sim: s, database: s.openDatabase(), accepted: map[*player]*connection{}}
	n.travelling.node, n.saving.node = n, n
	log := slog.New(slog.DiscardHandler)
	config := session.TravelConfig{Scheduler: &n.travelling, Rooms: n, Log: log, Meter: meter.New(), MaxPlayers: 100}
	var number int64
	if s.cluster {
		number, config.Peers = int64(len(s.nodes)+1), n
	}
	var err error
	n.store, err = store.New(s.t.Context(), n.database.DB, number, log, &n.saving)
	s.must(err)
	n.store.OnTrouble(func(l store.Loss) { n.losses = append(n.losses, l) }, func(bool) {})
	config.Store = n.store
	n.travel = session.NewTravel(config)
	s.nodes = append(s.nodes, n)
	return n
}

func (n *node) running() bool { return !n.dead && n.sim.now >= n.thawAt }

// holds reports whether the database has the node as the holder of a character.
func (n *node) holds(p *player) bool {
	s := n.sim
	return !s.cluster || s.count(`SELECT holder FROM characters WHERE id = $1`, p.saved.ID) == slices.Index(s.nodes, n)+1
}

// run does something on the node, as soon as it can do anything.
func (n *node) run(do func()) {
	if n.running() {
		do()
	} else if !n.dead {
		n.sim.after(n.thawAt-n.sim.now, func() { n.run(do) })
	}
}

func (n *node) kill() {
	n.dead = true
	n.cutRelays()
	for _, c := range n.conns {
		c.cut(0, 0)
	}
}

func (n *node) freeze(span rules.Millis) {
	if !n.running() {
		return
	}
	n.thawAt = n.sim.now + span
	if span > relayPatience {
		n.sim.after(relayPatience, n.cutRelays)
	}
}

func (n *node) cutRelays() {
	for _, v := range slices.Clone(n.sim.venues) {
		for _, st := range slices.Clone(v.seats) {
			if st.conn.node == n {
				st.cut()
			}
		}
	}
}

// Atlas implements session.Rooms.
func (n *node) Atlas() *room.Atlas { return n.sim.atlas }

// Tell implements session.Peers.
func (n *node) Tell(o session.Order) {
	for _, other := range n.sim.nodes {
		if other != n && !n.deaf && !other.deaf {
			other.run(func() { other.travel.HearNotices(o.Parcels) })
		}
	}
}

// Listen implements session.Peers.
func (*node) Listen(world.RoomID, bool) {}

// Ask implements session.Peers.
func (n *node) Ask(q session.Query) (replies []session.Reply) {
	for _, other := range n.sim.nodes {
		if other != n && !n.deaf && !other.deaf && other.running() {
			replies = append(replies, other.travel.Answer(q))
		}
	}
	return replies
}

// scheduler is a schedule.Scheduler on the fake clock.
type scheduler struct {
	node *node
	// lag is the longest that work waits to begin, and its result to come back.
	lag rules.Millis
}

func (*scheduler) Do(step func()) { step() }

func (c *scheduler) after(wait rules.Millis, do func()) {
	c.node.sim.after(wait, func() { c.node.run(do) })
}

func (c *scheduler) After(wait time.Duration, step func()) {
	c.after(rules.Millis(wait.Milliseconds()), step)
}

func (c *scheduler) Go(work func() error, then func(error)) {
	s := c.node.sim
	c.after(s.between(0, c.lag), func() {
		err := work()
		c.after(s.between(0, c.lag), func() { then(err) })
	})
}

func (c *scheduler) Now() time.Duration { return time.Duration(c.node.sim.now) * time.Millisecond }
