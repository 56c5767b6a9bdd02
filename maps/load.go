package maps

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/cango/cango/internal/text/maptext"
)

// Load reads a world from one file with any ending, or from the .map files in a
// folder. If they have mistakes in them, the error is a *ParseError for them all.
func Load(path string) (*World, error) {
	files, err := mapFiles(path)
	if err != nil {
		return nil, err
	}
	return loadFiles(files, openOnDisk)
}

// Builtin returns the world that comes with cango. Every call returns the same one.
func Builtin() *World { return builtin() }

// BuiltinFiles returns the built-in world's .map files, as one folder.
func BuiltinFiles() fs.FS {
	folder, _ := fs.Sub(builtinFiles, "world") // fails only for a malformed name
	return folder
}

//go:embed world/*.map
var builtinFiles embed.FS

var builtin = sync.OnceValue(func() *World {
	files, globErr := fs.Glob(builtinFiles, "world/*.map")
	w, err := loadFiles(files, builtinFiles.Open)
	if err := errors.Join(globErr, err); err != nil {
		panic("maps: the built-in world is broken: " + err.Error())
	}
	return w
})

// mapFiles returns the files of the world at path.
func mapFiles(path string) ([]string, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; name a map, or a folder of .map files", path, fs.ErrNotExist)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the maps: %w", err)
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot list the maps: %w", err)
	}
	var files []string
	for _, entry := range entries {
		if file := filepath.Join(path, entry.Name()); maptext.IsFile(entry) && !dangles(file) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the folder %s has no .map files; give each map a name such as town.map, or name one file", path)
	}
	return files, nil
}

// dangles reports whether file is a link to nothing, and so no map.
func dangles(file string) bool {
	_, err := os.Stat(file)
	return errors.Is(err, fs.ErrNotExist)
}

// opener opens a file on disk or in the binary.
type opener func(file string) (fs.File, error)

func openOnDisk(file string) (fs.File, error) { return os.Open(file) }

func loadFiles(files []string, open opener) (*World, error) {
	var maps []*Map
	var findings []Finding
	for _, file := range files {
		m, mistakes, err := parseFile(file, open)
		if err != nil {
			return nil, err
		}
		maps, findings = append(maps, m), append(findings, mistakes...)
	}
	if len(findings) > 0 {
		return nil, &ParseError{findings}
	}
	return NewWorld(maps...)
}

func parseFile(file string, open opener) (*Map, []Finding, error) {
	f, err := open(file)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot open the map: %w", err)
	}
	defer func() { _ = f.Close() }() // only read, so nothing is lost
	return parse(file, f)
}
