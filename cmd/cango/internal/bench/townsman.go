package bench

import (
	"context"
	"math/rand/v2"
	"time"
)

// habit is how a player of a town spends the time. Only one who is timing looks at the screen.
type habit uint8

const (
	timing habit = iota
	strolling
	hunting
	delving
)

const (
	// keyGap is five keys a second.
	keyGap = 200 * time.Millisecond
	// A player says something about once in chatEvery turns, which is once a minute. A delver starts a run, if the last is over, once in delveEvery.
	chatEvery, delveEvery = 100, 25
	// leaveScreens is Esc as no terminal could mistake it, which closes a run's summary.
	leaveScreens = "\x1b[27u"
)

var smallTalk = []string{"anyone for the crypt?", "brb, the kettle", "that wolf cheats", "where do I sell a rusty sword", "gg"}

// live plays until the server ends.
func (t *town) live(who townsman, link *sshLink, random *rand.Rand) {
	defer link.close()
	ctx := t.server.ctx
	press := func(keys string) {
		link.press(keys)
		t.keys.Add(1)
		_ = sleep(ctx, keyGap/2+time.Duration(random.Int64N(int64(keyGap)))) // the loop sees the end
	}
	press("\r")
	for turn := 0; ctx.Err() == nil; turn++ {
		select {
		case <-link.ended:
			t.dropped.Add(1)
			return
		default:
		}
		switch {
		case who.habit == timing:
			t.time(ctx, link, turn)
			_ = sleep(ctx, keyInterval+time.Duration(random.Int64N(int64(2*(keyGap-keyInterval)))))
		case who.habit == delving && turn%delveEvery == 0:
			press(leaveScreens + "/depths\r")
		case random.IntN(chatEvery) == 0:
			press("\r" + smallTalk[random.IntN(len(smallTalk))] + "\r")
		default:
			for _, key := range nextKeys(who.habit, random) {
				press(key)
			}
		}
	}
}

// nextKeys returns a few steps one way, or some blows, which turn to any foe in line.
func nextKeys(h habit, random *rand.Rand) (keys []string) {
	if h != strolling && random.IntN(2) == 0 {
		return []string{" ", " ", " ", []string{" ", " ", "e", "c", "r"}[random.IntN(5)]}
	}
	for step := stepKeys[anyDir(random)]; len(keys) == 0 || random.IntN(3) > 0; {
		keys = append(keys, step)
	}
	return keys
}

// time steps left and right in turn. Whatever is in the way, that turns the player round, which is timed.
// A key whose turn never shows counts as blockedAfter.
func (t *town) time(ctx context.Context, link *sshLink, turn int) {
	key, arrow := []string{"a", "d"}[turn%2], []string{"◂", "▸"}[turn%2]
	came, counts := make(chan time.Time, 1), t.measuring.Load()
	link.screen.onPaint(func(at time.Time) {
		if link.screen.facing() == arrow {
			came <- at
			link.screen.painted = nil
		}
	})
	defer link.screen.onPaint(nil)
	pressed, took := time.Now(), blockedAfter
	link.press(key)
	t.keys.Add(1)
	select {
	case at := <-came:
		took = at.Sub(pressed)
	case <-time.After(blockedAfter):
	case <-ctx.Done():
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if counts {
		t.latencies = append(t.latencies, took)
	}
}

// facing returns what is beside the @, or "". The caller holds mu.
func (t *terminal) facing() string {
	for y := range t.emulator.Height() {
		for x := range t.emulator.Width() - 1 {
			if t.emulator.CellAt(x, y).Content == "@" {
				return t.emulator.CellAt(x+1, y).Content
			}
		}
	}
	return ""
}
