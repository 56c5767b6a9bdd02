package quota

import (
	"container/list"
	"io"
	"net"
	"net/netip"
	"sync"
)

// Census counts what each origin has open. The zero value is ready, and safe for concurrent use.
type Census struct {
	mu   sync.Mutex
	open map[netip.Prefix]int
}

// Enter counts one more for the origin, unless it has limit already. leave takes it off again.
func (c *Census) Enter(addr net.Addr, limit int) (leave func(), ok bool) {
	origin := Origin(addr)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open[origin] >= limit {
		return nil, false
	}
	if c.open == nil {
		c.open = map[netip.Prefix]int{}
	}
	c.open[origin]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.open[origin]--; c.open[origin] == 0 {
			delete(c.open, origin)
		}
	}, true
}

// Lobby holds connections that have not finished their handshake. The zero
// value is ready, and safe for concurrent use.
type Lobby struct {
	mu      sync.Mutex
	waiting list.List // of io.Closer, the oldest first
}

// Enter adds a connection. If that makes more than limit, it closes the one that
// has waited longest, so that a crowd of idlers cannot keep a real player out.
func (l *Lobby) Enter(conn io.Closer, limit int) (leave func(), evicted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if evicted = l.waiting.Len() >= limit; evicted {
		_ = l.waiting.Remove(l.waiting.Front()).(io.Closer).Close()
	}
	place := l.waiting.PushBack(conn)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.waiting.Remove(place) // does nothing the second time
	}, evicted
}
