package worldfiles

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// contents returns each of a world's files as NAME=TEXT, with its name from dir on.
func contents(t *testing.T, dir string, f *Files) string {
	t.Helper()
	var all []string
	add := func(name string, text []byte) {
		all = append(all, filepath.ToSlash(strings.TrimPrefix(name, dir)[1:])+"="+string(text))
	}
	for _, name := range f.Maps {
		r, err := f.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		text, err := io.ReadAll(r)
		r.Close()
		if err != nil {
			t.Fatal(err)
		}
		add(name, text)
	}
	if f.Rules != nil {
		add(f.RulesFile, f.Rules)
	}
	return strings.Join(all, " ")
}

func TestFolders(t *testing.T) {
	t.Parallel()
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range map[string]string{
		"a.map": "A", "B.MAP": "B", "world.toml": "T", "._a.map": "", "notes.txt": "N", "vaults/v.map": "V",
		"unpacked.zip/c.map": "C", "unpacked.zip/world.toml/notes.txt": "",
	} {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path, want string
		alone      bool
	}{
		{".", "B.MAP=B a.map=A world.toml=T", false},
		{"notes.txt", "notes.txt=N world.toml=T", true},
		{"vaults", "vaults/v.map=V", false},
		{"unpacked.zip", "unpacked.zip/c.map=C", false},
	} {
		f, err := Find(filepath.Join(dir, c.path))
		if err != nil {
			t.Fatal(err)
		}
		if got := contents(t, dir, f); got != c.want || f.Alone != c.alone || f.Packed {
			t.Errorf("%s: got %s, alone: %v, packed: %v", c.path, got, f.Alone, f.Packed)
		}
	}
}
