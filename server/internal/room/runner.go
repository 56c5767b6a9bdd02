package room

import (
	"cmp"
	"math/rand/v2"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/world"
)

const (
	// jobBacklog lets sessions run on through one slow update. Past it they wait.
	jobBacklog = 1024
	// emptyLife is how long an empty room is kept, asleep: longer than a player
	// may take to resume, and than a boss takes to respawn.
	emptyLife = 3 * time.Minute
	// privateLife is that for a private room, once nobody may resume: long enough for a portal within it.
	privateLife = 3 * time.Second
)

// job is work for a room's goroutine.
type job func(r *Room, now rules.Millis)

// runner is the goroutine that owns a room.
type runner struct {
	directory *Directory
	id        world.RoomID
	jobs      chan job
	done      chan struct{}
	stopping  bool
	pacer     pacer
	occupants atomic.Int32
}

func newRunner(d *Directory, id world.RoomID) *runner {
	return &runner{directory: d, id: id, jobs: make(chan job, jobBacklog), done: make(chan struct{})}
}

func (r *runner) run(atlas *Atlas) {
	var room *Room
	defer func() {
		fault := recover()
		r.directory.forget(r)
		close(r.done)
		if fault != nil {
			r.directory.meter.Panics.WithLabelValues("room").Inc()
			r.directory.log.Error("room failed, and restarts", "room", r.id.String(), "panic", fault, "stack", string(debug.Stack()))
			if room != nil {
				room.abandon()
			}
		}
	}()
	room = New(atlas, r.id, rand.Uint64(), r.directory.nextID)
	start := time.Now()
	clock := func() rules.Millis { return rules.Millis(time.Since(start).Milliseconds()) }
	timer, wakeAt := time.NewTimer(emptyLife), never
	defer timer.Stop()
	for !r.stopping {
		var do job
		select {
		case do = <-r.jobs:
		case <-timer.C:
			r.stopping = wakeAt == never
		}
		now := clock()
		if now >= room.tickAt {
			r.update(room, now)
		}
		if do != nil {
			do(room, now)
		}
		r.occupants.Store(int32(len(room.members)))
		switch next := room.Advance(now); {
		case next == never:
			timer.Reset(room.lifeWhenEmpty(now))
			wakeAt = next
		case next != wakeAt:
			timer.Reset(time.Duration(next)*time.Millisecond - time.Since(start))
			wakeAt = next
		}
	}
}

// lifeWhenEmpty returns how long to keep a room that nobody is in.
func (r *Room) lifeWhenEmpty(now rules.Millis) time.Duration {
	if r.world.ID.Owner == 0 {
		return emptyLife
	}
	var resumable rules.Millis
	for _, m := range r.parked {
		resumable = max(resumable, m.resumeUntil-now)
	}
	return privateLife + time.Duration(resumable)*time.Millisecond
}

// update runs the room's update, and meters it.
func (r *runner) update(room *Room, now rules.Millis) {
	began, meter := time.Now(), r.directory.meter
	if len(room.members) > smallRoom {
		late := time.Duration(now-room.tickAt) * time.Millisecond
		room.frameInterval = r.pacer.adjust(room.frameInterval, late+r.pacer.probe())
	} else {
		room.frameInterval = shortestInterval
	}
	room.Advance(now)
	meter.Updates.Observe(time.Since(began).Seconds())
	for refusal, n := range room.outcomes {
		if n > 0 {
			meter.Commands.WithLabelValues(cmp.Or(rules.Refusal(refusal).String(), "done")).Add(float64(n))
		}
	}
	clear(room.outcomes[:])
}

// post queues a job. It is dropped if the room has stopped.
func (r *runner) post(do job) {
	select {
	case r.jobs <- do:
	case <-r.done:
	}
}

func (r *runner) join(q Request, occupant Occupant) (Seat, error) {
	s, joined := &seat{runner: r}, make(chan error, 1)
	r.post(func(room *Room, now rules.Millis) {
		var err error
		if q.Watch != nil {
			s.watcher = room.Watch(q, occupant, now)
		} else {
			s.member, err = room.Join(q, occupant, now)
		}
		joined <- err
	})
	select {
	case err := <-joined:
		return s, err
	case <-r.done:
		if len(joined) > 0 {
			return s, <-joined
		}
		return nil, ErrClosed
	}
}

func (r *runner) stop() {
	r.post(func(room *Room, now rules.Millis) {
		room.Close(now)
		r.stopping = true
	})
	<-r.done
}
