package sshdoor

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"

	"github.com/cango/cango/tui"
)

// Game returns a [Config.Play] that runs the same client as cango play. It
// reaches the server through an in-memory pipe, whose other end is given to serve.
func Game(serve func(conn net.Conn, v Visitor)) func(context.Context, Visitor) (string, error) {
	return func(ctx context.Context, v Visitor) (string, error) {
		err := tui.Play(ctx, tui.PlayOptions{
			Dial: func(context.Context) (net.Conn, error) {
				near, far := net.Pipe()
				go serve(far, v)
				return near, nil
			},
			User:  v.User,
			ASCII: slices.Contains(v.Env, "CANGO_ASCII=1"),
			Terminal: &tui.Terminal{
				In: v.In, Out: v.Out, Env: v.Env, Width: v.Width, Height: v.Height, Resized: v.Resized, RoundTrip: v.RoundTrip,
			},
		})
		if err == io.EOF || errors.Is(err, context.Canceled) {
			return "Your terminal's input has ended.", nil
		}
		return "Thanks for playing cango.", err
	}
}
