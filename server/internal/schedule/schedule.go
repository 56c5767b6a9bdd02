// Package schedule lends time and concurrency to state machines that have none
// of their own, so that a server and the simulation can run the same ones.
package schedule

import (
	"errors"
	"sync"
	"time"
)

// Scheduler runs a state machine's steps, one at a time. A step must not block.
type Scheduler interface {
	// Do runs a step now. It is the way in from outside, and no step may call it.
	Do(step func())
	// After runs a step later.
	After(wait time.Duration, step func())
	// Go runs work, which may block and must not touch the machine, and then a step with its result.
	Go(work func() error, then func(error))
	// Now returns the time on a clock that runs steadily.
	Now() time.Duration
}

// ErrPanic is the result of work that panicked.
var ErrPanic = errors.New("the server ran into a fault")

// Real is a Scheduler on the real clock, with a goroutine for each piece of work.
type Real struct {
	mu       sync.Mutex
	start    time.Time
	panicked func(fault any)
}

// NewReal returns a scheduler that contains panics, and tells panicked of each while its stack is still there.
func NewReal(panicked func(fault any)) *Real { return &Real{start: time.Now(), panicked: panicked} }

// Do implements Scheduler.
func (r *Real) Do(step func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.contain()
	step()
}

// After implements Scheduler.
func (r *Real) After(wait time.Duration, step func()) { time.AfterFunc(wait, func() { r.Do(step) }) }

// Go implements Scheduler.
func (r *Real) Go(work func() error, then func(error)) {
	go func() {
		err := ErrPanic
		defer r.Do(func() { then(err) })
		defer r.contain()
		err = work()
	}()
}

// Now implements Scheduler.
func (r *Real) Now() time.Duration { return time.Since(r.start) }

func (r *Real) contain() {
	if fault := recover(); fault != nil {
		r.panicked(fault)
	}
}
