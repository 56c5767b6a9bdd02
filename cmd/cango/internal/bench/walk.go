package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

const (
	// keyInterval is a step, and just enough more that a key does not wait for the step before.
	keyInterval = 127 * time.Millisecond
	// A step that has not shown after blockedAfter met a creature. Pressing on fights it, up to maxTries times.
	blockedAfter, maxTries = time.Second, 20
	// settleTime outlasts the banner and the notes that greet a player in a new room.
	settleTime = 6 * time.Second
	stillTime  = 5 * time.Second
)

var stepKeys = [...]string{grid.Up: "w", grid.Down: "s", grid.Left: "a", grid.Right: "d"}

// Walk is one SSH player who walks through the built-in world's town, and on through a portal.
type Walk struct{ Cols, Rows int }

// WalkReport is what a walk cost. Wire bytes are TCP payload, and screen bytes
// what is left after decryption. Time and bytes spent blocked do not count.
type WalkReport struct {
	Cols         int    `json:"cols"`
	Rows         int    `json:"rows"`
	Seconds      Figure `json:"seconds"`
	Steps        int    `json:"steps"`
	StepRate     Figure `json:"steps_per_s"`
	Blocked      int    `json:"blocked"`
	WireBytes    Figure `json:"wire_bytes_per_s"`
	ScreenBytes  Figure `json:"screen_bytes_per_s"`
	LatencyP50   Figure `json:"key_to_screen_p50_ms"`
	LatencyP99   Figure `json:"key_to_screen_p99_ms"`
	StillSeconds Figure `json:"still_seconds"`
	StillBytes   int64  `json:"still_screen_bytes"`
}

// walker is a run of a Walk.
type walker struct {
	*sshPlayer
	latencies    []time.Duration
	walked       time.Duration
	wire, screen int64
	blocked      int
}

// Walk runs the load. It fails unless the server has the player where the steps on the screen led.
func (l Lab) Walk(ctx context.Context, load Walk) (*WalkReport, error) {
	way, err := planRoute(maps.Builtin())
	if err != nil {
		return nil, err
	}
	server, err := l.serve(ctx, setup{})
	if err != nil {
		return nil, err
	}
	defer server.close()
	who := newIdentity("walker", 1)
	w := new(walker)
	if w.sshPlayer, err = server.enterBySSH(server.ctx, who, load.Cols, load.Rows); err != nil {
		return nil, err
	}
	defer w.cut()
	for i, dir := range way.steps {
		if i%int(progressInterval/keyInterval) == 0 {
			l.say("walking: %d of %d steps", i, len(way.steps))
		}
		if err := w.advance(server.ctx, dir, i == way.portal); err != nil {
			return nil, fmt.Errorf("step %d of %d: %w", i+1, len(way.steps), err)
		}
	}
	seconds := Figure(w.walked.Seconds())
	r := &WalkReport{
		Cols: load.Cols, Rows: load.Rows, Seconds: seconds, Steps: len(way.steps), StepRate: Figure(len(way.steps)) / seconds, Blocked: w.blocked,
		WireBytes: Figure(w.wire) / seconds, ScreenBytes: Figure(w.screen) / seconds,
		LatencyP50: percentile(w.latencies, 0.5), LatencyP99: percentile(w.latencies, 0.99), StillSeconds: Figure(stillTime.Seconds()),
	}
	if err := l.hold(server.ctx, "letting the screen settle", settleTime); err != nil {
		return nil, err
	}
	before := w.written()
	if err := l.hold(server.ctx, "standing still", stillTime); err != nil {
		return nil, err
	}
	if r.StillBytes = w.written() - before; w.over() {
		return nil, w.lastWords()
	}
	return r, way.checkEnd(server, who)
}

// advance takes one step, and counts the try that worked.
func (w *walker) advance(ctx context.Context, dir grid.Dir, portal bool) error {
	for range maxTries {
		wire, screen, start := w.socket.down.Load(), w.written(), time.Now()
		latency, shown := w.try(ctx, dir)
		rest := keyInterval - time.Since(start)
		if portal {
			rest += keyInterval // for the next room to come, since keys pressed between rooms are void
		}
		if err := sleep(ctx, rest); err != nil {
			return err
		}
		if shown {
			w.latencies, w.walked = append(w.latencies, latency), w.walked+time.Since(start)
			w.wire, w.screen = w.wire+w.socket.down.Load()-wire, w.screen+w.written()-screen
			return nil
		}
		w.blocked++
	}
	return errors.New("the player does not move. The screen is:\n" + w.text())
}

// try presses a key, and returns how long it was until the bytes came that showed the step.
func (w *walker) try(ctx context.Context, dir grid.Dir) (latency time.Duration, shown bool) {
	came := make(chan time.Time, 1)
	w.mu.Lock()
	before := w.picture()
	w.painted = func(at time.Time) {
		if w.picture().showsStep(before, dir) {
			came <- at
			w.painted = nil
		}
	}
	w.mu.Unlock()
	defer w.onPaint(nil)
	pressed := time.Now()
	w.press(stepKeys[dir])
	select {
	case at := <-came:
		return at.Sub(pressed), true
	case <-time.After(blockedAfter):
	case <-ctx.Done():
	}
	return 0, false
}

// checkEnd takes the character over by the other door, to ask where it stands.
func (r *route) checkEnd(server *child, who identity) error {
	f, err := server.enter(server.ctx, who, rules.Classes[0])
	if err != nil {
		return err
	}
	defer f.Drop()
	if f.Room != r.room.Name || f.Me.Body.Cell != r.cell {
		return fmt.Errorf("the walk ended in %s on %v, not in %s on %v, so the figures are not those of the route",
			f.Room, f.Me.Body.Cell, r.room.Name, r.cell)
	}
	return nil
}
