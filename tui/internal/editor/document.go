package editor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// unmatched is a revision that no draft has.
const unmatched = -1

// document is a file that is open, with its undo history.
type document struct {
	name  string
	draft *draft.Draft
	// revision is the file's that the work began from. saved is the draft's that is in the file, and kept the one last given to the keeper.
	revision    string
	saved, kept int
	// locked says why it can only be read.
	locked error

	cursor, corner grid.Cell
	// textRow is the line that was last edited as text.
	textRow int
	// version is the draft in the revision versionOf.
	version   file
	versionOf int
}

func blankDocument() *document {
	empty, _ := draft.Parse(nil) // nothing has no mistake
	return &document{draft: empty}
}

func (d *document) isRules() bool { return d.name == worldfiles.RulesName }

func (d *document) unsaved() bool { return d.draft.Revision() != d.saved }

// asFile returns the draft as it is now.
func (d *document) asFile() file {
	if d.version.Name != d.name || d.versionOf != d.draft.Revision() {
		d.version, d.versionOf = newFile(workshop.Entry{Name: d.name}, d.draft.Snapshot(), nil), d.draft.Revision()
	}
	return d.version
}

// become takes up a file's text, as a step that can be undone.
func (d *document) become(text []byte, revision string) error {
	theirs, err := draft.Parse(text)
	if err != nil {
		return fmt.Errorf("%s:%w", d.name, err)
	}
	d.draft.Commit(d.cursor)
	d.draft.Become(theirs)
	d.draft.Commit(d.cursor)
	d.saved, d.revision = d.draft.Revision(), revision
	return nil
}

// opened returns the document of a file, or nil.
func (e *Editor) opened(name string) *document {
	if i := slices.IndexFunc(e.documents, func(d *document) bool { return d.name == name }); i >= 0 {
		return e.documents[i]
	}
	return nil
}

// opening is all that is read to open a file.
type opening struct {
	name, revision string
	text, kept     []byte
	locked         error
}

// fetch takes hold of a file if it can, and reads it.
func fetch(ctx context.Context, files workshop.Files, name string, readOnly bool) (o opening, err error) {
	o.name, o.locked = name, files.Hold(ctx, name, true)
	if readOnly && o.locked == nil {
		o.locked = errors.Join(fmt.Errorf("%s can be seen here, but not changed", name), files.Hold(ctx, name, false))
	}
	if o.text, o.revision, err = files.Read(ctx, name); err != nil || o.locked != nil {
		return o, err
	}
	if o.kept, err = files.Kept(ctx, name); err != nil {
		return o, fmt.Errorf("cannot bring back unsaved work: %w", err)
	}
	return o, nil
}

// enter makes a file the one in hand, and goes on if that succeeds.
func (e *Editor) enter(name string, then func()) {
	e.putDown()
	if err := e.makeRoomFor(name); err != nil {
		e.complain(err)
		return
	}
	readOnly, first := e.shelf[name].ReadOnly, e.opened(name) == nil
	e.await("Opening "+name, func(ctx context.Context) func() {
		o, err := fetch(ctx, e.files, name, readOnly)
		return func() {
			if err == nil {
				err = e.show(o)
			}
			e.complain(err)
			if o.locked == nil && !slices.Contains(e.held, name) {
				e.held = append(e.held, name)
			}
			if err == nil {
				if first && !e.isRules() {
					e.arriveBeside("")
				}
				then()
			}
			e.letGo(func() {})
		}
	})
}

// letGo frees the files that are neither in hand nor unsaved, and goes on. Behind another task, it leaves that to the next time.
func (e *Editor) letGo(then func()) {
	needed := func(name string) bool { d := e.opened(name); return d != nil && (d == e.document || d.unsaved()) }
	freed := slices.DeleteFunc(slices.Clone(e.held), needed)
	if len(freed) == 0 || e.task != nil {
		then()
		return
	}
	e.held = slices.DeleteFunc(e.held, func(name string) bool { return !needed(name) })
	e.await("", func(ctx context.Context) func() {
		e.release(ctx, freed)
		return then
	})
}

// release may be called by any goroutine.
func (e *Editor) release(ctx context.Context, names []string) {
	for _, name := range names {
		_ = e.files.Hold(ctx, name, false) // it is let go with the link in any case
	}
}

// makeRoomFor closes the saved document that has been left longest, if one more would be too many.
func (e *Editor) makeRoomFor(name string) error {
	if len(e.documents) < e.bounds.open || e.opened(name) != nil {
		return nil
	}
	i := slices.IndexFunc(e.documents, func(d *document) bool { return !d.unsaved() && d != e.document })
	if i < 0 {
		return fmt.Errorf("%d files are open already; save some first", len(e.documents))
	}
	e.documents = slices.Delete(e.documents, i, i+1)
	return nil
}

// show puts a file on the screen.
func (e *Editor) show(o opening) (err error) {
	e.notice = notice{}
	d := e.opened(o.name)
	switch {
	case d == nil || d.locked != nil:
		if d, err = e.newDocument(o, d); err != nil {
			return err
		}
	case !d.unsaved() && d.revision != o.revision:
		if err := d.become(o.text, o.revision); err != nil {
			return err
		}
	}
	if !d.unsaved() {
		d.locked = cmp.Or(o.locked, e.bounds.check(d))
	}
	if d.locked != nil {
		e.notice = notice{sentence(d.locked), art.Ember}
	}
	e.corner = e.view.corner
	delete(e.overview.kept, d.name)
	e.documents = append(slices.DeleteFunc(e.documents, func(old *document) bool { return old.name == d.name }), d)
	e.document, e.view.corner, e.inOverview = d, d.corner, false
	e.checks, e.tour = checks{worker: e.checks.worker, verdicts: e.checks.verdicts}, nil
	if !d.isRules() && !d.draft.Legend().Meaning(e.brush).Known {
		e.brush = draft.Wall
	}
	e.worldChanged()
	return nil
}

// newDocument begins a map if the file is missing or empty, and brings back unsaved work. It takes its place from an old one, if any.
func (e *Editor) newDocument(o opening, old *document) (d *document, err error) {
	d = &document{name: o.name, revision: o.revision}
	if old != nil {
		d.cursor, d.corner, d.textRow = old.cursor, old.corner, old.textRow
	}
	if d.draft, err = draft.Parse(o.text); err != nil {
		return nil, fmt.Errorf("%s:%w", o.name, err)
	}
	if len(e.documents) == 0 && !d.isRules() {
		e.say("Arrows move. Type a glyph from the palette, such as # or s, to place it.")
	}
	if d.draft.Lines() == 0 && !d.isRules() {
		d.draft, _ = draft.Parse(bareRoom(newWidth, newHeight)) // it is plain text
		e.say("A new map. Arrows move; type a glyph from the palette to place it.\nCtrl+O generates a dungeon instead.")
	}
	d.draft.UndoBytes = e.bounds.undoBytes
	base, work, found := bytes.Cut(o.kept, []byte("\n"))
	if found {
		d.kept = unmatched
	}
	if !found || bytes.Equal(work, o.text) {
		return d, nil
	}
	// If the file has changed since that work began, saving will ask.
	if err := d.become(work, string(base)); err != nil {
		return nil, fmt.Errorf("cannot bring back unsaved work: %w", err)
	}
	d.saved = 0
	e.notice = notice{"Recovered the work that was not saved last time. Ctrl+S keeps it, and Ctrl+Z goes back to the file.", art.Ember}
	return d, nil
}

// enforce takes back an edit to a file that can only be read, or that makes it too large.
func (e *Editor) enforce() {
	if e.draft.Uncommitted() == 0 {
		return
	}
	if err := cmp.Or(e.locked, e.bounds.check(e.document)); err != nil {
		e.draft.Discard()
		e.pending = nil
		e.complain(err)
	}
}

// arrive puts the cursor on a cell, in the middle of the board.
func (e *Editor) arrive(c grid.Cell) {
	e.cursor = e.onGrid(c)
	e.view.fit(e.window, e.draft, e.cursor)
	e.view.follow(e.cursor, grid.MaxSide)
}
