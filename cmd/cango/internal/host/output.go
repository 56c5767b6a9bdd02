package host

import (
	"bytes"
	"io"
	"sync/atomic"
	"time"
)

const (
	// outputBacklog lines may wait, which is what a full server logs as it fills up again.
	outputBacklog = 4096
	// flushTimeout is how long a reader is waited for, before it is taken to have stopped.
	flushTimeout = time.Second
)

// Output is where the log goes. It never makes the game wait: a line that cannot
// be written, as to a pipe that nobody reads or to a full disk, is dropped and counted.
type Output struct {
	lines   chan outputLine
	dropped atomic.Int64
}

// outputLine is text, or else a mark that is closed when all before it are written.
type outputLine struct {
	text    []byte
	written chan struct{}
}

// NewOutput returns an Output for the life of the process. Start starts it.
func NewOutput() *Output { return &Output{lines: make(chan outputLine, outputBacklog)} }

// Start writes the lines to w. Whenever that works again after some were dropped, it calls resumed with their number.
func (o *Output) Start(w io.Writer, resumed func(dropped int)) {
	go func() {
		told := 0
		for line := range o.lines {
			if line.written != nil {
				close(line.written)
			} else if _, err := w.Write(line.text); err != nil {
				o.dropped.Add(1)
			} else if dropped := o.Dropped(); dropped > told && len(o.lines) == 0 {
				resumed(dropped - told)
				told = dropped
			}
		}
	}()
}

func (o *Output) Write(text []byte) (int, error) {
	select {
	case o.lines <- outputLine{text: bytes.Clone(text)}:
	default:
		o.dropped.Add(1)
	}
	return len(text), nil
}

// Dropped returns how many lines have been lost.
func (o *Output) Dropped() int { return int(o.dropped.Load()) }

// Flush waits for what has been written so far, but not for long.
func (o *Output) Flush() {
	written, late := make(chan struct{}), time.After(flushTimeout)
	select {
	case o.lines <- outputLine{written: written}:
	case <-late:
		return
	}
	select {
	case <-written:
	case <-late:
	}
}
