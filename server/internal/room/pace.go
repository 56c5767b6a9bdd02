package room

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/cango/cango/internal/rules"
)

const (
	// The time between one viewer's frames: 20 a second, and as few as 12 under
	// overload. Fewer than that adds more delay than it saves.
	shortestInterval, longestInterval rules.Millis = 50, 80
	// A machine is overloaded when work waits longer than strained for a core, and at ease under relaxed.
	strained, relaxed = 10 * time.Millisecond, 4 * time.Millisecond
	// smallRoom is too few players for their frames to be the cause, or slowing them the cure.
	smallRoom = 50
	// beat gathers a large room's frames into bursts, which cost less to write than a trickle.
	beat rules.Millis = 10
)

// nextFrame returns the earliest time for the frame after one sent now.
func (r *Room) nextFrame(now rules.Millis) rules.Millis {
	if len(r.members) > smallRoom {
		return (now + r.frameInterval) / beat * beat
	}
	return now + r.frameInterval
}

// pacer lowers a room's frame rate when the machine cannot keep up. Frames are
// differences, so fewer of them is less work and not a longer queue.
type pacer struct {
	// waited is how long the last probe took to be run.
	waited atomic.Int64
	// strain is a running average of the waits.
	strain time.Duration
}

// probe returns how long the last probe waited for a core, and sends another.
func (p *pacer) probe() time.Duration {
	sent, waited := time.Now(), time.Duration(p.waited.Load())
	go func() {
		runtime.Gosched() // to the back of the queue, behind the frames that are being written
		p.waited.Store(int64(time.Since(sent)))
	}()
	return waited
}

// adjust returns the next frame interval. It is called at each update, with how long work has just waited.
func (p *pacer) adjust(interval rules.Millis, wait time.Duration) rules.Millis {
	p.strain += (min(wait, 2*strained) - p.strain) / 4
	switch {
	case p.strain > strained:
		interval += interval / 10
	case p.strain < relaxed:
		interval--
	}
	return min(max(interval, shortestInterval), longestInterval)
}
