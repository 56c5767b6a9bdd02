package term

import (
	"context"
	"time"
)

// frameInterval is the least time between frames. Thirty a second look smooth,
// and every frame costs a server CPU.
const frameInterval = time.Second / 30

// When a machine cannot keep up, frames come late. Ordinary ones then give way to those that answer
// keys: they are spaced by givingWay times that lateness more, but never by more than slowestInterval.
const givingWay, slowestInterval = 6, time.Second / 10

// A pacer decides when to draw. A request is met at once after a quiet spell, and a burst
// of them is met together. The program's lock guards all of it but wait.
type pacer struct {
	now, hurried chan struct{}
	timer        *time.Timer
	turnstile    *turnstile
	// due is the time of the next frame, or zero if none is asked for. urgent is set if that has been hurried.
	due              time.Time
	urgent           bool
	last, lastUrgent time.Time
	// late is a running average of how long after it was due a frame was drawn.
	late time.Duration
}

func newPacer() *pacer {
	p := &pacer{now: make(chan struct{}, 1), hurried: make(chan struct{}, 1), timer: time.NewTimer(time.Hour), turnstile: sharedTurnstile}
	p.timer.Stop()
	return p
}

// hurry asks for a frame that waits only for the last such one, and not for animation.
func (p *pacer) hurry() {
	p.urgent = true
	fill(p.hurried)
	p.request(p.lastUrgent.Add(frameInterval), 0)
}

// ask asks for an ordinary frame, or with patience for one that long after the last. Such
// a one would rather go with the next request than wake the process for itself.
func (p *pacer) ask(patience time.Duration) {
	p.request(p.last.Add(max(patience, min(frameInterval+givingWay*max(p.late-time.Millisecond, 0), slowestInterval))), patience/2)
}

// request asks for a frame now if it is past earliest, or else a grace after that.
func (p *pacer) request(earliest time.Time, grace time.Duration) {
	now := time.Now()
	at := earliest.Add(grace)
	if !now.Before(earliest) {
		at = now
	}
	if !p.due.IsZero() && !at.Before(p.due) {
		return
	}
	if p.due = at; at.After(now) {
		p.timer.Reset(at.Sub(now))
		return
	}
	fill(p.now)
}

func fill(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func drain(c <-chan struct{}) {
	select {
	case <-c:
	default:
	}
}

// wait reports true when it is time for a frame, or false when ctx is done.
func (p *pacer) wait(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-p.now:
	case <-p.timer.C:
	}
	if len(p.hurried) == 0 {
		p.turnstile.giveWay(p.hurried)
	}
	return true
}

// satisfy drops the requests made so far, which the frame being drawn meets.
func (p *pacer) satisfy() {
	p.last = time.Now()
	if !p.due.IsZero() {
		p.turnstile.noteLateness(p.last.Sub(p.due))
		p.late += (min(p.last.Sub(p.due), slowestInterval) - p.late) / 2
	}
	p.due = time.Time{}
	if p.urgent {
		p.lastUrgent, p.urgent = p.last, false
	}
	p.timer.Stop()
	drain(p.now)
	drain(p.hurried)
}
