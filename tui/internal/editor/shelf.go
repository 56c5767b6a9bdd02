package editor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	stdmaps "maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
)

const (
	// checkedDir is what the checker calls the world's folder.
	checkedDir = "world"
	// vaultPrefix begins the name of a vault.
	vaultPrefix = worldfiles.VaultsName + "/"
)

func isVault(name string) bool { return strings.HasPrefix(name, vaultPrefix) }

func isRoom(name string) bool { return !isVault(name) && name != worldfiles.RulesName }

func roomName(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// checkedAs is a map's name for the checker, which would look on the disk if it seemed to be a vault's.
func checkedAs(name string) string { return checkedDir + "/" + path.Base(name) }

// file is one of a world's at some moment. It never changes, so any goroutine may use it.
type file struct {
	workshop.Entry
	// text is nil if reading gave err.
	text func() []byte
	err  error
	// parsed returns as much of a map as can be made out, or nil.
	parsed func() (m *maps.Map, faulty bool)
}

func newFile(entry workshop.Entry, text func() []byte, err error) file {
	text = sync.OnceValue(text)
	return file{entry, text, err, sync.OnceValues(func() (*maps.Map, bool) {
		m, err := maps.Parse(checkedAs(entry.Name), bytes.NewReader(text()))
		if err != nil {
			m = maps.Checker{}.CheckText(checkedAs(entry.Name), text(), nil).Map
		}
		return m, err != nil
	})}
}

// shelf is all the files of a world, by name. It is replaced, never changed.
type shelf map[string]file

// errUnread is a file's until it has been read.
var errUnread = errors.New("it has not been read yet")

// current reports whether a file need not be read again for an entry. A refusal stands, but a link that failed may heal.
func (f file) current(entry workshop.Entry) bool {
	_, refused := errors.AsType[*workshop.Refusal](f.err)
	return f.text != nil && f.Revision == entry.Revision && (f.err == nil || refused)
}

// refreshed returns the files as they are now. It reads those that have changed until ctx ends, and if any are named only those, changed or not.
func (s shelf) refreshed(ctx context.Context, files workshop.Files, maxBytes int, only ...string) (shelf, error) {
	entries, err := files.List(ctx)
	if err != nil {
		return s, err
	}
	next, size := shelf{}, 0
	for _, entry := range entries {
		f, known := s[entry.Name]
		switch {
		case slices.Contains(only, entry.Name), only == nil && !f.current(entry) && ctx.Err() == nil:
			data, revision, err := files.Read(ctx, entry.Name)
			if err == nil {
				entry.Revision = revision
			}
			f = newFile(entry, func() []byte { return data }, err)
		case !known:
			f = newFile(entry, func() []byte { return nil }, errUnread)
		}
		f.Holder, f.ReadOnly, size = entry.Holder, entry.ReadOnly, size+len(f.text())
		if size > maxBytes {
			return s, fmt.Errorf("this world is over %d MiB, so only its host can edit it", maxBytes>>20)
		}
		next[entry.Name] = f
	}
	return next, nil
}

// whole reports whether every file has been read, so that the checks can be believed.
func (s shelf) whole() bool {
	for _, f := range s {
		if errors.Is(f.err, errUnread) {
			return false
		}
	}
	return true
}

func (s shelf) names() []string { return slices.Sorted(stdmaps.Keys(s)) }

// text returns that of a file, or nil.
func (s shelf) text(name string) []byte {
	if f, ok := s[name]; ok {
		return f.text()
	}
	return nil
}

// fileOf returns the name of a room's file, and whether that is there.
func (s shelf) fileOf(room string) (string, bool) {
	if _, there := s[room+".map"]; there {
		return room + ".map", true
	}
	for _, name := range s.names() {
		if isRoom(name) && roomName(name) == room {
			return name, true
		}
	}
	return room + ".map", false
}

// roomsBeside returns the maps other than the named one that parse, and if asked those with mistakes too.
func (s shelf) roomsBeside(own string, faultyToo bool) (found []*maps.Map) {
	for _, name := range s.names() {
		if !isRoom(name) || isRoom(own) && roomName(name) == roomName(own) {
			continue
		}
		if m, faulty := s[name].parsed(); m != nil && (faultyToo || !faulty) {
			found = append(found, m)
		}
	}
	return found
}

// vaults returns their texts, by their names in the subfolder.
func (s shelf) vaults() map[string][]byte {
	texts := map[string][]byte{}
	for name, f := range s {
		if isVault(name) {
			texts[path.Base(name)] = f.text()
		}
	}
	return texts
}

// present returns the files as they would be if all were saved.
func (e *Editor) present() shelf {
	s := shelf{}
	stdmaps.Copy(s, e.shelf)
	for _, d := range e.documents {
		if d.unsaved() || d == e.document && d.revision == "" {
			s[d.name] = d.asFile()
		}
	}
	return s
}

// shelve takes up the files as they have been read.
func (e *Editor) shelve(s shelf) {
	if !stdmaps.EqualFunc(s, e.shelf, func(a, b file) bool {
		return a.Entry == b.Entry && (a.err == nil) == (b.err == nil) && errors.Is(a.err, errUnread) == errors.Is(b.err, errUnread)
	}) {
		e.shelf = s
		e.worldChanged()
	}
}

// refresh reads what has changed, and goes on.
func (e *Editor) refresh(then func()) {
	old := e.shelf
	e.await("Reading", func(ctx context.Context) func() {
		s, err := old.refreshed(ctx, e.files, e.bounds.worldBytes)
		return func() {
			e.complain(err)
			e.shelve(s)
			then()
		}
	})
}
