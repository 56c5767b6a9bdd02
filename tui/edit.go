package tui

import (
	"context"
	"errors"
	"net"

	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/editor"
	"github.com/cango/cango/tui/internal/term"
)

// EditOptions is what to edit, and how.
type EditOptions struct {
	// File is a map, or a world's folder or .zip. A missing map is made by the first save.
	File string
	// DataDir keeps unsaved work against a crash, if it is not empty.
	DataDir string
	// ASCII draws with plain ASCII only, as it does anyway if the terminal or its locale has no UTF-8.
	ASCII bool
	// Terminal is where to edit. Nil is this process's own terminal.
	Terminal *Terminal
	// Playtest starts a server for a world, and returns how to reach it and how
	// to stop it. If it is nil, maps cannot be tried out.
	Playtest func(*maps.World) (dial func(context.Context) (net.Conn, error), stop func() error, err error)
}

// Edit runs the map editor until the user quits, and then returns nil. After
// any other end, unsaved work comes back when the file is next edited. The
// terminal is restored either way.
func Edit(ctx context.Context, o EditOptions) error {
	where := o.Terminal.where()
	o.ASCII = o.ASCII || where.Terminal().ASCII
	e, err := editor.New(ctx, editor.Options{File: o.File, DataDir: o.DataDir, ASCII: o.ASCII, Playtest: o.Playtest})
	if err != nil {
		return err
	}
	err = term.Run(ctx, e, where)
	return errors.Join(err, e.Close())
}
