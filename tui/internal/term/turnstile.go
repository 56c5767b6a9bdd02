package term

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A frame that is later than strained shows that the machine is behind, which is then supposed for strainLasts.
const strained, strainLasts = 4 * time.Millisecond, 30 * time.Millisecond

// A turnstile holds back the ordinary frames of all a server's terminals while the machine is behind, as during a
// garbage collection. Go runs what the network has woken only once little else is ready, so keys would be the last to show.
type turnstile struct {
	turn chan struct{}
	// shutUntil is counted from start.
	shutUntil atomic.Int64
	start     time.Time
}

var sharedTurnstile = newTurnstile()

func newTurnstile() *turnstile { return &turnstile{turn: make(chan struct{}, 1), start: time.Now()} }

func (t *turnstile) noteLateness(late time.Duration) {
	if late > strained {
		t.shutUntil.Store(int64(time.Since(t.start) + strainLasts))
	}
}

// giveWay waits for all else that is ready to run, if the machine is behind and until the frame is hurried.
func (t *turnstile) giveWay(hurried <-chan struct{}) {
	if time.Since(t.start) >= time.Duration(t.shutUntil.Load()) {
		return
	}
	select {
	case t.turn <- struct{}{}:
		runtime.Gosched()
		<-t.turn
	case <-hurried:
	}
}
