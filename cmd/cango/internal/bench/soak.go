package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// litterers keep a few connections of rubbish open at all times.
	litterers = 4
	// One in builderEvery of them, and of the honest players, has that role.
	builderEvery = 4
	// softMemoryPercent of the cap is the Go runtime's limit. The rest is for the
	// program's code and SQLite's memory, which the runtime does not count.
	softMemoryPercent = 75
	// What a server may keep after its players have gone: the goroutines of its
	// rooms and its store, and caches that fill on first use.
	// The rooms' monsters and loot stay too, and there are more for each player.
	// So does chat, for a report to quote, until there is as much as a server keeps.
	goroutineSlack                   = 8
	heapSlackMiB, heapSlackPerPlayer = 3, 1.0 / 16
	chatMiBPerMinute, mostChatMiB    = 0.25, 4
	// lastVisit is how long everyone plays before the server is stopped under them.
	lastVisit = 500 * time.Millisecond
	// maxFailures are reported. More are likely to have the same cause.
	maxFailures = 10
)

// Soak is honest players who join, fight, stall, vanish and return, beside clients that send rubbish.
type Soak struct {
	Players int
	Span    time.Duration
	// MemoryMiB caps the server's resident memory.
	MemoryMiB int
}

// SoakReport is what happened in a soak.
type SoakReport struct {
	Players   int    `json:"players"`
	Seconds   Figure `json:"seconds"`
	TCPVisits int64  `json:"visits_tcp"`
	SSHVisits int64  `json:"visits_ssh"`
	Vanished  int64  `json:"vanished"`
	Stalls    int64  `json:"stalls"`
	Rubbish   int64  `json:"rubbish_connections"`
	// Kills and Deaths are those of visits over TCP.
	Kills  int64 `json:"kills"`
	Deaths int64 `json:"deaths"`
	// XP, Gold and Potions are what all the characters had after the restart.
	XP      int64 `json:"xp_saved"`
	Gold    int64 `json:"gold_saved"`
	Potions int64 `json:"potions_saved"`
	// StalledDrops are allowed: those players had stopped reading.
	StalledDrops    int64  `json:"dropped_while_stalled"`
	Dropped         int64  `json:"dropped"`
	Losses          int64  `json:"progress_lost"`
	StartGoroutines int    `json:"goroutines_start"`
	EndGoroutines   int    `json:"goroutines_end"`
	StartHeap       Figure `json:"heap_start_mib"`
	EndHeap         Figure `json:"heap_end_mib"`
	PeakRSS         Figure `json:"rss_peak_mib"`
	MemoryCap       int    `json:"rss_cap_mib"`
	Habits
}

// soak is a run of a Soak.
type soak struct {
	load     Soak
	server   *child
	regulars []*regular
	players  club
	// stopping is set once players may expect to lose the server.
	stopping atomic.Bool

	deeds                                           deeds
	tcpVisits, sshVisits, vanished, stalls, rubbish atomic.Int64
	stalledDrops, drops, losses                     atomic.Int64

	mu       sync.Mutex
	failures []error
}

func (s *soak) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil && len(s.failures) < maxFailures {
		s.failures = append(s.failures, err)
	}
}

// soakWorld returns a ring of two rooms full of monsters and loot, and a small one to be out of a fight in.
// All are PvP, where dying costs no gold: so any loss at all is a fault.
func soakWorld(players int) map[string]string {
	const cellsPerShare, wild = 100, "rrrsss$$$$$$!##>O"
	room := func(next, share string, shares int) string {
		settings := fmt.Sprintf("pvp = true\n[legend]\n\"r\" = { monster = \"rat\" }\n\">\" = { portal = %q }\n", next)
		return field(int(math.Sqrt(float64(shares*cellsPerShare))), settings+clubLegend(), strings.Repeat(share, shares))
	}
	return map[string]string{"field": room("wilds", wild, players+4), "wilds": room("yard", wild+"w", players+4), "yard": room("field", "$$OOO>", 1+players/8)}
}

// Soak runs the load. It fails if the server passes its memory cap, drops a player
// who was reading, loses progress, logs an error, or keeps goroutines or heap.
func (l Lab) Soak(ctx context.Context, load Soak) (*SoakReport, error) {
	server, err := l.serve(ctx, setup{
		maps: soakWorld(load.Players), rules: clubRules(), metrics: true,
		maxPlayers: load.Players + flood, // so that rubbish never takes an honest player's place
		env:        []string{fmt.Sprintf("GOMEMLIMIT=%dMiB", load.MemoryMiB*softMemoryPercent/100)},
	})
	if err != nil {
		return nil, err
	}
	defer server.close()
	s := &soak{load: load, server: server}
	for n := range load.Players {
		s.regulars = append(s.regulars, &regular{soak: s, member: s.players.enrol("honest"), number: n, owns: holdings{}})
	}
	r := &SoakReport{Players: load.Players, Seconds: Figure(load.Span.Seconds()), MemoryCap: load.MemoryMiB}
	if r.StartGoroutines, r.StartHeap, err = server.footprint(); err != nil {
		return nil, err
	}
	if err := s.run(ctx, r); err != nil {
		return nil, errors.Join(append(s.failures, err, server.loggedFaults())...)
	}
	s.total(r)
	if r.Gold == 0 {
		s.fail(errors.New("nobody earned anything, so the saves were not put to the test. Soak for longer"))
	}
	return r, errors.Join(append(s.failures, server.loggedFaults())...)
}

func (s *soak) run(ctx context.Context, r *SoakReport) error {
	if err := s.churn(); err != nil {
		return err
	}
	s.server.lab.say("waiting for goroutines and heap to fall back")
	if err := s.drain(r); err != nil {
		return err
	}
	s.server.lab.say("stopping the server under its players")
	if err := s.stopUnderPlayers(r); err != nil {
		return err
	}
	if err := s.server.start(ctx); err != nil {
		return err
	}
	miscount, err := s.players.takeStock(s.server.ctx, func() error {
		return s.server.joinAll(len(s.regulars), func(n int) error { return s.regulars[n].look(s.server.ctx) })
	})
	s.fail(miscount)
	return err
}

// churn is the soak itself. It ends early if the server passes its cap.
func (s *soak) churn() error {
	var clients sync.WaitGroup
	defer clients.Wait()
	ctx, end := context.WithCancelCause(s.server.ctx)
	defer end(nil)
	s.players.open(s.load.Span)
	for n, r := range s.regulars {
		if n%builderEvery == 0 {
			s.fail(s.server.makeBuilder(r.identity))
		}
		clients.Go(func() { r.frequent(ctx) })
	}
	for n := range onlookers {
		clients.Go(func() {
			for random := seeded(-1 - litterers - n); sleep(ctx, rubbishPause) == nil; {
				if err := s.players.lookIn(ctx, random, s.server.tcp); err != nil && ctx.Err() == nil {
					s.drops.Add(1)
					s.fail(fmt.Errorf("a watcher was dropped or kept out: %w", err))
				}
			}
		})
	}
	for n := range litterers {
		l := &litterer{identity: newIdentity("rubbish", n), random: seeded(-1 - n)}
		if n%builderEvery == 0 {
			s.fail(s.server.makeBuilder(l.identity))
		}
		clients.Go(func() {
			for sleep(ctx, rubbishPause) == nil {
				if err := l.litter(ctx, s.server, int(s.rubbish.Add(1))%len(rubbish)); err != nil && ctx.Err() == nil {
					s.fail(fmt.Errorf("a door stopped taking connections: %w", err))
				}
			}
		})
	}
	clients.Go(func() {
		for sleep(ctx, pollInterval) == nil {
			if u, err := s.server.usage(); err == nil && s.checkCap(u) != nil {
				end(s.checkCap(u))
			}
		}
	})
	return s.server.lab.hold(ctx, "soaking", s.load.Span)
}

// checkCap goes by the kernel's own high-water mark, so that no spike is missed.
func (s *soak) checkCap(u usage) error {
	if u.peakMiB > Figure(s.load.MemoryMiB) {
		return fmt.Errorf("the server took %.0f MiB, over its cap of %d", u.peakMiB, s.load.MemoryMiB)
	}
	return nil
}

// drain waits for the bodies to go, and for the server to shrink to near its start.
func (s *soak) drain(r *SoakReport) (err error) {
	const players = "cango_players"
	heapLimit := r.StartHeap + heapSlackMiB + heapSlackPerPlayer*Figure(r.Players) + min(chatMiBPerMinute*r.Seconds/60, mostChatMiB)
	late := await(s.server.ctx, "the server to shrink", func() bool {
		var m scrape
		if m, err = s.server.scrape(players); err != nil || m.value(players) > 0 {
			return err != nil
		}
		r.EndGoroutines, r.EndHeap, err = s.server.footprint()
		return err != nil || r.EndGoroutines <= r.StartGoroutines+goroutineSlack && r.EndHeap <= heapLimit
	})
	if err = cmp.Or(context.Cause(s.server.ctx), err); err != nil || late == nil {
		return err
	}
	if r.EndGoroutines, r.EndHeap, err = s.server.footprint(); err != nil {
		return err
	}
	dir, err := s.server.keepProfiles("goroutine", "heap")
	s.fail(fmt.Errorf("%w: goroutines went from %d to %d, and the heap from %.1f to %.1f MiB. Its profiles are in %s",
		late, r.StartGoroutines, r.EndGoroutines, r.StartHeap, r.EndHeap, dir))
	return err
}

// stopUnderPlayers brings everyone back, and stops the server while they play.
func (s *soak) stopUnderPlayers(r *SoakReport) error {
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, cancel := context.WithCancel(s.server.ctx)
	defer cancel()
	err := s.server.joinAll(len(s.regulars), func(n int) error {
		in := make(chan struct{})
		entered := sync.OnceFunc(func() { close(in) })
		playing.Go(func() {
			defer entered() // or failed to, which the visit reports
			s.regulars[n].visit(ctx, func(*socket) (context.Context, context.CancelFunc) {
				entered()
				return context.WithCancel(ctx)
			})
		})
		<-in
		return nil
	})
	if err := cmp.Or(err, sleep(ctx, lastVisit)); err != nil {
		return err
	}
	u, err := s.server.usage()
	if err != nil {
		return err
	}
	r.PeakRSS = u.peakMiB
	s.fail(s.checkCap(u))
	s.stopping.Store(true)
	return s.server.stop()
}

func (s *soak) total(r *SoakReport) {
	r.TCPVisits, r.SSHVisits, r.Vanished, r.Stalls = s.tcpVisits.Load(), s.sshVisits.Load(), s.vanished.Load(), s.stalls.Load()
	r.Rubbish, r.Kills, r.Deaths = s.rubbish.Load(), s.deeds.kills.Load(), s.deeds.deaths.Load()
	r.StalledDrops, r.Dropped, r.Losses = s.stalledDrops.Load(), s.drops.Load(), s.losses.Load()
	r.Habits = s.players.habits()
	for _, player := range s.regulars {
		r.XP, r.Gold, r.Potions = r.XP+player.owns[xp], r.Gold+player.owns[gold], r.Potions+player.owns[potions]
	}
}
