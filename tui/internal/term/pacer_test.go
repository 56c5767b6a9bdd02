package term

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestWhenFramesAreDrawn(t *testing.T) {
	const hurried = -1
	type request struct{ at, patience int }
	for name, c := range map[string]struct {
		requests []request
		want     []int
	}{
		"at once, and then together":        {[]request{{0, 0}, {5, 0}, {10, 0}, {100, 0}}, []int{0, 33, 100}},
		"a hurried one does not wait":       {[]request{{0, 0}, {5, 0}, {10, hurried}}, []int{0, 10}},
		"but for the last that was hurried": {[]request{{0, hurried}, {10, hurried}}, []int{0, 33}},
		"a patient one goes with the next":  {[]request{{0, 80}, {50, 80}, {100, 80}, {150, 80}, {160, 0}}, []int{0, 100, 160}},
		"and is never lost":                 {[]request{{0, 80}, {50, 80}}, []int{0, 120}},
		"nor holds another back":            {[]request{{0, 0}, {5, 0}, {10, 80}}, []int{0, 33}},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, start := newPacer(), time.Now()
			var drawn []int
			for ms := range 300 {
				if i := slices.IndexFunc(c.requests, func(r request) bool { return r.at == ms }); i >= 0 && c.requests[i].patience == hurried {
					p.hurry()
				} else if i >= 0 {
					p.ask(time.Duration(c.requests[i].patience) * time.Millisecond)
				}
				next := time.After(time.Until(start.Add(time.Duration(ms+1) * time.Millisecond).Add(-time.Microsecond)))
				select {
				case <-p.now:
				case <-p.timer.C:
				case <-next:
					time.Sleep(time.Microsecond)
					continue
				}
				p.satisfy()
				drawn = append(drawn, ms)
				time.Sleep(time.Until(start.Add(time.Duration(ms+1) * time.Millisecond)))
			}
			if !slices.Equal(drawn, c.want) {
				t.Errorf("%s: frames were drawn at %d ms; want %d", name, drawn, c.want)
			}
		})
	}
}

func TestLateFramesGiveWayToKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPacer()
		spacing := func(late time.Duration) (ordinary, hurried time.Duration) {
			for range 10 {
				p.ask(0)
				p.wait(t.Context())
				time.Sleep(late)
				p.satisfy()
			}
			p.ask(0)
			ordinary = time.Until(p.due)
			p.hurry()
			hurried = time.Until(p.due)
			p.satisfy()
			return ordinary, hurried
		}
		if ordinary, hurried := spacing(30 * time.Millisecond); ordinary != slowestInterval || hurried != 0 {
			t.Errorf("when late, the next frames are in %v and %v", ordinary, hurried)
		}
		if ordinary, _ := spacing(0); ordinary != frameInterval {
			t.Errorf("on time again, the next frame is in %v", ordinary)
		}
	})
}

func TestOnAMachineThatIsBehindOnlyAKeyJumpsTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, drawn := newPacer(), make(chan bool, 1)
		p.turnstile = newTurnstile()
		p.turnstile.turn <- struct{}{} // another terminal has its turn throughout
		isDrawnAtOnce := func() bool {
			p.ask(0)
			go func() { drawn <- p.wait(t.Context()) }()
			synctest.Wait()
			return len(drawn) == 1 && <-drawn
		}
		if !isDrawnAtOnce() {
			t.Fatal("a frame waited its turn on a machine that keeps up")
		}
		time.Sleep(time.Second)
		p.satisfy()
		p.last = time.Time{}
		if isDrawnAtOnce() {
			t.Fatal("an ordinary frame did not wait its turn after one that was a second late")
		}
		p.hurry()
		<-drawn
	})
}
