package term

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	xterm "github.com/charmbracelet/x/term"
)

// ErrNoTerminal is the result of a local [Run] whose input or output is redirected.
var ErrNoTerminal = errors.New("cango needs a terminal: run it without redirecting its input or output")

const (
	// answerPatience is how long after asking a terminal its answers may still come, to be echoed at the shell's prompt.
	answerPatience = 500 * time.Millisecond
	// readerPatience is how long a read may take to be cancelled. Some cannot be.
	readerPatience = 500 * time.Millisecond
)

// A console is this process's terminal, which a program takes and gives back.
type console struct {
	*program
	tty     uv.Console
	display *display
	// stopReading is nil unless the terminal is taken.
	stopReading func()
	// asked is when the terminal was asked what it is, which it answers after all else.
	asked time.Time
}

func runLocal(ctx context.Context, m Model) error {
	if !xterm.IsTerminal(os.Stdin.Fd()) || !xterm.IsTerminal(os.Stdout.Fd()) {
		return ErrNoTerminal
	}
	resized := make(chan os.Signal, 1)
	notifyResize(resized)
	defer signal.Stop(resized)
	c := &console{tty: uv.DefaultConsole()}
	c.program = newProgram(ctx, m, c.measure(), os.Environ())
	c.display = newDisplay(c.tty, c.terminal)
	if err := c.take(); err != nil {
		c.end(err)
		return err
	}

	restored := make(chan struct{})
	go func() {
		defer close(restored)
		defer c.giveBack()
		c.frames(c.show)
	}()
	go c.followWindow(resized)
	err := c.run()
	<-restored
	return err
}

func (c *console) followWindow(resized <-chan os.Signal) {
	for {
		select {
		case <-c.ctx.Done():
			return
		case <-resized:
			c.tea.Send(resizedMsg(c.measure()))
		}
	}
}

// measure returns the window's size, or none.
func (c *console) measure() Size {
	width, height, _ := c.tty.GetSize() // none is taken for the usual size
	return Size{width, height}
}

// take puts the terminal in raw mode, and starts to read it.
func (c *console) take() error {
	if _, err := c.tty.MakeRaw(); err != nil {
		return fmt.Errorf("cannot set up the terminal: %w", err)
	}
	in, err := uv.NewCancelReader(c.tty.Reader())
	if err != nil {
		return errors.Join(fmt.Errorf("cannot read the terminal: %w", err), c.tty.Restore())
	}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		c.listen(in)
		select {
		case <-stopping:
		default: // the window was closed
			c.tea.Send(tea.Quit())
		}
	}()
	c.stopReading = func() {
		close(stopping)
		in.Cancel()
		select {
		case <-stopped:
		case <-time.After(readerPatience):
		}
		_ = in.Close() // nothing was written
	}
	return nil
}

// giveBack leaves the terminal as it was found.
func (c *console) giveBack() {
	if c.stopReading == nil {
		return
	}
	c.display.restore()
	select {
	case <-c.answered:
	case <-time.After(answerPatience - time.Since(c.asked)):
	}
	c.stopReading()
	c.stopReading = nil
	_ = c.tty.Restore() // a terminal that is gone needs no restoring
}

func (c *console) show(f frame) error {
	if f.suspend && canSuspend {
		return c.suspend()
	}
	first := !c.display.set
	if err := c.display.show(f); err != nil || !first || c.terminal.VT100 {
		return err
	}
	c.asked = time.Now()
	_, err := io.WriteString(c.tty, ansi.RequestPrimaryDeviceAttributes)
	return err
}

// suspend gives the terminal to the shell, until that gives it back.
func (c *console) suspend() error {
	c.tea.Send(tea.BlurMsg{}) // or a key that is held would stay so
	c.giveBack()
	if !stopUntilForeground(c.ctx) {
		return nil
	}
	if err := c.take(); err != nil {
		return err
	}
	c.withModel(func() { c.next.suspend = false }) // the key may have repeated
	c.tea.Send(resizedMsg(c.measure()))
	return nil
}
