package building

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/server/internal/store"
)

// List returns the world's files. Those that b could not read have no revision to go by.
func (b *Builder) List(ctx context.Context) ([]workshop.Entry, error) {
	entries, err := b.site.folder.List(ctx)
	entries = slices.DeleteFunc(entries, func(e workshop.Entry) bool { return !utf8.ValidString(e.Name) })
	for i := range entries {
		e := &entries[i]
		if b.site.plain(e.Name) != nil {
			e.Revision, e.ReadOnly = "withheld", true
		}
		e.Holder, e.ReadOnly = b.rival(e.Name), e.ReadOnly || !isRoom(e.Name)
	}
	return entries, b.site.discreet(err)
}

// Read returns a file and its revision.
func (b *Builder) Read(ctx context.Context, file string) (data []byte, revision string, err error) {
	if !workshop.ValidName(file) {
		return nil, "", b.site.writable(file)
	}
	if err := b.site.plain(file); err != nil {
		return nil, "", err
	}
	data, revision, err = b.site.folder.Read(ctx, file)
	return data, revision, b.site.discreet(err)
}

// Write makes all the changes or none, and returns once they are in the game.
func (b *Builder) Write(ctx context.Context, changes []workshop.Change) error {
	s := b.site
	if !b.mayWriteNow() {
		return refuse("you are saving too fast: the limit is %d times a minute", writesPerMinute)
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	before, err := b.readChanged(ctx, changes)
	if err != nil {
		return err
	}
	if err := s.check(changes); err != nil {
		return err
	}
	for file, data := range before {
		if err := s.noteOutsideChange(ctx, file, data); err != nil {
			return err
		}
	}
	ctx = context.WithoutCancel(ctx) // a link that drops now must not part the files from their history
	if err := s.folder.Write(ctx, changes); err != nil {
		return s.discreet(err)
	}
	s.Written()
	for _, c := range changes {
		s.Log.Info("room built", "file", c.Name, "name", b.name, "key", b.key, "deleted", c.Data == nil)
		if err := s.note(ctx, c.Name, b.name, c.Data); err != nil {
			s.Log.Warn("a room's history lacks a version", "file", c.Name, "reason", err)
		}
	}
	return nil
}

// readChanged returns what the files now hold, if b may make those changes to them.
func (b *Builder) readChanged(ctx context.Context, changes []workshop.Change) (map[string][]byte, error) {
	before := map[string][]byte{}
	if len(changes) > limits.BuiltRooms {
		return nil, errTooManyRooms
	}
	for i, c := range changes {
		if err := b.site.writable(c.Name); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(changes[:i], func(other workshop.Change) bool { return strings.EqualFold(other.Name, c.Name) }) {
			return nil, refuse("%s is changed twice in one save", c.Name)
		}
		if holder := b.rival(c.Name); holder != "" {
			return nil, errHeld(holder, c.Name)
		}
		data, revision, err := b.Read(ctx, c.Name)
		if err != nil {
			return nil, err
		}
		if revision != c.Revision {
			return nil, workshop.ErrChanged
		}
		before[c.Name] = data
	}
	return before, nil
}

// Keep stores the unsaved work of b's account on a file, or forgets it if there is none.
func (b *Builder) Keep(ctx context.Context, file string, work []byte) error {
	if !workshop.ValidName(file) {
		return b.site.writable(file)
	}
	err := b.site.Store.KeepDraft(context.WithoutCancel(ctx), b.key, file, work)
	if errors.Is(err, store.ErrTooManyDrafts) {
		return refuse("%v; save or drop some", err)
	}
	return err
}

// Kept returns what Keep has stored, or nil.
func (b *Builder) Kept(ctx context.Context, file string) ([]byte, error) {
	if !workshop.ValidName(file) {
		return nil, b.site.writable(file)
	}
	return b.site.Store.Draft(ctx, b.key, file)
}
