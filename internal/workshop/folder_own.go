package workshop

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/cango/cango/internal/worldfiles"
)

// Own returns the world at a path that the user of this machine has given: a folder, a .zip, or one file, which need not
// exist. For a file it is the world round it, and name is the file's in that. Links are followed.
func Own(at, keepDir string) (files Files, name string, err error) {
	info, err := os.Stat(at)
	switch {
	case err == nil && info.IsDir(), err != nil && at != "" && os.IsPathSeparator(at[len(at)-1]):
		return &folder{dir: at, keepDir: keepDir, own: true}, "", nil
	case worldfiles.IsZip(at):
		files, err = unpack(at)
		return files, "", err
	}
	for dir := filepath.Dir(at); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); worldfiles.IsZip(dir) && (err != nil || !info.IsDir()) {
			return nil, "", fmt.Errorf("%s is a .zip, which is read only; unpack it into a folder, and edit a map there", dir)
		}
	}
	name = filepath.Base(at)
	if worldfiles.IsVault(at) {
		name = worldfiles.VaultsName + "/" + name
	}
	return &folder{dir: worldfiles.FolderOf(at), keepDir: keepDir, own: true, named: name}, name, nil
}

// archive is the files of a .zip, by name.
type archive map[string][]byte

var errPacked = &Refusal{Reason: "a .zip is read only; unpack it into a folder to edit it"}

func unpack(file string) (archive, error) {
	found, err := worldfiles.Find(file)
	if err != nil {
		return nil, err
	}
	a := archive{}
	if found.Rules != nil {
		a[worldfiles.RulesName] = found.Rules
	}
	for name, text := range found.Vaults {
		a[worldfiles.VaultsName+"/"+name] = text
	}
	for _, name := range found.Maps {
		r, err := found.Open(name) // in memory, so there is nothing to close
		if err == nil {
			a[path.Base(name)], err = io.ReadAll(r)
		}
		if err != nil {
			return nil, err
		}
	}
	return a, nil
}

// packed is the revision of every file of an archive, which never changes.
const packed = "packed"

func (a archive) List(context.Context) (entries []Entry, _ error) {
	for name := range a {
		entries = append(entries, Entry{Name: name, Revision: packed, ReadOnly: true})
	}
	return entries, nil
}

func (a archive) Read(_ context.Context, name string) ([]byte, string, error) {
	if data, ok := a[name]; ok {
		return data, packed, nil
	}
	return nil, "", nil
}

func (archive) Write(context.Context, []Change) error        { return errPacked }
func (archive) Hold(context.Context, string, bool) error     { return errPacked }
func (archive) Keep(context.Context, string, []byte) error   { return nil }
func (archive) Kept(context.Context, string) ([]byte, error) { return nil, nil }
