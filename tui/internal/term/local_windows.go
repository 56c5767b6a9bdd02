package term

import (
	"context"
	"io"
	"os"

	uv "github.com/charmbracelet/ultraviolet"
)

const canSuspend = false

// listen leaves the decoding to ultraviolet, since a console gives text and its size only as events.
func (c *console) listen(in io.Reader) {
	events := make(chan uv.Event)
	go func() {
		defer close(events)
		_ = uv.NewTerminalReader(in, os.Getenv("TERM")).StreamEvents(context.Background(), events) // any error is the end of input
	}()
	for event := range events {
		switch msg := message(event).(type) {
		case nil:
		case resizedMsg: // which is the buffer's size, and not the window's
			c.send(resizedMsg(c.measure()))
		default:
			c.send(msg)
		}
	}
}

func notifyResize(chan<- os.Signal) {}

func stopUntilForeground(context.Context) bool { return true }
