package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
)

const (
	movesPerSecond = 5
	// maxObservers give enough samples, and leave the cores to the server.
	maxObservers = 100
	// joinsAtOnce keeps both cores busy without a queue of handshakes.
	joinsAtOnce = 8
	// maxWarmUp lets buffers and the heap reach their working size. A shorter load gets less.
	maxWarmUp = 3 * time.Second
)

// Crowd is native players who each take five random steps a second on one open map.
type Crowd struct {
	Players int
	// Side is the width and the height of the map.
	Side int
	Span time.Duration
	// Profile, if not empty, names a file for the server's CPU profile.
	Profile string
}

// CrowdReport is what a crowd cost. Bytes are TCP payload. A latency runs from a
// player sending a move to an observer having decoded it, or a later one.
type CrowdReport struct {
	Players int `json:"players"`
	Side    int `json:"size"`
	Cost
	IdleRSS        Figure `json:"rss_idle_mib"`
	BytesDown      Figure `json:"bytes_down_per_player_s"`
	BytesUp        Figure `json:"bytes_up_per_player_s"`
	Frames         Figure `json:"frames_per_player_s"`
	Moves          Figure `json:"moves_per_player_s"`
	Accepted       Figure `json:"moves_accepted_share"`
	LatencyP50     Figure `json:"latency_p50_ms"`
	LatencyP99     Figure `json:"latency_p99_ms"`
	LatencySamples int    `json:"latency_samples"`
	Dropped        int    `json:"dropped"`
	Mismatches     int    `json:"final_mismatches"`
}

// crowd is a run of a Crowd.
type crowd struct {
	start   time.Time
	roomMap *wire.Map
	movers  []*mover
}

func (c *crowd) now() time.Duration { return time.Since(c.start) }

// Crowd runs the load. It fails if a player is dropped, or an observer ends up disagreeing with the server.
func (l Lab) Crowd(ctx context.Context, load Crowd) (*CrowdReport, error) {
	text := field(load.Side, "", "")
	roomMap, err := maps.Parse("crowd.map", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	server, err := l.serve(ctx, setup{maps: map[string]string{roomMap.Name: text}, maxPlayers: load.Players, metrics: load.Profile != ""})
	if err != nil {
		return nil, err
	}
	defer server.close()
	idle, err := server.usage()
	if err != nil {
		return nil, err
	}
	c := &crowd{start: time.Now(), roomMap: &wire.Map{Grid: roomMap.Grid}}
	if err := c.join(server, load.Players); err != nil {
		return nil, err
	}

	var ends []tally
	stop := c.startMoving()
	defer stop()
	if err := l.hold(server.ctx, "warming up", min(load.Span/2, maxWarmUp)); err != nil {
		return nil, err
	}
	w, err := server.measure(load.Span, load.Profile, func() { ends = append(ends, c.tally()) })
	if err != nil {
		return nil, err
	}
	stop()
	l.say("comparing the observers with the server")
	if err := c.settle(server.ctx); err != nil {
		return nil, err
	}
	r := &CrowdReport{Players: load.Players, Side: load.Side, Cost: w.cost(load.Players), IdleRSS: idle.rssMiB}
	return r, c.judge(r, ends[0], ends[1])
}

func (c *crowd) join(server *child, players int) error {
	for n := range players {
		m := &mover{crowd: c}
		if n*maxObservers%players < maxObservers { // spread evenly through the order of joining
			m.observer = newObserver()
		}
		c.movers = append(c.movers, m)
	}
	return server.joinAll(players, func(n int) error { return c.movers[n].join(server.ctx, server.tcp, newIdentity("p", n)) })
}

// joinAll calls join for each player's number, a few at a time, until one fails.
func (c *child) joinAll(players int, join func(n int) error) error {
	group, ctx := errgroup.WithContext(c.ctx)
	group.SetLimit(joinsAtOnce)
	var told time.Time
	for n := 0; n < players && ctx.Err() == nil; n++ {
		if time.Since(told) > progressInterval {
			told = time.Now()
			c.lab.say("joining: %d of %d players", n, players)
		}
		group.Go(func() error {
			if err := join(n); err != nil {
				return fmt.Errorf("player %d of %d could not join: %w", n+1, players, err)
			}
			return nil
		})
	}
	return errors.Join(group.Wait(), context.Cause(c.ctx))
}

// startMoving sends moves from one goroutine, evenly spread in time, until stop is called.
func (c *crowd) startMoving() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		// Shuffled, so that a player's turn is unrelated to its place in the server's order.
		random := seeded(0)
		order, start := random.Perm(len(c.movers)), time.Now()
		for sent := 0; ctx.Err() == nil; time.Sleep(time.Millisecond) {
			for due := int(time.Since(start).Seconds() * movesPerSecond * float64(len(order))); sent < due; sent++ {
				c.movers[order[sent%len(order)]].move(anyDir(random))
			}
		}
	}()
	return func() { cancel(); <-stopped }
}

// each visits every mover while it is locked.
func (c *crowd) each(visit func(*mover)) {
	for _, m := range c.movers {
		m.mu.Lock()
		visit(m)
		m.mu.Unlock()
	}
}

// tally is the crowd's totals at one moment.
type tally struct {
	at                                time.Duration
	down, up, frames, moves, accepted Figure
}

func (c *crowd) tally() tally {
	t := tally{at: c.now()}
	c.each(func(m *mover) {
		t.down, t.up = t.down+Figure(m.socket.down.Load()), t.up+Figure(m.socket.up.Load())
		t.frames, t.moves = t.frames+Figure(m.frames), t.moves+Figure(m.acked)
		for seq := range m.acked {
			if m.moves[seq].cell != m.moves[seq+1].cell {
				t.accepted++
			}
		}
	})
	return t
}

// settle waits until every move is carried out, and every observer has a frame from after that.
func (c *crowd) settle(ctx context.Context) error {
	all := func(done func(*mover) bool) func() bool {
		return func() bool {
			holds := true
			c.each(func(m *mover) { holds = holds && (m.dropped != nil || done(m)) })
			return holds
		}
	}
	if err := await(ctx, "the last moves", all(func(m *mover) bool { return m.acked == len(m.moves)-1 })); err != nil {
		return err
	}
	c.each(func(m *mover) {
		if m.observer != nil {
			m.tell(&proto.C_Play{Sync: 1})
		}
	})
	return await(ctx, "the last frames", all(func(m *mover) bool { return m.observer == nil || m.observer.replica.Synced == 1 }))
}

// judge fills in what the players measured, and returns what they found wrong.
func (c *crowd) judge(r *CrowdReport, first, last tally) error {
	playerSeconds := Figure((last.at - first.at).Seconds()) * Figure(r.Players)
	r.BytesDown, r.BytesUp = (last.down-first.down)/playerSeconds, (last.up-first.up)/playerSeconds
	r.Frames, r.Moves = (last.frames-first.frames)/playerSeconds, (last.moves-first.moves)/playerSeconds
	r.Accepted = (last.accepted - first.accepted) / (last.moves - first.moves)

	var times []time.Duration
	var drops []error
	h := history{}
	c.each(func(m *mover) { h[m.id] = slices.Clip(m.moves[:m.acked+1]) })
	c.each(func(m *mover) {
		if m.dropped != nil {
			drops = append(drops, m.dropped)
		} else if m.observer != nil {
			times = append(times, h.latencies(m.observer.sightings, first.at, last.at)...)
			r.Mismatches += h.mismatches(m.id, m.observer.replica.Objects())
		}
	})
	r.LatencyP50, r.LatencyP99, r.LatencySamples = percentile(times, 0.5), percentile(times, 0.99), len(times)
	if r.Dropped = len(drops); r.Dropped > 0 {
		return fmt.Errorf("%d players were dropped; one of them: %w", r.Dropped, drops[0])
	}
	if r.Mismatches > 0 {
		return fmt.Errorf("the observers disagree with the server about %d players", r.Mismatches)
	}
	return nil
}
