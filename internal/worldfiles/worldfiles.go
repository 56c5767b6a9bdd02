// Package worldfiles finds the files of a world: in a folder, in a .zip of one, or round one map.
package worldfiles

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/tomltree"
)

// RulesName is the file of a world's title, monsters, items and quests.
const RulesName = "world.toml"

// Files is a world's. Their names are for people, and for Open.
type Files struct {
	Maps []string
	// RulesFile is where world.toml is or would be, and Rules its bytes, or nil.
	RulesFile string
	Rules     []byte
	// Vaults holds the files of that subfolder by name, as ReadVaults does.
	Vaults map[string][]byte
	// Alone is set for one map, which is played without those beside it.
	Alone bool
	// Packed is set for an archive, which a stranger may have made small to hide how large its maps are.
	Packed bool
	Open   func(name string) (io.ReadCloser, error)
}

// Find returns the files of the world at path. For one map, world.toml is that of its folder.
func Find(path string) (*Files, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w; name a map, or a folder of .map files", path, fs.ErrNotExist)
	case err != nil:
		return nil, fmt.Errorf("cannot open the maps: %w", err)
	case !info.IsDir() && IsZip(path):
		return inZip(path, info.Size())
	}
	f := &Files{Maps: []string{path}, Alone: !info.IsDir(), Open: func(name string) (io.ReadCloser, error) { return os.Open(name) }}
	dir := FolderOf(path)
	if info.IsDir() {
		dir, f.Vaults = path, ReadVaults(path)
		if f.Maps, err = MapsIn(dir); err != nil {
			return nil, err
		}
	}
	f.RulesFile = filepath.Join(dir, RulesName)
	f.Rules, err = ReadRules(dir)
	return f, err
}

// InMemory returns the files of a world whose texts are keyed as "town.map", "world.toml" and "vaults/nook.map". Their names begin with prefix.
func InMemory(prefix string, texts map[string][]byte) *Files {
	f := &Files{RulesFile: prefix + RulesName, Rules: texts[RulesName], Vaults: map[string][]byte{}}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if folder, vault := path.Split(name); folder != "" {
			f.Vaults[vault] = texts[name]
		} else if name != RulesName {
			f.Maps = append(f.Maps, prefix+name)
		}
	}
	f.Open = func(name string) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(texts[strings.TrimPrefix(name, prefix)])), nil
	}
	return f
}

// IsZip reports whether a path names an archive.
func IsZip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

// ReadRules returns the world.toml of a folder, or nil if it has none.
func ReadRules(dir string) ([]byte, error) {
	path := filepath.Join(dir, RulesName)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, nil
	}
	return tomltree.ReadFile(path)
}

// MapsIn returns the maps of a folder, which must have some. A link to nothing is none.
func MapsIn(dir string) (files []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the maps: %w", err)
	}
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		if _, err := os.Stat(file); IsMap(entry) && !errors.Is(err, fs.ErrNotExist) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the folder %s has no .map files; give each map a name such as town.map, or name one file", dir)
	}
	return files, nil
}

// IsMap reports whether an entry of a folder is one of its maps. It passes over pipes, which would block.
func IsMap(entry fs.DirEntry) bool {
	return isMapName(entry.Name()) && (entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink)
}

// isMapName passes over hidden files, because Emacs leaves .#town.map and macOS ._town.map beside the real one.
func isMapName(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".map") && !strings.HasPrefix(name, ".")
}
