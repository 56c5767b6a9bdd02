package wire

import (
	"sync"
	"sync/atomic"
)

const (
	// firstWindow is what yamux lets each stream send before it has been granted more.
	firstWindow = 256 << 10
	// maxEarly streams may wait to be accepted or refused. yamux reads 341 headers
	// ahead of itself, and queues 64 refusals.
	maxEarly = 512
)

// credit is how many more bytes the other end will take on one stream.
type credit struct {
	bytes   atomic.Int64
	changed chan struct{}
	// early is set from the other end's opening of the stream until it has a lane.
	early bool
}

func newCredit() *credit {
	c := &credit{changed: make(chan struct{}, 1)}
	c.bytes.Store(firstWindow)
	return c
}

func (c *credit) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// credits holds each stream's credit by its id. It starts with the stream's first
// frame, whichever end sends that, since a grant may come before there is a lane.
type credits struct {
	mu    sync.Mutex
	open  map[uint32]*credit
	early int
}

// sending notes a frame that yamux writes: it may open a stream, or refuse one.
func (c *credits) sending(h header) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch open := c.open[h.stream()]; {
	case h.opens():
		c.open[h.stream()] = newCredit()
	case h.has(flagRST) && open != nil && open.early:
		c.early--
		delete(c.open, h.stream())
	}
}

// received notes a data frame or a window update from the other end.
func (c *credits) received(h header) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	open := c.open[h.stream()]
	if open == nil && h.opens() {
		if c.early >= maxEarly {
			return Violation("too many streams were opened")
		}
		open = newCredit()
		open.early = true
		c.open[h.stream()] = open
		c.early++
	}
	if open != nil && h.kind() == typeWindow {
		// Capped, so that no run of grants can overflow it.
		open.bytes.Add(min(int64(h.length()), 1<<40-open.bytes.Load()))
		open.signal()
	}
	return nil
}

// claim returns the credit of a stream that yamux has opened or accepted.
func (c *credits) claim(stream uint32) *credit {
	c.mu.Lock()
	defer c.mu.Unlock()
	open := c.open[stream]
	if open == nil { // the other end has used an id twice
		open = newCredit()
		c.open[stream] = open
	}
	if open.early {
		open.early = false
		c.early--
	}
	return open
}

func (c *credits) forget(stream uint32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.open, stream)
}
