package sshdoor

import (
	"io"
	"sync"
	"time"

	"github.com/cango/cango/internal/watchdog"
)

// settleInterval is how often finish looks whether a stalled game has written
// its last.
const settleInterval = 20 * time.Millisecond

// An output is a visitor's screen. SSH writes have no deadline, so one that
// stalls for too long is freed by dropping the connection.
type output struct {
	channel  io.Writer
	patience time.Duration

	mu       sync.Mutex // held for the whole of a write
	watchdog *watchdog.Timer
	finished bool
}

func newOutput(c *connection, channel io.Writer) *output {
	stalled := watchdog.New(func() { c.drop("the terminal stopped reading") })
	return &output{channel: channel, patience: c.door.timing.stall, watchdog: stalled}
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.write(p)
}

func (o *output) write(p []byte) (int, error) {
	if o.finished {
		return 0, io.ErrClosedPipe
	}
	o.watchdog.Reset(o.patience)
	defer o.watchdog.Rest()
	return o.channel.Write(p)
}

// finish writes text as the very last output.
func (o *output) finish(text string) {
	// A game that ended during a stall has a frame under way, and the bytes that
	// restore the terminal still to write. Queueing would come between the two.
	for !o.mu.TryLock() {
		time.Sleep(settleInterval)
	}
	defer o.mu.Unlock()
	_, _ = o.write([]byte(text))
	o.finished = true
	o.watchdog.Stop()
}
