package host

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/cango/cango/maps"
)

func TestOnlyTheFileThatChangedIsReadAgain(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("large.map", "#@.#")
	write("small.map", "#@.#")
	files, err := openMapFiles(dir, maps.Checker{}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	before, _ := files.world() // it has two maps
	write("small.map", "#@..#")
	now := files.stamps()
	write("large.map", "?") // which would be refused if it were read
	var after *maps.World
	files.reload(now, func(w *maps.World) error { after = w; return nil })
	if after.Map("large") != before.Map("large") || after.Map("small").Grid.Width() != 5 || len(files.rejections()) > 0 {
		t.Errorf("the world is %v, and rejected are %q", after.Maps(), files.rejections())
	}
}

func TestVaultsReload(t *testing.T) {
	dir := t.TempDir()
	vault := filepath.Join(dir, "vaults", "v.map")
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "a.map"), []byte("@."), 0o600), os.Mkdir(filepath.Dir(vault), 0o700)); err != nil {
		t.Fatal(err)
	}
	files, err := openMapFiles(dir, maps.Checker{}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		text     string
		rejected int
	}{{"###\n#.#\n###", 1}, {"/.$", 0}} {
		if err := os.WriteFile(vault, []byte(step.text), 0o600); err != nil {
			t.Fatal(err)
		}
		var served *maps.World
		files.reload(files.stamps(), func(w *maps.World) error { served = w; return nil })
		if served == nil || len(served.Maps()) != 1 || string(served.Vaults()["v.map"]) != step.text || len(files.rejections()) != step.rejected {
			t.Fatalf("the world is %v, and rejected are %q", served, files.rejections())
		}
	}
}
