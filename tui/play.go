// Package tui puts cango on a terminal. It is handed a way to dial, and never
// knows whether the server is across the world or in the same process.
package tui

import (
	"cmp"
	"context"
	"io"
	"net"
	"time"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/editor"
	"github.com/cango/cango/tui/internal/game"
	"github.com/cango/cango/tui/internal/term"
)

// PlayOptions is how to play.
type PlayOptions struct {
	// Dial returns a connection to the server, with TLS already done if it needs any.
	Dial func(context.Context) (net.Conn, error)
	// Reconnect dials again after a dropped link.
	Reconnect bool
	// CacheDir keeps downloaded maps between runs, if it is not empty.
	CacheDir string

	// Name is the character to offer on the title screen. If it is empty, the
	// last one played is offered, or else a new one named after User.
	Name, User string
	// Password is a private server's invite password. The player is asked if it is needed and missing.
	Password string
	// Class is the class to offer for a new character.
	Class string

	// ASCII draws with plain ASCII only, as it does anyway if the terminal or its locale has no UTF-8.
	ASCII bool
	// NoPredict waits for the server before moving, to show what prediction is for.
	NoPredict bool
	// Record is where to write a recording for [Replay], if it is not nil. If it is slow or
	// fails, the recording stops, the player is told, and play goes on.
	Record io.Writer
	// Playtest is as in [EditOptions], for a builder who uses /edit.
	Playtest func(*maps.World) (dial func(context.Context) (net.Conn, error), stop func() error, err error)
	// Terminal is where to play. Nil is this process's own terminal.
	Terminal *Terminal
}

// Terminal is a terminal somewhere else, such as at the far end of an SSH session.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	// Env is its environment, with TERM.
	Env           []string
	Width, Height int
	Resized       <-chan struct{ Width, Height int }
	// RoundTrip returns the delay to it and back. It may be nil.
	RoundTrip func() time.Duration
	// If not 0, these lower the largest window that is drawn, and the bytes kept of a paste.
	MaxWidth, MaxHeight, MaxPaste int
}

// where returns t as term takes it. t may be nil.
func (t *Terminal) where() term.Options {
	if t == nil {
		return term.Options{}
	}
	return term.Options{Remote: &term.Remote{
		In: t.In, Out: t.Out, Env: t.Env, Size: term.Size{Width: t.Width, Height: t.Height}, Resized: t.Resized,
		MaxSize: term.Size{Width: t.MaxWidth, Height: t.MaxHeight}, MaxPaste: t.MaxPaste,
	}}
}

// Play runs the game until the player leaves, and then returns nil. Any other
// end is an error in words for the player. The terminal is restored either way.
func Play(ctx context.Context, o PlayOptions) error { return run(ctx, o, nil) }

// Watch is Play with no character. It shows the game of the named player, or with "" a list of who is playing.
func Watch(ctx context.Context, o PlayOptions, player string) error { return run(ctx, o, &player) }

func run(ctx context.Context, o PlayOptions, watch *string) (err error) {
	name := cmp.Or(o.Name, o.User)
	options := client.Options{Dial: o.Dial, Name: name, Password: o.Password, CacheDir: o.CacheDir, Reconnect: o.Reconnect, Record: o.Record, HasEditor: true}
	if t := o.Terminal; t != nil {
		options.TerminalRoundTrip = t.RoundTrip
	}
	where := o.Terminal.where()
	if where.Terminal().ASCII {
		o.ASCII = true
		defer func() { err = inASCII(err) }()
	}
	c, err := client.Connect(ctx, options)
	if err != nil {
		return err
	}
	defer c.Drop()
	c.NoPredict = o.NoPredict
	g := game.New(c, game.Options{Name: name, Chosen: o.Name != "", Class: o.Class, ASCII: o.ASCII, Watch: watch})
	root := &console{ctx: ctx, client: c, game: g, options: editor.Options{ASCII: o.ASCII, OverSSH: o.Terminal != nil, Playtest: o.Playtest}}
	err = term.Run(ctx, root, where)
	root.close()
	if err = cmp.Or(c.Err, err); err == nil {
		c.Close()
		err = c.RecordingErr()
	}
	return err
}

// asciiError is for a terminal that has only ASCII. The server's last words may hold a name, or a moderator's reason.
type asciiError struct{ error }

func (e asciiError) Error() string { return screen.ToASCII(e.error.Error()) }
func (e asciiError) Unwrap() error { return e.error }

func inASCII(err error) error {
	if err == nil || err.Error() == screen.ToASCII(err.Error()) {
		return err
	}
	return asciiError{err}
}
