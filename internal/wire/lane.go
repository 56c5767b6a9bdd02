package wire

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/yamux"

	"github.com/cango/cango/internal/limits"
)

const (
	// firstWindow is what yamux lets each stream send before it has been granted more.
	firstWindow = 256 << 10
	// maxData in one frame lets other streams in between.
	maxData = 32 << 10
	// maxEarly streams may be granted credit before they are accepted.
	maxEarly = 4 * limits.Streams
)

// lane is a yamux stream that writes its own data frames. yamux would hand each
// to another goroutine, wait for it under a timer, and write header and body
// apart; at twenty frames a second for each player, that cost more than the game.
// Opening, closing and reading are all yamux's.
type lane struct {
	*yamux.Stream
	carrier *carrier
	credit  *credit
	// mu keeps data from following the frame that closes the stream.
	mu     sync.Mutex
	closed atomic.Bool
}

func newLane(s *yamux.Stream, c *carrier) *lane {
	return &lane{Stream: s, carrier: c, credit: c.credits.claim(s.StreamID())}
}

func (l *lane) Write(p []byte) (written int, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for written < len(p) && err == nil {
		switch n := min(int64(len(p)-written), l.credit.bytes.Load(), maxData); {
		case l.closed.Load():
			err = yamux.ErrStreamClosed
		case n == 0:
			err = l.awaitCredit()
		default:
			l.credit.bytes.Add(-n)
			err = l.carrier.writeData(l.StreamID(), p[written:written+int(n)])
			written += int(n)
		}
	}
	return written, err
}

func (l *lane) awaitCredit() error {
	select {
	case <-l.credit.changed:
		return nil
	case <-l.Session().CloseChan():
		return yamux.ErrSessionShutdown
	case <-time.After(writeTimeout):
		return yamux.ErrTimeout
	}
}

func (l *lane) Close() error {
	l.closed.Store(true)
	l.credit.signal()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.carrier.credits.forget(l.StreamID())
	return l.Stream.Close()
}

// credit is how many more bytes the other end will take on one stream.
type credit struct {
	bytes   atomic.Int64
	changed chan struct{}
}

func (c *credit) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// credits holds each open stream's credit, by its id.
type credits struct {
	mu   sync.Mutex
	open map[uint32]*credit
	// early is what came with a stream's opening, from a peer with a larger window.
	early map[uint32]uint32
}

func (c *credits) claim(stream uint32) *credit {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.open == nil {
		c.open = map[uint32]*credit{}
	}
	claimed := &credit{changed: make(chan struct{}, 1)}
	claimed.bytes.Store(firstWindow + int64(c.early[stream]))
	delete(c.early, stream)
	c.open[stream] = claimed
	return claimed
}

func (c *credits) grant(stream, bytes uint32, opening bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch open := c.open[stream]; {
	case open != nil:
		// Capped, so that no run of grants can overflow it.
		open.bytes.Add(min(int64(bytes), 1<<40-open.bytes.Load()))
		open.signal()
	case !opening || bytes == 0:
	case len(c.early) >= maxEarly:
		return Violation("too many streams were opened")
	default:
		if c.early == nil {
			c.early = map[uint32]uint32{}
		}
		c.early[stream] = bytes
	}
	return nil
}

func (c *credits) forget(stream uint32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.open, stream)
}
