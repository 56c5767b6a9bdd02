//go:build unix

package term

import (
	"context"
	"io"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

const canSuspend = true

// foregroundPoll is how often a job looks whether it has the terminal again, of which it need not get a signal.
const foregroundPoll = 100 * time.Millisecond

func (c *console) listen(in io.Reader) { _ = c.read(in) } // any error is the end of input

// notifyResize has changed told whenever the window's size may have changed.
func notifyResize(changed chan<- os.Signal) { signal.Notify(changed, unix.SIGWINCH) }

// stopUntilForeground stops this job as the terminal's own Ctrl+Z would, and reports true once it is in the foreground
// again, or false if ctx ends first. With no shell to return to, the system ignores the signal.
func stopUntilForeground(ctx context.Context) bool {
	job, _ := unix.Getpgid(0) // which cannot fail for this process
	foreground := func() (int, error) { return unix.IoctlGetInt(int(os.Stdin.Fd()), unix.TIOCGPGRP) }
	if _, err := foreground(); err == nil {
		_ = unix.Kill(0, unix.SIGTSTP) // at worst, play goes on
	}
	for {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(foregroundPoll): // which also gives the signal time to act
		}
		if now, err := foreground(); err != nil || now == job {
			return true
		}
	}
}
