package bench

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// The field of an audience has as many monsters to a cell as a horde's.
const audienceSide, audienceMonsters = 400, 1500

// Audience is one native player who fights: alone, before some watchers, and then among as many other players.
type Audience struct {
	Watchers int
	Span     time.Duration
}

// AudienceReport compares the three. A latency runs from that player sending a command to decoding its answer.
type AudienceReport struct {
	Watchers   int    `json:"watchers"`
	AloneP50   Figure `json:"alone_p50_ms"`
	AloneP99   Figure `json:"alone_p99_ms"`
	WatchedP50 Figure `json:"watched_p50_ms"`
	WatchedP99 Figure `json:"watched_p99_ms"`
	// What each watcher, and each further player, adds to the server's cost.
	WatcherCPU Figure `json:"cpu_ms_per_watcher_s"`
	PlayerCPU  Figure `json:"cpu_ms_per_player_s"`
	WatcherRSS Figure `json:"rss_kib_per_watcher"`
	PlayerRSS  Figure `json:"rss_kib_per_player"`
}

// sitting is what one of the three cost.
type sitting struct{ p50, p99, cpu, rss Figure }

// Audience runs the load. It fails if anyone is dropped.
func (l Lab) Audience(ctx context.Context, load Audience) (*AudienceReport, error) {
	alone, aloneErr := l.sit(ctx, load.Span, 0, 0)
	watched, watchedErr := l.sit(ctx, load.Span, load.Watchers, 0)
	among, amongErr := l.sit(ctx, load.Span, 0, load.Watchers)
	if err := errors.Join(aloneErr, watchedErr, amongErr); err != nil {
		return nil, err
	}
	each := Figure(load.Watchers)
	return &AudienceReport{
		Watchers: load.Watchers, AloneP50: alone.p50, AloneP99: alone.p99, WatchedP50: watched.p50, WatchedP99: watched.p99,
		WatcherCPU: (watched.cpu - alone.cpu) / each, PlayerCPU: (among.cpu - alone.cpu) / each,
		WatcherRSS: 1024 * (watched.rss - alone.rss) / each, PlayerRSS: 1024 * (among.rss - alone.rss) / each,
	}, nil
}

// sit measures one player on a server of their own, with some watchers and some other players.
func (l Lab) sit(ctx context.Context, span time.Duration, watchers, others int) (s sitting, err error) {
	ground := field(audienceSide, "", strings.Repeat("s", audienceMonsters))
	server, err := l.serve(ctx, setup{maps: map[string]string{"field": ground}, maxPlayers: 1 + others, flags: []string{"--max-watchers", strconv.Itoa(1 + watchers)}})
	if err != nil {
		return s, err
	}
	var running sync.WaitGroup
	defer running.Wait()
	defer server.close()
	var dropped, measuring atomic.Bool
	var mu sync.Mutex
	var times []time.Duration
	run := func(f *fighter, play func() error) {
		running.Go(func() {
			defer f.Drop()
			if play() != nil {
				dropped.Store(true)
			}
		})
	}
	star := newIdentity("p", 0)
	err = server.joinAll(1+others, func(n int) error {
		f, err := server.enter(server.ctx, newIdentity("p", n), classOf(n))
		if err != nil {
			return err
		}
		if n == 0 {
			f.answered = func(took time.Duration) {
				mu.Lock()
				defer mu.Unlock()
				if measuring.Load() {
					times = append(times, took)
				}
			}
		}
		run(f, func() error { return f.fight(server.ctx, seeded(n), new(deeds)) })
		return nil
	})
	err = errors.Join(err, server.joinAll(watchers, func(n int) error {
		f, err := server.arrive(server.ctx, newIdentity("w", n), func(f *fighter) { f.Watch(star.name) })
		if err == nil {
			run(f, func() error { return f.lookOn(server.ctx) })
		}
		return err
	}))
	if err = errors.Join(err, l.hold(server.ctx, "warming up", min(span/2, maxWarmUp))); err != nil {
		return s, err
	}
	w, err := server.measure(span, "", func() { measuring.Store(!measuring.Load()) })
	if dropped.Load() {
		err = errors.Join(err, errors.New("somebody was dropped"))
	}
	mu.Lock()
	defer mu.Unlock()
	return sitting{percentile(times, 0.5), percentile(times, 0.99), w.cost(1).CPUPerPlayer, w.cost(1).RSS}, errors.Join(err, server.loggedFaults())
}

// lookOn takes frames until ctx ends, or returns why the link did.
func (f *fighter) lookOn(ctx context.Context) error {
	for f.Err == nil {
		select {
		case news := <-f.News():
			f.Take(news)
			f.Events = f.Events[:0]
		case <-ctx.Done():
			return nil
		}
	}
	return f.Err
}
