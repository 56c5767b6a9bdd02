package watchdog

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestATimerExpiresOnceAndOnlyAfterItsLimit(t *testing.T) {
	const limit = 10 * time.Second
	for name, c := range map[string]struct {
		interrupt func(*Timer)
		// after is the time from the interruption to the expiry, or 0 for never.
		after time.Duration
	}{
		"left alone":     {func(*Timer) {}, limit - 3500*time.Millisecond},
		"reset":          {func(w *Timer) { w.Reset(limit) }, limit + 500*time.Millisecond},
		"rested":         {(*Timer).Rest, 0},
		"stopped":        {(*Timer).Stop, 0},
		"stopped, reset": {func(w *Timer) { w.Stop(); w.Reset(limit) }, limit},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var sum atomic.Int64
				interrupted := time.Now().Add(3500 * time.Millisecond)
				w := After(limit, func() { sum.Add(int64(time.Since(interrupted))) })
				time.Sleep(time.Until(interrupted))
				c.interrupt(w)
				time.Sleep(time.Hour)
				if got := time.Duration(sum.Load()); got != c.after {
					t.Errorf("it expired after %v, want %v", got, c.after)
				}
			})
		})
	}
}
