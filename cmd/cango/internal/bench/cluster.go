package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	nodes = 3
	// longestFault outlasts both kinds of lease, and longestCalm lets everyone back in.
	longestFault, longestCalm = 13 * time.Second, 6 * time.Second
	// longestLag is how much later than the first of two faults the second may begin.
	longestLag = 3 * time.Second
)

// crashLine is faultLine for a node, whose log should tell of the faults that it meets.
var crashLine = regexp.MustCompile(`panic|^fatal error: |DATA RACE`)

// ClusterSoak is bots that earn, buy and change nodes, while nodes, PostgreSQL and NATS fail.
type ClusterSoak struct {
	Players int
	Span    time.Duration
	// Seed decides the faults and their times.
	Seed int
	// NATSServer is the program to run.
	NATSServer string
}

// ClusterReport is what happened in a cluster soak.
type ClusterReport struct {
	Players        int    `json:"players"`
	Seconds        Figure `json:"seconds"`
	Seed           int    `json:"seed"`
	NodeFaults     int    `json:"node_faults"`
	PostgresFaults int    `json:"postgres_faults"`
	NATSFaults     int    `json:"nats_faults"`
	Pairs          int    `json:"times_two_at_once"`
	Visits         int64  `json:"visits"`
	// Earned and Bought are what the characters had in the end.
	Earned int64 `json:"gold_earned"`
	Bought int64 `json:"items_bought"`
	// Setbacks are the losses within the documented bounds.
	Setbacks    int    `json:"allowed_losses"`
	GoldLost    int64  `json:"allowed_gold_lost"`
	ItemsLost   int64  `json:"allowed_purchases_lost"`
	LongestLoss Figure `json:"longest_allowed_loss_ms"`
	Violations  int    `json:"lost_or_doubled"`
	Habits
}

// part is a node or a service.
type part interface {
	start(context.Context) error
	stop() error
	kill()
	pause(bool)
}

func (c *child) pause(paused bool) { pauseFamily(c.process, paused) }

// clusterSoak is a run of a ClusterSoak.
type clusterSoak struct {
	lab     Lab
	load    ClusterSoak
	parts   [parts]part
	addrs   [nodes]atomic.Pointer[string]
	faults  faultLog
	visits  atomic.Int64
	players club

	mu       sync.Mutex
	report   ClusterReport
	failures []error
}

// ClusterSoak runs the load. It fails if gold or an item is doubled, or lost beyond the
// bounds of docs/cluster.md, if a node crashes, or if anyone is kept out once all is well.
func (l Lab) ClusterSoak(ctx context.Context, load ClusterSoak) (*ClusterReport, error) {
	if errUnsupported != nil {
		return nil, errUnsupported
	}
	s := &clusterSoak{lab: l, load: load, report: ClusterReport{Players: load.Players, Seconds: Figure(load.Span.Seconds()), Seed: load.Seed}}
	takeDown, err := s.setUp(ctx)
	defer takeDown()
	if err != nil {
		return nil, err
	}
	shoppers := make([]*shopper, load.Players)
	for n := range shoppers {
		shoppers[n] = &shopper{clusterSoak: s, member: s.players.enrol("shopper"), class: classOf(n), ledger: ledger{history: []entry{{}}}}
	}
	if err := s.run(ctx, shoppers); err != nil {
		return nil, errors.Join(append(s.failures, err)...)
	}
	for _, each := range shoppers {
		s.report.Earned, s.report.Bought = s.report.Earned+each.last().earned, s.report.Bought+each.last().items
	}
	s.report.Visits, s.report.Habits = s.visits.Load(), s.players.habits()
	for _, f := range s.faults.all {
		switch f.part {
		case postgresPart:
			s.report.PostgresFaults++
		case natsPart:
			s.report.NATSFaults++
		default:
			s.report.NodeFaults++
		}
	}
	if s.report.Bought == 0 {
		s.failures = append(s.failures, errors.New("nobody bought anything, so the saves were not put to the test. Soak for longer"))
	}
	for _, node := range s.parts[:nodes] {
		s.failures = append(s.failures, node.(*child).loggedFaults())
	}
	return &s.report, errors.Join(s.failures...)
}

// setUp starts every part. The caller must call takeDown, also after an error.
func (s *clusterSoak) setUp(ctx context.Context) (takeDown func(), err error) {
	var undo []func()
	takeDown = func() {
		for _, step := range slices.Backward(undo) {
			step()
		}
	}
	var services [2]*service
	for i, create := range []func(dir string) (*service, error){newPostgres, func(dir string) (*service, error) { return newNATS(s.load.NATSServer, dir) }} {
		dir, err := os.MkdirTemp("", "cango-bench")
		if err != nil {
			return takeDown, err
		}
		undo = append(undo, func() { _ = os.RemoveAll(dir) })
		if services[i], err = create(dir); err != nil {
			return takeDown, err
		}
		undo, s.parts[nodes+i] = append(undo, func() { _ = services[i].stop() }), services[i]
		if err := services[i].start(ctx); err != nil {
			return takeDown, err
		}
	}
	maps, tuning := marketWorld(s.load.Players)
	for n := range nodes {
		node, err := s.lab.serve(ctx, setup{
			maps: maps, rules: tuning, maxPlayers: 2 * s.load.Players, faultLine: crashLine,
			env:   []string{"CANGO_DB=" + services[0].url, "CANGO_NATS=" + services[1].url},
			flags: []string{"--stop-warning", "0"},
		})
		if err != nil {
			return takeDown, err
		}
		undo, s.parts[n] = append(undo, node.close), node
		s.addrs[n].Store(new(node.tcp))
	}
	return takeDown, nil
}

func (s *clusterSoak) run(ctx context.Context, shoppers []*shopper) error {
	var playing sync.WaitGroup
	shopping, stopShopping := context.WithCancel(ctx)
	s.players.open(s.load.Span)
	for _, each := range shoppers {
		playing.Go(func() { each.frequent(shopping) })
	}
	for n := range onlookers {
		playing.Go(func() {
			for random := seeded(s.load.Players + n); sleep(shopping, time.Second) == nil; {
				_ = s.players.lookIn(shopping, random, *s.addrs[random.IntN(nodes)].Load()) // that node may be away
			}
		})
	}
	err := s.breakThings(ctx)
	stopShopping()
	playing.Wait()
	if err != nil {
		return err
	}
	s.lab.say("counting what everyone has, before and after a restart of every node")
	if err := s.count(ctx, shoppers); err != nil {
		return err
	}
	for _, each := range shoppers {
		each.history = []entry{{purse: each.last()}} // so that nothing may be lost from here on
	}
	for _, node := range s.parts[:nodes] {
		if err := node.stop(); err != nil {
			return err
		}
	}
	for n := range nodes {
		if err := s.restart(ctx, n); err != nil {
			return err
		}
	}
	return s.count(ctx, shoppers)
}

// count has everyone come upstairs, and look into their purse and their bag.
func (s *clusterSoak) count(ctx context.Context, shoppers []*shopper) error {
	miscount, err := s.players.takeStock(ctx, func() error {
		ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("a player was still kept out, or in the Depths, a minute after all was well"))
		defer cancel()
		var all errgroup.Group
		for _, each := range shoppers {
			all.Go(func() error {
				return await(ctx, each.name+" to be let in", func() bool { return each.visit(ctx, each.surface) })
			})
		}
		return all.Wait()
	})
	s.failures = append(s.failures, miscount)
	return err
}

// breakThings has one part fail after another, or two at once, and mends each again.
func (s *clusterSoak) breakThings(ctx context.Context) error {
	random, began := seeded(-s.load.Seed), time.Now()
	upTo := func(limit time.Duration) time.Duration {
		return time.Duration(random.Int64N(int64(min(limit, s.load.Span/5))))
	}
	// Parts are dealt from a shuffled pack, so that a short soak reaches them all.
	var pack []int
	for sleep(ctx, time.Second+upTo(longestCalm)) == nil && time.Since(began) < s.load.Span {
		if len(pack) == 0 {
			pack = random.Perm(parts)
		}
		var round errgroup.Group
		victims := pack[:min(1+min(random.IntN(3), 1), len(pack))]
		pack, s.report.Pairs = pack[len(victims):], s.report.Pairs+len(victims)-1
		span := upTo(longestFault)
		for i, victim := range victims {
			how, lag := []string{killed, paused, stopped}[random.IntN(3)], time.Duration(i)*min(upTo(longestLag), span/2)
			span := span + time.Duration(i)*upTo(longestLag)
			round.Go(func() error { return cmp.Or(sleep(ctx, lag), s.breakPart(ctx, victim, how, span)) })
		}
		if err := round.Wait(); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (s *clusterSoak) breakPart(ctx context.Context, n int, how string, span time.Duration) error {
	s.lab.say("%s: %s %s for %.1f s", time.Now().Format(clock), [parts]string{"node 1", "node 2", "node 3", "PostgreSQL", "NATS"}[n], how, span.Seconds())
	defer s.faults.begin(n, how)()
	switch how {
	case paused:
		s.parts[n].pause(true)
		defer s.parts[n].pause(false)
		return sleep(ctx, span)
	case killed:
		s.parts[n].kill()
	case stopped:
		_ = s.parts[n].stop() // a node that cannot save says so by its status, and the ledgers judge what that cost
	}
	return cmp.Or(sleep(ctx, span), s.restart(ctx, n))
}

// restart tries again and again, as a service manager would: a node does not start while a service is away.
func (s *clusterSoak) restart(ctx context.Context, n int) (err error) {
	late := await(ctx, "a restart", func() bool {
		err = s.parts[n].start(ctx)
		return err == nil || sleep(ctx, time.Second/2) != nil
	})
	if node, isNode := s.parts[n].(*child); isNode {
		s.addrs[n].Store(new(node.tcp))
	}
	return errors.Join(late, err)
}

func (s *clusterSoak) judge(name string, v verdict) {
	if v.err == nil && v.lost == (purse{}) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &s.report
	if v.err == nil {
		r.Setbacks, r.GoldLost, r.ItemsLost = r.Setbacks+1, r.GoldLost+v.lost.earned, r.ItemsLost+v.lost.items
		r.LongestLoss = max(r.LongestLoss, milliseconds(v.span))
		return
	}
	r.Violations++
	if r.Violations <= maxFailures {
		s.failures = append(s.failures, fmt.Errorf("%s: %s %w", time.Now().Format(clock), name, v.err))
	}
}
