package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/creack/pty"
)

const (
	// startUpTime lets the server finish starting before its idleness is measured.
	startUpTime = time.Second
	// soloStarts are timed, each with an empty data folder.
	soloStarts = 5
	// titleWords are on the title screen.
	titleWords = "Who goes there?"
)

// Idle is a server that nobody joins, and solo games that go no further than the title screen.
type Idle struct{ Span time.Duration }

// IdleReport is what doing nothing costs. A title time runs from exec to the title screen on a pty.
type IdleReport struct {
	Seconds    Figure `json:"seconds"`
	CPUPercent Figure `json:"cpu_percent_of_core"`
	RSS        Figure `json:"rss_mib"`
	TitleP50   Figure `json:"solo_title_p50_ms"`
	TitleMax   Figure `json:"solo_title_max_ms"`
}

// Idle runs the load.
func (l Lab) Idle(ctx context.Context, load Idle) (*IdleReport, error) {
	server, err := l.serve(ctx, setup{})
	if err != nil {
		return nil, err
	}
	defer server.close()
	if err := sleep(server.ctx, startUpTime); err != nil {
		return nil, err
	}
	w, err := server.measure(load.Span, "", func() {})
	if err != nil {
		return nil, err
	}
	l.say("starting %d solo games", soloStarts)
	times := make([]time.Duration, soloStarts)
	for i := range times {
		if times[i], err = l.timeToTitle(ctx, server.dir); err != nil {
			return nil, err
		}
	}
	return &IdleReport{
		Seconds: w.seconds(), CPUPercent: 100 * w.server[1].cores(w.server[0]), RSS: w.server[1].rssMiB,
		TitleP50: percentile(times, 0.5), TitleMax: percentile(times, 1),
	}, nil
}

// timeToTitle starts a solo game, with a new data folder in dir.
func (l Lab) timeToTitle(ctx context.Context, dir string) (time.Duration, error) {
	const cols, rows = 80, 24
	data, err := os.MkdirTemp(dir, "solo")
	if err != nil {
		return 0, err
	}
	cmd := l.command("--data", data)
	cmd.Env = append(cmd.Env, "TERM="+termName, "LC_ALL=C.UTF-8")
	start := time.Now()
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: cols, Rows: rows})
	if err != nil {
		return 0, fmt.Errorf("cannot start a solo game: %w", err)
	}
	defer tty.Close()
	kill := func() { _ = cmd.Process.Kill() } // it fails only if the game has ended already
	defer context.AfterFunc(ctx, kill)()
	defer time.AfterFunc(patience, kill).Stop()

	var took time.Duration
	screen := newTerminal(cols, rows, tty)
	defer screen.close()
	screen.onPaint(func(at time.Time) {
		if took == 0 && strings.Contains(screen.emulator.String(), titleWords) {
			took = at.Sub(start)
			kill()
		}
	})
	_, _ = io.Copy(screen, tty) // a pty ends with an error
	if err := cmd.Wait(); took == 0 {
		return 0, errors.Join(errors.New("a solo game showed no title screen, but:\n"+screen.text()), err, context.Cause(ctx))
	}
	return took, nil
}
