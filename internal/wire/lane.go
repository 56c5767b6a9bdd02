package wire

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/yamux"
)

// maxData in one frame lets other streams in between.
const maxData = 32 << 10

// lane is a yamux stream that writes its own data frames. yamux would hand each
// to another goroutine, wait for it under a timer, and write header and body
// apart; at twenty frames a second for each player, that cost more than the game.
// Opening, closing and reading are all yamux's.
type lane struct {
	*yamux.Stream
	id      uint32
	carrier *carrier
	credit  *credit
	// mu keeps data from following the frame that closes the stream.
	mu     sync.Mutex
	closed atomic.Bool
}

func newLane(s *yamux.Stream, c *carrier) *lane {
	return &lane{Stream: s, id: s.StreamID(), carrier: c, credit: c.credits.claim(s.StreamID())}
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
			err = l.carrier.writeData(l.id, p[written:written+int(n)])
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
	l.carrier.credits.forget(l.id)
	return l.Stream.Close()
}
