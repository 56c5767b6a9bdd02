package tui

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/tui/internal/game"
	"github.com/cango/cango/tui/internal/term"
)

// Recording is what [PlayOptions.Record] was given, read back.
type Recording struct{ read *replay.Recording }

// ReadRecording reads and checks one, which need not be trusted. Its errors are in words for the player.
func ReadRecording(from io.Reader) (*Recording, error) {
	data, err := io.ReadAll(io.LimitReader(from, replay.MaxSize+1))
	if err != nil {
		return nil, err
	}
	read, err := replay.Read(data)
	if err != nil {
		return nil, err
	}
	return &Recording{read}, nil
}

// CutShort reports whether it lacks its end, as after a crash. It plays up to the cut.
func (r *Recording) CutShort() bool { return r.read.Cut }

// ReplayOptions is how to show a recording.
type ReplayOptions struct {
	// ASCII draws with plain ASCII only, as it does anyway if the terminal or its locale has no UTF-8.
	ASCII bool
	// Terminal is where to show it. Nil is this process's own terminal.
	Terminal *Terminal
}

// Replay plays a recording until the viewer leaves. It needs no server. The terminal is restored at the end.
func Replay(ctx context.Context, r *Recording, o ReplayOptions) error {
	where := o.Terminal.where()
	model := game.NewReplay(r.read, o.ASCII || where.Terminal().ASCII)
	defer model.Stop()
	return term.Run(ctx, model, where)
}

// CastOptions is how to draw a cast.
type CastOptions struct {
	// Width and Height are 80 and 24 if they are 0.
	Width, Height int
	// ASCII draws with plain ASCII only.
	ASCII bool
}

// Cast writes a recording as asciicast v2, in 256 colours. It needs no terminal.
func Cast(ctx context.Context, to io.Writer, r *Recording, o CastOptions) error {
	const minWidth, minHeight = 40, 12
	w, h := cmp.Or(o.Width, 80), cmp.Or(o.Height, 24)
	if w < minWidth || h < minHeight || w > limits.Columns || h > limits.Rows {
		return fmt.Errorf("a cast's size must be from %dx%d to %dx%d", minWidth, minHeight, limits.Columns, limits.Rows)
	}
	return game.Cast(ctx, to, r.read, w, h, o.ASCII)
}
