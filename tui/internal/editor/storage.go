package editor

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// storage is how the draft stands to its file, and to the copy kept against a crash.
type storage struct {
	file *draft.File
	// saved is the revision in the file, and kept the one last given to the keeper.
	saved, kept int
	keeper      *worker
	// keepErr is the result of the keeper's last job. The keeper owns it.
	keepErr error
}

func (e *Editor) open() (err error) {
	s := &e.storage
	if s.file, err = draft.NewFile(e.options.File, e.options.DataDir); err != nil {
		return err
	}
	if e.draft, err = s.file.Load(); err != nil {
		return err
	}
	e.say("Arrows move. Type a glyph from the palette, such as # or s, to place it.")
	if e.draft.Lines() == 0 {
		if e.draft, err = draft.Parse(bareRoom(newWidth, newHeight)); err != nil {
			return err
		}
		e.say("A new map. Arrows move; type a glyph from the palette to place it.\nCtrl+O generates a dungeon instead.")
	}
	recovered, err := s.file.Recover(e.draft)
	if err != nil {
		return fmt.Errorf("cannot bring back unsaved work; move its file away to edit without it: %w", err)
	}
	if recovered {
		e.notice = notice{"Recovered the work that was not saved last time. Ctrl+S keeps it, and Ctrl+Z goes back to the file.", art.Ember}
	}
	return nil
}

func (e *Editor) unsaved() bool { return e.draft.Revision() != e.storage.saved }

// keep sees that there is a copy of unsaved work, and no other.
func (e *Editor) keep() {
	s, wanted := &e.storage, e.draft.Revision()
	if !e.unsaved() || e.quitting {
		wanted = 0
	} else if wanted == 0 {
		wanted = -1 // undone to the start, after a save
	}
	if wanted == s.kept {
		return
	}
	job := s.file.Forget
	if s.kept = wanted; wanted != 0 {
		job = s.file.Keep(e.draft)
	}
	s.keeper.do(func() {
		failedBefore := s.keepErr != nil
		if s.keepErr = job(); s.keepErr != nil {
			s.keepErr = fmt.Errorf("unsaved work cannot be kept against a crash: %w", s.keepErr)
			if !failedBefore {
				e.send(notice{sentence(s.keepErr), art.Red})
			}
		}
	})
}

// save writes the file, and calls then if that succeeds.
func (e *Editor) save(then func()) {
	file, name := e.storage.file, filepath.Base(e.options.File)
	finish := func(err error) {
		if err != nil {
			e.complain(fmt.Errorf("not saved: %w", err))
			return
		}
		e.storage.saved = e.draft.Revision()
		e.notice = notice{"Saved " + name + ".", art.Green}
		then()
	}
	if err := file.Save(e.draft); !errors.Is(err, draft.ErrChanged) {
		finish(err)
		return
	}
	e.dialog = &menu{title: "Changed on disk", intro: "Something else has changed " + name + " since it was opened.", items: []item{
		{key: "Esc", label: "Do nothing for now", run: func() {}},
		{key: "o", label: "Overwrite it with this version", run: func() { finish(file.Overwrite(e.draft)) }},
		{key: "r", label: "Reload it; Ctrl+Z then brings this version back", run: e.reload},
	}}
}

func (e *Editor) reload() {
	theirs, err := e.storage.file.Load()
	if e.complain(err); err == nil {
		e.draft.Commit(e.cursor)
		e.draft.Become(theirs)
		e.storage.saved = e.draft.Revision()
		e.say("Reloaded from disk.")
	}
}

func (e *Editor) quit() {
	leave := func() { e.quitting = true }
	if !e.unsaved() {
		leave()
		return
	}
	e.dialog = &menu{title: "Unsaved changes", intro: "Save " + filepath.Base(e.options.File) + " before quitting?", items: []item{
		{key: "y", label: "Save and quit", run: func() { e.save(leave) }},
		{key: "n", label: "Quit without saving", run: leave},
		{key: "Esc", label: "Go on editing", run: func() {}},
	}}
}
