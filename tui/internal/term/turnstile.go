package term

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A frame that is later than strained shows that the machine is behind, which is then supposed for strainLasts.
const strained, strainLasts = 4 * time.Millisecond, 30 * time.Millisecond

// turnstile holds back the ordinary frames of all a server's terminals while the machine is behind, as during a
// garbage collection. Go runs what the network has woken only once little else is ready, so keys would be the last to show.
var turnstile = struct {
	turn chan struct{}
	// shutUntil is counted from start.
	shutUntil atomic.Int64
	start     time.Time
}{turn: make(chan struct{}, 1), start: time.Now()}

func noteLateness(late time.Duration) {
	if late > strained {
		turnstile.shutUntil.Store(int64(time.Since(turnstile.start) + strainLasts))
	}
}

// giveWay waits for all else that is ready to run, if the machine is behind and until the frame is hurried.
func giveWay(hurried <-chan struct{}) {
	if time.Since(turnstile.start) > time.Duration(turnstile.shutUntil.Load()) {
		return
	}
	select {
	case turnstile.turn <- struct{}{}:
		runtime.Gosched()
		<-turnstile.turn
	case <-hurried:
	}
}
