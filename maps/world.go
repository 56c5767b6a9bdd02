package maps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// World is a set of maps with different names. It is only read once made, so
// any number of goroutines may share it.
type World struct {
	maps   []*Map // by name
	rules  []byte
	vaults map[string][]byte
}

// NewWorld returns the world of one or more maps.
func NewWorld(maps ...*Map) (*World, error) {
	if len(maps) == 0 || slices.Contains(maps, nil) {
		return nil, errors.New("a world needs one map or more, and none may be nil")
	}
	sorted := sortedByName(maps)
	for i, m := range sorted[1:] {
		if twin := sorted[i]; twin.Name == m.Name {
			return nil, fmt.Errorf("the maps %q and %q are both the room %q; rename one of them", twin.source.file, m.source.file, m.Name)
		}
	}
	for _, m := range sorted {
		m.rewire()
	}
	return &World{maps: sorted}, nil
}

// Rules returns the world's world.toml, or nil. It must not be changed.
func (w *World) Rules() []byte { return w.rules }

// WithRules returns a world of the same maps, with the given world.toml.
func (w *World) WithRules(file []byte) *World { return &World{w.maps, file, w.vaults} }

// Vaults returns the files from which the world's Depths are made, by name: its own, or with none the
// built-in ones. They must not be changed.
func (w *World) Vaults() map[string][]byte {
	if len(w.vaults) == 0 {
		return builtinVaults()
	}
	return w.vaults
}

// WithVaults returns the same world with the given files, by name, in its subfolder vaults.
func (w *World) WithVaults(files map[string][]byte) *World { return &World{w.maps, w.rules, files} }

func sortedByName(maps []*Map) []*Map {
	return slices.SortedStableFunc(slices.Values(maps), func(a, b *Map) int { return cmp.Compare(a.Name, b.Name) })
}

// Maps returns the maps, in order of name.
func (w *World) Maps() []*Map { return slices.Clone(w.maps) }

// Map returns the map with the given name, or nil if there is none.
func (w *World) Map(name string) *Map {
	i, ok := slices.BinarySearchFunc(w.maps, name, func(m *Map, name string) int { return cmp.Compare(m.Name, name) })
	if !ok {
		return nil
	}
	return w.maps[i]
}

// First returns the map in which new characters begin: the first by name of
// those that say start = true, or of all if none does.
func (w *World) First() *Map {
	return w.maps[max(0, slices.IndexFunc(w.maps, func(m *Map) bool { return m.First }))]
}
