// Package watchdog times the other end of a connection, and leaves out the time
// for which this process was itself paused, as by a laptop's lid or Ctrl+Z.
package watchdog

import (
	"sync"
	"time"
)

// steps is how many waits a limit is cut into. A pause of any length uses up one.
const steps = 10

// Timer calls a function unless it is reset or stopped in time. The call may be
// a tenth of the limit late, in return for which Reset and Rest read no clock.
type Timer struct {
	expire func()

	mu   sync.Mutex
	step time.Duration
	// left is the steps to go, or 0 while stopped.
	left     int
	stepping bool
	timer    *time.Timer
}

// New returns a Timer that is stopped.
func New(expire func()) *Timer {
	t := &Timer{expire: expire}
	t.timer = time.AfterFunc(time.Hour, t.tick)
	t.timer.Stop()
	return t
}

// After returns a Timer that is running.
func After(limit time.Duration, expire func()) *Timer {
	t := New(expire)
	t.Reset(limit)
	return t
}

// Reset starts the wait anew.
func (t *Timer) Reset(limit time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.step, t.left = limit/steps, steps
	if t.stepping {
		t.left++ // the step under way may be all but over
		return
	}
	t.stepping = true
	t.timer.Reset(t.step)
}

// Rest ends the wait cheaply, for a Timer that will soon be reset.
func (t *Timer) Rest() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.left = 0
}

// Stop ends the wait, and lets go of the function at once.
func (t *Timer) Stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.left = 0
	if t.timer.Stop() {
		t.stepping = false
	}
}

func (t *Timer) tick() {
	t.mu.Lock()
	expired := t.left == 1
	t.left = max(t.left-1, 0)
	t.stepping = t.left > 0
	if t.stepping {
		t.timer.Reset(t.step)
	}
	t.mu.Unlock()
	if expired {
		t.expire()
	}
}
