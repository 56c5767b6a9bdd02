// Package bench loads a server and reports what that cost it. Every load starts
// a server of its own, as a child process on 127.0.0.1, and stops it again;
// none can be aimed at an address.
package bench

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"time"
)

const (
	// patience bounds each wait for the server: enough for a machine that is overloaded.
	patience = time.Minute
	// pollInterval is how often a condition that sends no signal is looked at.
	pollInterval = 50 * time.Millisecond
	// progressInterval is the least time between two lines of progress within one step.
	progressInterval = 5 * time.Second
	mebibyte         = 1 << 20
)

// Lab runs loads. Each returns a nil report if it could not run, and a report
// with an error if it ran and a check failed.
type Lab struct {
	// Executable is the cango program to start.
	Executable string
	// Progress takes a line for each step.
	Progress io.Writer
}

func (l Lab) say(format string, args ...any) { fmt.Fprintf(l.Progress, format+"\n", args...) }

// Figure is a measurement. One that could not be taken is NaN, and null in JSON.
type Figure float64

// MarshalJSON keeps three decimals of a small figure, and fewer of a large one.
func (f Figure) MarshalJSON() ([]byte, error) {
	v, scale := float64(f), 1000.0
	switch {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return []byte("null"), nil
	case v >= 1000:
		scale = 1
	case v >= 10:
		scale = 10
	}
	return strconv.AppendFloat(nil, math.Round(v*scale)/scale, 'f', -1, 64), nil
}

func milliseconds(d time.Duration) Figure { return Figure(d) / Figure(time.Millisecond) }

// percentile returns, in milliseconds, the least of the times that the given
// share of them do not exceed. It sorts them.
func percentile(times []time.Duration, share float64) Figure {
	if len(times) == 0 {
		return Figure(math.NaN())
	}
	slices.Sort(times)
	return milliseconds(times[int(math.Ceil(share*float64(len(times))))-1])
}

// sleep waits for d, and returns why ctx ended if it does so first.
func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

// await waits until done holds.
func await(ctx context.Context, what string, done func() bool) error {
	for deadline := time.Now().Add(patience); !done(); {
		if time.Now().After(deadline) {
			return fmt.Errorf("gave up waiting for %s after %v", what, patience)
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
	return nil
}

// hold lets a load run for span, and shows how far it has got.
func (l Lab) hold(ctx context.Context, what string, span time.Duration) error {
	const maxLines = 20
	for start := time.Now(); time.Since(start) < span; {
		l.say("%s: %.0f of %.0f s", what, time.Since(start).Seconds(), span.Seconds())
		if err := sleep(ctx, min(max(progressInterval, span/maxLines), span-time.Since(start))); err != nil {
			return err
		}
	}
	return nil
}
