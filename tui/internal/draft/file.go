package draft

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cango/cango/internal/replace"
)

// maxFileBytes holds the largest map in any encoding. A larger file is not even read.
const maxFileBytes = 160 << 20

// ErrChanged says that something else has written the file since it was read.
var ErrChanged = errors.New("the file has changed on disk")

// File is where a draft is kept: the map's file, and a copy of unsaved work.
type File struct {
	path, recovery string
	// base is the digest of the file that the work in hand began from.
	base string
}

// NewFile returns the file at path, which need not exist. Unsaved work is kept
// under dataDir, or nowhere if that is empty.
func NewFile(path, dataDir string) (*File, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Saving through a link must replace the file and not the link.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	f := &File{path: path}
	if dataDir != "" {
		f.recovery = filepath.Join(dataDir, "recovery", digest([]byte(path)))
	}
	return f, nil
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Load reads the file. A missing one gives a draft without lines.
func (f *File) Load() (*Draft, error) {
	data, err := read(f.path)
	if err != nil {
		return nil, err
	}
	d, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", f.path, err)
	}
	f.base = digest(data)
	return d, nil
}

// read returns the content of a file, which is nothing if it is missing.
func read(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file; name one map, such as %s", path, filepath.Join(path, "cave.map"))
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s is over %d MiB, which is more than any map", path, maxFileBytes>>20)
	}
	return os.ReadFile(path)
}

// Save writes the draft, unless that would lose another's changes: then it returns ErrChanged.
func (f *File) Save(d *Draft) error {
	data, err := read(f.path)
	if err != nil {
		return err
	}
	if len(data) > 0 && digest(data) != f.base && !bytes.Equal(data, d.Bytes()) {
		return ErrChanged
	}
	return f.Overwrite(d)
}

// Overwrite writes the draft, whatever is there.
func (f *File) Overwrite(d *Draft) error {
	data := d.Bytes()
	if err := replaceFile(f.path, data, 0o666); err != nil {
		return err
	}
	f.base = digest(data)
	return nil
}

// Keep returns a job, for any goroutine, that keeps d as it is now against a crash.
func (f *File) Keep(d *Draft) func() error {
	base, text := f.base, d.Snapshot()
	return func() error {
		if f.recovery == "" {
			return nil
		}
		return replaceFile(f.recovery, append([]byte(base+"\n"), text()...), 0o600)
	}
}

// Forget removes what Keep kept. Any goroutine may call it.
func (f *File) Forget() error {
	if err := os.Remove(f.recovery); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Recover brings back into d the work that Keep kept, and reports whether there
// was any. If the file has changed since that work began, Save will say so.
func (f *File) Recover(d *Draft) (bool, error) {
	data, err := read(f.recovery)
	base, text, found := bytes.Cut(data, []byte("\n"))
	if !found || digest(text) == f.base {
		return false, err
	}
	kept, err := Parse(text)
	if err != nil {
		return false, fmt.Errorf("%s:%w", f.recovery, err)
	}
	d.Become(kept)
	f.base = string(base)
	return true, nil
}

// replaceFile writes a file so that, whatever happens, it is either all old or
// all new. It keeps its permissions; mode is for a new one.
func replaceFile(path string, data []byte, mode fs.FileMode) error {
	if old, err := os.Stat(path); err == nil && old.Mode()&0o200 == 0 {
		return fmt.Errorf("%s is read-only; make it writable, then save again", filepath.Base(path))
	}
	// Whoever may read a new file may also enter its new folder.
	if err := os.MkdirAll(filepath.Dir(path), mode|mode&0o444>>2); err != nil {
		return err
	}
	return replace.File(path, data, mode)
}
