package wire

import "sync"

// Crew writes for many outboxes with few goroutines. To start one for each frame of a crowd
// took a twelfth of a server's time. A write may block, so whenever outboxes are waiting
// one more goroutine is about to start. The zero Crew is ready, and has none while there is no work.
type Crew struct {
	mu          sync.Mutex
	first, last *Outbox
	starting    bool
}

func (c *Crew) add(o *Outbox) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.first == nil {
		c.first = o
	} else {
		c.last.behind = o
	}
	c.last = o
	c.hire()
}

func (c *Crew) hire() {
	if c.first != nil && !c.starting {
		c.starting = true
		go c.work()
	}
}

func (c *Crew) work() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.starting = false; c.first != nil; c.mu.Lock() {
		o := c.first
		c.first, o.behind = o.behind, nil
		c.hire()
		c.mu.Unlock()
		o.drain()
	}
	c.last = nil
}
