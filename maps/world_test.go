package maps

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cango/cango/grid"
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestLoad(t *testing.T) {
	dir := folder(t, map[string]string{
		"cave.map": "@.", "keep.map": front("start = true"), "attic.MAP": "@.",
		"notes.txt": "@.", "._cave.map": "\x00", "old.map/a.map": "@.", "old.map/b.map": "@.",
	})
	for _, c := range []struct{ path, names, first string }{
		{".", "attic cave keep", "keep"},
		{"old.map", "a b", "a"},
		{"notes.txt", "notes", "notes"},
	} {
		w, err := Load(filepath.Join(dir, c.path))
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, m := range w.Maps() {
			names = append(names, w.Map(m.Name).Name)
		}
		if strings.Join(names, " ") != c.names || w.First().Name != c.first || w.Map("nowhere") != nil {
			t.Errorf("%s: got %v, first %s", c.path, names, w.First().Name)
		}
	}
}

func TestLoadReportsEveryFile(t *testing.T) {
	dir := folder(t, map[string]string{"a.map": "@?", "b.map": "@.", "c.map": ""})
	_, err := Load(dir)
	var got []string
	for _, f := range findings(t, err) {
		got = append(got, f.File+" "+brief(f))
	}
	if want := []string{filepath.Join(dir, "a.map 1:2 unknown-glyph"), filepath.Join(dir, "c.map 1:1 empty")}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLoadWithNothingThere(t *testing.T) {
	dir := t.TempDir()
	if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), "has no .map files") {
		t.Errorf("an empty folder: %v", err)
	}
	if _, err := Load(filepath.Join(dir, "gone")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing path: %v", err)
	}
}

func TestNewWorldRefuses(t *testing.T) {
	m := mustParse(t, "@.")
	for name, maps := range map[string][]*Map{"no maps": nil, "a nil map": {nil}, "one name twice": {m, m}} {
		if _, err := NewWorld(maps...); err == nil {
			t.Errorf("made a world of %s", name)
		}
	}
}

func TestBuiltinMonstersCanBeReachedAndCanPatrol(t *testing.T) {
	for _, m := range Builtin().Maps() {
		finder := grid.NewFinder(m.Grid)
		for _, monster := range m.Monsters {
			for _, c := range append([]grid.Cell{monster.Cell}, monster.Patrol...) {
				if _, ok := finder.Path(m.Start, c, m.Grid.Walkable, 0); !ok || !m.Grid.Walkable(c) {
					t.Errorf("%s: no way from the start to %v, for the %s at %v", m.Name, c, monster.Kind, monster.Cell)
				}
			}
		}
	}
}

func TestTownOpensOnRoomToWalkAndMonstersInView(t *testing.T) {
	town := Builtin().First()
	if town.Name != "town" || town.Title != "Emberwick" || town.Theme != "town" {
		t.Fatalf("the first room is %s, %q, in the theme %s", town.Name, town.Title, town.Theme)
	}
	for n := -6; n <= 6; n++ {
		if c := town.Start.Step(grid.Right, n); town.Grid.At(c) != grid.Floor {
			t.Errorf("%v is %v", c, town.Grid.At(c))
		}
	}
	if !slices.ContainsFunc(town.Monsters, func(m Monster) bool { return town.Start.Within(m.Cell, 13, 7) }) {
		t.Error("a small screen shows no monster at the start")
	}
}
