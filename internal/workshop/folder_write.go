package workshop

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cango/cango/internal/replace"
)

// step is a change that has been checked, with what takes it back.
type step struct {
	path     string
	old, new []byte
}

// Write takes back what it has done if a change fails. It deletes last, so that a crash between two changes loses nothing.
func (f *folder) Write(ctx context.Context, changes []Change) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	var writes, deletions []step
	for i, c := range changes {
		if slices.ContainsFunc(changes[:i], func(other Change) bool { return other.Name == c.Name }) {
			return &Refusal{Reason: fmt.Sprintf("%.80q is changed twice in one save", c.Name)}
		}
		s, err := f.prepare(ctx, c)
		switch {
		case err != nil:
			return err
		case c.Data == nil:
			deletions = append(deletions, s)
		default:
			writes = append(writes, s)
		}
	}
	steps := slices.Concat(writes, deletions)
	for i, s := range steps {
		if err := put(s.path, s.new, 0o666); err != nil {
			for _, done := range steps[:i] {
				err = errors.Join(err, put(done.path, done.old, 0o666))
			}
			return err
		}
	}
	return nil
}

func (f *folder) prepare(ctx context.Context, c Change) (step, error) {
	path, err := f.path(c.Name)
	if err != nil {
		return step{}, err
	}
	old, revision, err := f.Read(ctx, c.Name)
	if err != nil {
		return step{}, err
	}
	if revision != c.Revision {
		return step{}, ErrChanged
	}
	if info, err := os.Stat(path); err == nil && info.Mode()&0o200 == 0 {
		return step{}, &Refusal{Reason: c.Name + " is read-only; make it writable, then save again"}
	}
	if c.Data != nil {
		path = resolved(path) // saving through a link must replace the file and not the link
	}
	return step{path, old, c.Data}, nil
}

// resolved returns the whole path of a file that need not exist, without links.
func resolved(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}

// put replaces a file whole, or removes it if data is nil. mode is for a new one.
func put(path string, data []byte, mode fs.FileMode) error {
	if data == nil {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	// Whoever may read a new file may also enter its new folder.
	if err := os.MkdirAll(filepath.Dir(path), mode|mode&0o444>>2); err != nil {
		return err
	}
	return replace.File(path, data, mode)
}

// keptAt returns the file for unsaved work, or "" if none is kept. It goes by the whole path, so worlds can share a keepDir.
func (f *folder) keptAt(name string) (string, error) {
	path, err := f.path(name)
	if err != nil || f.keepDir == "" {
		return "", err
	}
	return filepath.Join(f.keepDir, Revision([]byte(resolved(path)))), nil
}

func (f *folder) Keep(_ context.Context, name string, work []byte) error {
	path, err := f.keptAt(name)
	if path == "" {
		return err
	}
	return put(path, work, 0o600)
}

func (f *folder) Kept(_ context.Context, name string) ([]byte, error) {
	path, err := f.keptAt(name)
	if path == "" {
		return nil, err
	}
	return read(path)
}
