package bench

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cango/cango/maps"
)

// The metrics that a town reads.
const (
	playersNow, roomsNow = "cango_players", "cango_rooms"
	bytesSoFar           = "cango_bytes_total"
)

// Town is SSH players who are spread over the built-in world and the Depths, and who walk, talk and fight.
type Town struct {
	Players, Cols, Rows int
	// Delvers is the percentage of them who are in the Depths, each on a run of their own.
	Delvers int
	// Client is one of Clients.
	Client string
	Span   time.Duration
	// Profile, if not empty, names a file for the server's CPU profile.
	Profile string
}

// TownReport is what a town cost. Bytes are TCP payload, both ways. A latency
// runs from a key being typed to the bytes having come that show what it did.
type TownReport struct {
	Players int `json:"players"`
	Rooms   int `json:"rooms"`
	Cost
	RSSEach        Figure `json:"rss_kib_per_player"`
	Bytes          Figure `json:"bytes_per_player_s"`
	Keys           Figure `json:"keys_per_player_s"`
	LatencyP50     Figure `json:"key_to_screen_p50_ms"`
	LatencyP99     Figure `json:"key_to_screen_p99_ms"`
	LatencySamples int    `json:"latency_samples"`
	// Earners is how many of those who were put among monsters have gained experience there.
	Earners int `json:"earners"`
	Dropped int `json:"dropped"`
}

// town is a run of a Town.
type town struct {
	Town
	server    *child
	measuring atomic.Bool
	keys      atomic.Int64
	dropped   atomic.Int32

	mu        sync.Mutex
	latencies []time.Duration
}

// Town runs the load. It fails if a player is dropped.
func (l Lab) Town(ctx context.Context, load Town) (*TownReport, error) {
	folk, err := planTown(maps.Builtin(), load.Players, load.Delvers)
	if err != nil {
		return nil, err
	}
	server, err := l.serve(ctx, setup{maxPlayers: load.Players, metrics: true})
	if err != nil {
		return nil, err
	}
	var playing sync.WaitGroup
	defer playing.Wait()
	defer server.close()
	if err := server.settle(ctx, folk); err != nil {
		return nil, err
	}
	idle, err := server.usage()
	if err != nil {
		return nil, err
	}
	t := &town{Town: load, server: server}
	err = server.joinAll(len(folk), func(n int) error {
		link, err := t.connect(folk[n])
		if err == nil {
			playing.Go(func() { t.live(folk[n], link, seeded(n)) })
		}
		return err
	})
	if err == nil {
		err = await(server.ctx, "everyone to enter", func() bool {
			m, err := server.scrape(playersNow)
			return err == nil && int(m.value(playersNow))+int(t.dropped.Load()) >= len(folk)
		})
	}
	if err = errors.Join(err, l.hold(server.ctx, "warming up", min(load.Span, 2*maxWarmUp))); err != nil {
		return nil, err
	}
	r, err := t.measure(idle)
	if err == nil {
		err = server.stop()
	}
	if err != nil {
		return nil, err
	}
	if r.Earners, err = server.earners(ctx, folk); err == nil && r.Dropped > 0 {
		err = fmt.Errorf("%d players were dropped", r.Dropped)
	}
	return r, errors.Join(err, server.loggedFaults())
}

func (t *town) measure(idle usage) (*TownReport, error) {
	var ends []scrape
	var keys int64
	var failed error
	w, err := t.server.measure(t.Span, t.Profile, func() {
		m, err := t.server.scrape(roomsNow, bytesSoFar)
		ends, failed, keys = append(ends, m), errors.Join(failed, err), t.keys.Swap(0)
		t.measuring.Store(len(ends) == 1)
	})
	if err = errors.Join(err, failed); err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	cost, playerSeconds := w.cost(t.Players), w.seconds()*Figure(t.Players)
	return &TownReport{
		Players: t.Players, Rooms: int(ends[1].value(roomsNow)), Cost: cost, RSSEach: 1024 * (cost.RSS - idle.rssMiB) / Figure(t.Players),
		Bytes: Figure(ends[1].value(bytesSoFar)-ends[0].value(bytesSoFar)) / playerSeconds, Keys: Figure(keys) / playerSeconds,
		LatencyP50: percentile(t.latencies, 0.5), LatencyP99: percentile(t.latencies, 0.99), LatencySamples: len(t.latencies),
		Dropped: int(t.dropped.Load()),
	}, nil
}
