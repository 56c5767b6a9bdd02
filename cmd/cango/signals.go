package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// echoTime is how long after a signal another is taken for the same one. Ctrl+C
// reaches a program twice when sudo or timeout stands between.
const echoTime = time.Second

// untilSignal returns a context that ends when the process is asked to stop. A
// second request ends the process at once, unless it is a hangup: closing a
// window sends two, and a solo game has yet to be saved.
func untilSignal() (context.Context, context.CancelFunc) {
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		stops = append(stops, syscall.SIGHUP)
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	context.AfterFunc(ctx, func() { time.AfterFunc(echoTime, stop) })
	return ctx, stop
}

// outliveReaders makes a write to a closed pipe an error. Otherwise it ends the
// process, and Ctrl+C ends a tee before the server has saved.
func outliveReaders() { signal.Ignore(syscall.SIGPIPE) }
