package term

import (
	"context"
	"time"
)

// frameInterval is the least time between frames. Thirty a second look smooth,
// and every frame costs a server CPU.
const frameInterval = time.Second / 30

// A pacer decides when to draw. A request is met at once after a quiet spell,
// and a burst of them is met together. An urgent request, the answer to a key,
// waits only for the last urgent one and not for animation.
type pacer struct {
	ordinary, urgent chan struct{}
	timer            *time.Timer
	last, lastUrgent time.Time
}

func newPacer() *pacer {
	return &pacer{
		ordinary: make(chan struct{}, 1),
		urgent:   make(chan struct{}, 1),
		timer:    time.NewTimer(0),
	}
}

// request asks for a frame. It never blocks.
func (p *pacer) request(urgent bool) {
	requests := p.ordinary
	if urgent {
		requests = p.urgent
	}
	select {
	case requests <- struct{}{}:
	default:
	}
}

// wait reports true when it is time for a frame, or false when ctx is done.
func (p *pacer) wait(ctx context.Context) bool {
	defer func() { p.last = time.Now() }()
	select {
	case <-ctx.Done():
		return false
	case <-p.urgent:
		return p.waitUrgent(ctx)
	case <-p.ordinary:
	}
	p.timer.Reset(frameInterval - time.Since(p.last))
	select {
	case <-ctx.Done():
		return false
	case <-p.urgent:
		return p.waitUrgent(ctx)
	case <-p.timer.C:
		return true
	}
}

func (p *pacer) waitUrgent(ctx context.Context) bool {
	defer func() { p.lastUrgent = time.Now() }()
	p.timer.Reset(frameInterval - time.Since(p.lastUrgent))
	select {
	case <-ctx.Done():
		return false
	case <-p.timer.C:
		return true
	}
}

// satisfy drops the requests made so far, which the frame being drawn meets.
func (p *pacer) satisfy() {
	for {
		select {
		case <-p.ordinary:
		case <-p.urgent:
		default:
			return
		}
	}
}
