package maps

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/cango/cango/internal/worldfiles"
)

// CheckTexts is Check for a folder that is held in memory. The keys are such as "town.map", "world.toml"
// and "vaults/nook.map", and each report's File is one of those in a folder named dir.
func (c Checker) CheckTexts(dir string, texts map[string][]byte) ([]Report, error) {
	files := &worldfiles.Files{RulesFile: path.Join(dir, worldfiles.RulesName), Rules: texts[worldfiles.RulesName], Vaults: map[string][]byte{}}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if folder, vault := path.Split(name); folder != "" {
			files.Vaults[vault] = texts[name]
		} else if name != worldfiles.RulesName {
			files.Maps = append(files.Maps, path.Join(dir, name))
		}
	}
	if len(files.Maps) == 0 {
		return nil, errors.New("a world needs a map")
	}
	files.Open = func(file string) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(texts[path.Base(file)])), nil
	}
	return c.checkFiles(files)
}
