package workshop

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFolderTakesOnlyTheNamesOfAWorld(t *testing.T) {
	t.Parallel()
	f := Folder(t.TempDir(), t.TempDir())
	for _, name := range []string{"", ".map", "notes.txt", "../a.map", "/a.map", `..\a.map`, "sub/a.map", "vaults/", "vaults/../a.map", "vaults/world.toml", "a\x00.map"} {
		_, _, errRead := f.Read(t.Context(), name)
		for _, err := range []error{errRead, f.Write(t.Context(), []Change{{Name: name, Data: []byte(".")}}), f.Keep(t.Context(), name, []byte("."))} {
			if _, refused := errors.AsType[*Refusal](err); !refused {
				t.Errorf("%q gave %v", name, err)
			}
		}
	}
}

func TestAFolderMakesAllChangesOrNone(t *testing.T) {
	t.Parallel()
	f, text := Folder(filepath.Join(t.TempDir(), "new"), ""), []byte("@.")
	must(t, f.Write(t.Context(), []Change{{Name: "a.map", Data: text}, {Name: "vaults/v.map", Data: text}}))
	if err := f.Write(t.Context(), []Change{{Name: "b.map", Data: text}, {Name: "a.map", Revision: "old"}}); !errors.Is(err, ErrChanged) {
		t.Fatalf("a stale revision gave %v", err)
	}
	must(t, f.Write(t.Context(), []Change{{Name: "b.map", Data: text}, {Name: "a.map", Revision: Revision(text)}}))
	entries, err := f.List(t.Context())
	if err != nil || len(entries) != 2 || entries[0] != (Entry{Name: "b.map", Revision: Revision(text)}) || entries[1].Name != "vaults/v.map" {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestOnlyTheUsersOwnLinksAreFollowed(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither links nor these permissions")
	}
	target, link := filepath.Join(t.TempDir(), "a.txt"), filepath.Join(t.TempDir(), "b.map")
	must(t, errors.Join(os.WriteFile(target, []byte(".."), 0o640), os.Symlink(target, link)))
	change := []Change{{Name: "b.map", Revision: Revision([]byte("..")), Data: []byte("#.")}}
	shared := Folder(filepath.Dir(link), "")
	if data, _, err := shared.Read(t.Context(), "b.map"); err == nil || data != nil || shared.Write(t.Context(), change) == nil {
		t.Error("a builder got through a link")
	}
	own, _, err := Own(link, "")
	must(t, err)
	must(t, own.Write(t.Context(), change))
	info, err := os.Stat(target)
	must(t, err)
	if saved, _ := os.ReadFile(target); string(saved) != "#." || info.Mode() != 0o640 {
		t.Errorf("the file is %q, and its mode %v", saved, info.Mode())
	}
	must(t, os.Chmod(target, 0o440))
	change[0].Revision = Revision(change[0].Data)
	if own.Write(t.Context(), change) == nil {
		t.Error("a read-only file was replaced")
	}
}
