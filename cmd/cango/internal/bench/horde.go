package bench

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// updateTime is the server's histogram of how long a room's update takes.
	updateTime = "cango_room_update_seconds"
	// cellsPerPillar gives monsters something to find a way round.
	cellsPerPillar = 25
)

// Horde is native players who fight their way through one map full of monsters.
type Horde struct {
	Players, Monsters, Side int
	Span                    time.Duration
	// Profile, if not empty, names a file for the server's CPU profile.
	Profile string
}

// HordeReport is what a horde cost. The update's percentiles and maximum are
// upper bounds, those of the histogram's buckets, and null beyond the last.
type HordeReport struct {
	Players  int `json:"players"`
	Monsters int `json:"monsters"`
	Side     int `json:"size"`
	Cost
	Updates    int    `json:"updates"`
	UpdateMean Figure `json:"update_mean_ms"`
	UpdateP50  Figure `json:"update_p50_ms"`
	UpdateP99  Figure `json:"update_p99_ms"`
	UpdateMax  Figure `json:"update_max_ms"`
	// Hits, Kills and Deaths are the players', over the whole run.
	Hits    int64 `json:"hits"`
	Kills   int64 `json:"kills"`
	Deaths  int64 `json:"deaths"`
	Dropped int64 `json:"dropped"`
}

// Horde runs the load. It fails if a player is dropped, or nobody fought.
func (l Lab) Horde(ctx context.Context, load Horde) (*HordeReport, error) {
	const mix = "sssssswwwg"
	glyphs := strings.Repeat(mix, load.Monsters/len(mix)+1)[:load.Monsters] + strings.Repeat("#", load.Side*load.Side/cellsPerPillar)
	server, err := l.serve(ctx, setup{maps: map[string]string{"horde": field(load.Side, "", glyphs)}, maxPlayers: load.Players, metrics: true})
	if err != nil {
		return nil, err
	}
	var fighting sync.WaitGroup
	defer fighting.Wait()
	defer server.close()
	var done deeds
	var dropped atomic.Int64
	err = server.joinAll(load.Players, func(n int) error {
		f, err := server.enter(server.ctx, newIdentity("p", n), classOf(n))
		if err == nil {
			fighting.Go(func() {
				defer f.Drop()
				if f.fight(server.ctx, seeded(n), &done) != nil {
					dropped.Add(1)
				}
			})
		}
		return err
	})
	if err == nil {
		err = l.hold(server.ctx, "warming up", min(load.Span/2, maxWarmUp))
	}
	if err != nil {
		return nil, err
	}
	var ends []scrape
	var scrapeErr error
	w, err := server.measure(load.Span, load.Profile, func() {
		s, err := server.scrape(updateTime + "_bucket")
		ends, scrapeErr = append(ends, s), errors.Join(scrapeErr, err)
	})
	if err := errors.Join(err, scrapeErr); err != nil {
		return nil, err
	}
	first, last := ends[0], ends[1]
	gained := func(series string) Figure { return Figure(last.value(series) - first.value(series)) }
	r := &HordeReport{
		Players: load.Players, Monsters: load.Monsters, Side: load.Side, Cost: w.cost(load.Players),
		Updates: int(gained(updateTime + "_count")), UpdateMean: 1000 * gained(updateTime+"_sum") / gained(updateTime+"_count"),
		UpdateP50: last.bound(first, updateTime, 0.5), UpdateP99: last.bound(first, updateTime, 0.99), UpdateMax: last.bound(first, updateTime, 1),
		Hits: done.hits.Load(), Kills: done.kills.Load(), Deaths: done.deaths.Load(), Dropped: dropped.Load(),
	}
	switch {
	case r.Dropped > 0:
		return r, fmt.Errorf("%d players were dropped", r.Dropped)
	case r.Hits == 0:
		return r, errors.New("nobody landed a blow, so the figures are not those of a fight. Use more monsters or a smaller map")
	}
	return r, server.loggedFaults()
}
