package sshdoor

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"slices"

	"golang.org/x/time/rate"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui"
)

// TerminalLimits bounds what one visitor's terminal can cost. A field that is 0 has its default.
type TerminalLimits struct {
	// InputRate is in bytes a second, and Paste in bytes.
	InputRate, Paste int
	// Width and Height are the most that is drawn.
	Width, Height int
}

// WithDefaults returns the limits with the default in place of each 0.
func (l TerminalLimits) WithDefaults() TerminalLimits {
	return TerminalLimits{
		InputRate: limits.Or(l.InputRate, 32<<10), // held keys and a dragged mouse take under a tenth of that
		Paste:     cmp.Or(l.Paste, limits.PasteBytes), Width: cmp.Or(l.Width, limits.Columns), Height: cmp.Or(l.Height, limits.Rows),
	}
}

// Playtest is that of [tui.PlayOptions].
type Playtest func(*maps.World) (dial func(context.Context) (net.Conn, error), stop func() error, err error)

// Game returns a [Config.Play] that runs the same client as cango play. It
// reaches the server through an in-memory pipe, whose other end is given to serve.
func Game(most TerminalLimits, log *slog.Logger, playtest Playtest, serve func(conn net.Conn, v Visitor)) func(context.Context, Visitor) (string, error) {
	most = most.WithDefaults()
	return func(ctx context.Context, v Visitor) (string, error) {
		show, thanks := tui.Play, "Thanks for playing cango."
		if v.Watch != nil {
			show = func(ctx context.Context, o tui.PlayOptions) error { return tui.Watch(ctx, o, *v.Watch) }
			thanks = "Thanks for watching. Leave out the word watch to play."
		}
		err := show(ctx, tui.PlayOptions{
			Dial: func(context.Context) (net.Conn, error) {
				near, far := wire.Pipe()
				go serve(far, v)
				return near, nil
			},
			User: v.User, Playtest: playtest,
			ASCII: slices.Contains(v.Env, "CANGO_ASCII=1"),
			Terminal: &tui.Terminal{
				In:  &throttled{ctx, v.In, rate.NewLimiter(rate.Limit(most.InputRate), 4*most.InputRate)},
				Out: v.Out, Env: v.Env, Width: v.Width, Height: v.Height, Resized: v.Resized, RoundTrip: v.RoundTrip,
				MaxWidth: most.Width, MaxHeight: most.Height, MaxPaste: most.Paste,
			},
		})
		if fault, ok := errors.AsType[stackError](err); ok {
			log.Error("connection failed", "addr", v.Addr.String(), "panic", fault.Error(), "stack", fault.StackTrace())
			return "", errors.New("the game ran into a fault; please connect again")
		}
		if err == io.EOF || errors.Is(err, context.Canceled) {
			return "Your terminal's input has ended.", nil
		}
		return thanks, err
	}
}

// stackError is a panic that the game has contained.
type stackError interface {
	error
	StackTrace() string
}

// throttled reads no faster than its limiter allows, so that a flood only slows its sender.
type throttled struct {
	ctx     context.Context
	in      io.Reader
	limiter *rate.Limiter
}

func (t *throttled) Read(p []byte) (int, error) {
	n, err := t.in.Read(p[:min(len(p), t.limiter.Burst())])
	return n, cmp.Or(err, t.limiter.WaitN(t.ctx, n))
}
