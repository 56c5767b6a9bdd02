package workshop

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/cango/cango/internal/worldfiles"
)

const (
	// maxFileBytes holds the largest map in any encoding. A larger file is not even read.
	maxFileBytes = 160 << 20
	// maxNameBytes is as long as a file's name gets.
	maxNameBytes = 255
	// clockGrain is the coarsest that a file system keeps times. A file younger than that may change unseen.
	clockGrain = 2 * time.Second
	// unreadable is the revision of a file that is there, and cannot be read.
	unreadable = "unreadable"
)

// folder is the Files of a folder on this machine.
type folder struct {
	dir, keepDir string
	// own says that it is the user's own: links are followed, and named is allowed whatever it is called.
	own   bool
	named string

	mu     sync.Mutex // held while listing or writing
	listed map[string]listed
}

// listed is a file as List last saw it.
type listed struct {
	info     fs.FileInfo
	revision string
}

// Folder returns the world in dir. A symbolic link in it is listed, but neither read nor written.
// Unsaved work is kept in keepDir, or nowhere if that is empty. Hold does nothing.
func Folder(dir, keepDir string) Files { return &folder{dir: dir, keepDir: keepDir} }

// Revision returns the one that a folder gives to a file that holds data.
func Revision(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// ValidName reports whether name is that of a room, a vault or world.toml.
func ValidName(name string) bool {
	base := strings.TrimPrefix(name, worldfiles.VaultsName+"/")
	return name == worldfiles.RulesName || strings.EqualFold(filepath.Ext(base), ".map") && base[0] != '.' &&
		len(base) <= maxNameBytes && filepath.IsLocal(base) && !strings.ContainsAny(base, `/\`) && !strings.ContainsFunc(base, unicode.IsControl)
}

// path returns where a file is, or would be.
func (f *folder) path(name string) (string, error) {
	if !ValidName(name) && (name == "" || name != f.named) {
		return "", &Refusal{Reason: fmt.Sprintf("%.80q is not the name of a room, a vault or %s", name, worldfiles.RulesName)}
	}
	for part := filepath.FromSlash(name); part != "." && !f.own; part = filepath.Dir(part) {
		if info, err := os.Lstat(filepath.Join(f.dir, part)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return "", &Refusal{Reason: part + " is a link, which only the host can edit"}
		}
	}
	return filepath.Join(f.dir, filepath.FromSlash(name)), nil
}

func (f *folder) names() []string {
	names := []string{worldfiles.RulesName, f.named}
	for _, sub := range []string{"", worldfiles.VaultsName + "/"} {
		files, _ := worldfiles.MapsIn(filepath.Join(f.dir, sub)) // a new world has none
		for _, file := range files {
			if name := sub + filepath.Base(file); ValidName(name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// List reads only the files that have changed since it last did.
func (f *folder) List(ctx context.Context) (entries []Entry, _ error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := map[string]listed{}
	for _, name := range f.names() {
		info, err := os.Stat(filepath.Join(f.dir, name))
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		known, ok := f.listed[name]
		if !ok || known.info.Size() != info.Size() || !known.info.ModTime().Equal(info.ModTime()) || !os.SameFile(known.info, info) {
			known.info = info
			if _, known.revision, err = f.Read(ctx, name); err != nil {
				known.revision = unreadable
			}
		}
		if err == nil && time.Since(info.ModTime()).Abs() > clockGrain {
			now[name] = known
		}
		entries = append(entries, Entry{Name: name, Revision: known.revision, ReadOnly: !f.own && (err != nil || info.Mode()&0o200 == 0)})
	}
	f.listed = now
	return entries, nil
}

func (f *folder) Read(_ context.Context, name string) (data []byte, revision string, err error) {
	path, err := f.path(name)
	if err != nil {
		return nil, "", err
	}
	if data, err = read(path); data == nil || err != nil {
		return nil, "", err
	}
	return data, Revision(data), nil
}

// read returns the content of a file, which is nil if it is missing.
func read(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a plain file", filepath.Base(path))
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s is over %d MiB, which is more than any map", filepath.Base(path), maxFileBytes>>20)
	}
	return os.ReadFile(path)
}

func (*folder) Hold(context.Context, string, bool) error { return nil }
