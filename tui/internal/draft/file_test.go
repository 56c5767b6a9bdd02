package draft

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func load(t *testing.T, path, dataDir string) (*File, *Draft) {
	t.Helper()
	f, err := NewFile(path, dataDir)
	must(t, err)
	d, err := f.Load()
	must(t, err)
	return f, d
}

func TestSaveKeepsLinksAndPermissions(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "a.map"), filepath.Join(dir, "b.map")
	must(t, errors.Join(os.WriteFile(target, []byte(".."), 0o640), os.Symlink(target, link)))
	f, d := load(t, link, "")
	d.Paint(run(0, 0, "#"))
	must(t, f.Save(d))
	_, saved := load(t, target, "")
	expect(t, saved, "#.")
	info, err := os.Stat(target)
	must(t, err)
	if entries, _ := os.ReadDir(dir); info.Mode() != 0o640 || len(entries) != 2 {
		t.Errorf("the mode is %v, and the folder holds %v", info.Mode(), entries)
	}
	must(t, os.Chmod(target, 0o440))
	if f.Save(d) == nil {
		t.Error("a read-only file was replaced")
	}
}

func TestRecoveredWorkDoesNotOverwriteALaterFile(t *testing.T) {
	t.Parallel()
	path, data := filepath.Join(t.TempDir(), "a.map"), t.TempDir()
	must(t, os.WriteFile(path, []byte("..\r\n"), 0o600))
	f, d := load(t, path, data)
	d.Paint(run(0, 0, "#"))
	must(t, f.Keep(d)())
	must(t, os.WriteFile(path, []byte("~.\n"), 0o600))

	f, d = load(t, path, data)
	_, err := f.Recover(d)
	must(t, err)
	expect(t, d, "#.\r\n")
	if err := f.Save(d); !errors.Is(err, ErrChanged) {
		t.Errorf("saving gave %v", err)
	}
	d.Undo()
	expect(t, d, "~.\n")
}
