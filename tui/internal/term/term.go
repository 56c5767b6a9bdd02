// Package term runs a model on a terminal: this process's own, or one at the
// far end of a connection. The model cannot tell which.
package term

import (
	"context"
	"io"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/screen"
)

// Model is a Bubble Tea model that draws cells instead of returning a string.
// Its methods are never called at the same time, nor after [Run] has returned.
type Model interface {
	// Start is called once, first. Send is for the model's own goroutines and
	// timers: it blocks until the program takes the message or has ended.
	Start(send func(tea.Msg))

	// Update handles one message. The first is a [tea.WindowSizeMsg].
	Update(tea.Msg) tea.Cmd

	// Draw draws the model on a blank buffer of the window's size, which it must
	// not keep. It is called soon after a message, but not after every one.
	Draw(*screen.Buffer)
}

// Wisher is a Model with wishes for its terminal. It is asked after each message.
type Wisher interface{ Wishes() Wishes }

// Wishes are what a model wants of its terminal for now.
type Wishes struct {
	Mouse bool          // report clicks, drags and the wheel
	Depth *screen.Depth // nil for the terminal's own
	Bells int           // the bell rings once each time this rises
	// Hurry says that the last message has brought something that must be seen at once, as the
	// answer to a key is. Patience says that what it has brought can wait that long after the last frame.
	Hurry    bool
	Patience time.Duration

	AllKeys bool // Ctrl+L and Ctrl+Z go to the model
}

// Size is a window's size in columns and rows.
type Size = struct{ Width, Height int }

// Remote is a terminal at the far end of a connection, already in raw mode.
type Remote struct {
	In       io.Reader   // read until it fails, even after Run has returned
	Out      io.Writer   // may stall; a write that is under way can outlast Run
	Env      []string    // the terminal's own environment, with TERM
	Size     Size        // at the start
	Resized  <-chan Size // later sizes; may be nil
	MaxSize  Size        // lowers the limit on a side that is not 0
	MaxPaste int         // lowers the limit if not 0
}

// Options says where and how to run a model.
type Options struct {
	Remote *Remote // nil for this process's terminal
}

// Terminal returns what the terminal can show.
func (o Options) Terminal() screen.Terminal {
	if o.Remote != nil {
		return screen.TerminalOf(o.Remote.Env)
	}
	return screen.TerminalOf(os.Environ())
}

// Run shows m on the alternate screen until it ends, and then restores the
// terminal. The result is nil after [tea.Quit], the cause if ctx was cancelled,
// [io.EOF] at the end of remote input, and a [*PanicError] if m panicked.
// Run handles no signal that ends a process.
//
// Ctrl+L repaints. Ctrl+Z suspends this process if the terminal is its own, and otherwise does nothing.
func Run(ctx context.Context, m Model, o Options) error {
	if o.Remote != nil {
		return runRemote(ctx, m, *o.Remote)
	}
	return runLocal(ctx, m)
}

// The size of a terminal that does not know its own.
const defaultWidth, defaultHeight = 80, 24

func clamp(s Size) Size {
	if s.Width <= 0 {
		s.Width = defaultWidth
	}
	if s.Height <= 0 {
		s.Height = defaultHeight
	}
	return Size{min(s.Width, limits.Columns), min(s.Height, limits.Rows)}
}
