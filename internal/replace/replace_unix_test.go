//go:build unix

package replace

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestRootLeavesAFileToItsOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can write for another user")
	}
	path := filepath.Join(t.TempDir(), "town.map")
	err := errors.Join(os.WriteFile(path, []byte("old"), 0o640), os.Chown(path, 1234, 5678), File(path, []byte("new"), 0o666))
	text, readErr := os.ReadFile(path)
	info, statErr := os.Stat(path)
	if err := errors.Join(err, readErr, statErr); err != nil {
		t.Fatal(err)
	}
	if now := info.Sys().(*syscall.Stat_t); now.Uid != 1234 || now.Gid != 5678 || info.Mode() != 0o640 || string(text) != "new" {
		t.Errorf("the file holds %q, and is %v of %d:%d", text, info.Mode(), now.Uid, now.Gid)
	}
}
