package sim

import (
	"log/slog"
	"time"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/session"
	"github.com/cango/cango/server/internal/store"
)

// node is a server without its doors and rooms: the real Travel, on the real Store.
type node struct {
	travel *session.Travel
	store  *store.Store
	// travelling runs the work of travel, and saving that of store.
	travelling, saving scheduler
	database           *database
}

func (s *simulation) addNode() *node {
	n := &node{travelling: scheduler{sim: s}, saving: scheduler{sim: s}, database: s.openDatabase()}
	log := slog.New(slog.DiscardHandler)
	var err error
	n.store, err = store.New(s.t.Context(), n.database.DB, log, &n.saving)
	s.must(err)
	n.travel = session.NewTravel(session.TravelConfig{
		Scheduler: &n.travelling, Rooms: s, Store: n.store, Log: log, Meter: meter.New(), MaxPlayers: 100,
	})
	s.nodes = append(s.nodes, n)
	return n
}

// scheduler is a schedule.Scheduler on the fake clock.
type scheduler struct {
	sim *simulation
	// lag is the longest that work waits to begin, and its result to come back.
	lag rules.Millis
}

func (*scheduler) Do(step func()) { step() }

func (c *scheduler) After(wait time.Duration, step func()) {
	c.sim.after(rules.Millis(wait.Milliseconds()), step)
}

func (c *scheduler) Go(work func() error, then func(error)) {
	c.sim.after(c.sim.between(0, c.lag), func() {
		err := work()
		c.sim.after(c.sim.between(0, c.lag), func() { then(err) })
	})
}

func (c *scheduler) Now() time.Duration { return time.Duration(c.sim.now) * time.Millisecond }
