package editor

import (
	"context"
	"errors"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// New returns an editor. With Options.Files it waits for nothing, and reads the world once it is started.
// Update returns tea.Quit when the user has left, and the caller must then Close it.
func New(ctx context.Context, o Options) (*Editor, error) {
	e := &Editor{options: o, files: o.Files, bounds: guestBounds, document: blankDocument(), brush: draft.Wall, inOverview: true}
	e.world.rules = rules.Default()
	if o.Files == nil {
		if err := e.openOwn(ctx); err != nil {
			return nil, err
		}
	}
	e.ctx, e.cancel = context.WithCancel(ctx)
	e.keeper.worker, e.checks.worker = e.newWorker(), e.newWorker()
	return e, nil
}

// openOwn reads the user's own files, so that a bad one is refused before the screen changes.
func (e *Editor) openOwn(ctx context.Context) (err error) {
	var keepDir, name string
	if e.options.DataDir != "" {
		keepDir = filepath.Join(e.options.DataDir, "recovery")
	}
	if e.files, name, err = workshop.Own(e.options.File, keepDir); err != nil {
		return err
	}
	e.bounds, e.own, e.alone = ownBounds, true, name != ""
	s, err := e.shelf.refreshed(ctx, e.files, e.bounds.worldBytes)
	if worldfiles.IsZip(e.options.File) && name == "" {
		e.notice = notice{"A .zip is read only. It can be seen and played; unpack it into a folder to edit it.", art.Ember}
	}
	e.shelve(s)
	if err != nil || name == "" {
		return err
	}
	o, err := fetch(ctx, e.files, name, false)
	if err != nil {
		return err
	}
	return e.show(o)
}

// Start takes the way in which work in the background reports back.
func (e *Editor) Start(send func(tea.Msg)) {
	e.send = send
	if !e.own {
		e.await("Opening", e.openGuest)
		return
	}
	e.look()
}

// openGuest reads only what it takes to draw the room, since each file costs a round trip.
func (e *Editor) openGuest(ctx context.Context) func() {
	s, err := shelf{}.refreshed(ctx, e.files, e.bounds.worldBytes, worldfiles.RulesName)
	return func() {
		e.failure, e.quitting = err, err != nil
		e.shelve(s)
		e.look()
		if name, _ := s.fileOf(e.options.Room); e.options.Room != "" && err == nil {
			e.enter(name, func() {
				if at := e.options.Cursor; at != nil {
					e.arrive(*at)
				}
			})
		}
	}
}

// Close ends any playtest, keeps unsaved work and lets go of the files, for which it waits at most closeTimeout.
// It returns what went wrong, which includes why the world could not be opened.
func (e *Editor) Close() error {
	e.cancel()
	e.checks.worker.finish()
	err := errors.Join(e.failure, e.putAway())
	if e.playtest != nil {
		err = errors.Join(err, e.playtest.end())
	}
	return err
}
