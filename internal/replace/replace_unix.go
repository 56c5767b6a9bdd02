//go:build unix

// Package replace writes a file so that, whatever happens, it is all old or all new.
package replace

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// File keeps the owner, the group and the permissions of the file at path. mode is for a new one.
func File(path string, data []byte, mode fs.FileMode) error {
	f, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(mode), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = f.Cleanup() }() // nothing is left after a success
	if info, err := os.Stat(path); err == nil {
		// Only root can give a file away, but any member of its group can keep that.
		old := info.Sys().(*syscall.Stat_t)
		_ = f.Chown(-1, int(old.Gid))
		_ = f.Chown(int(old.Uid), -1)
	}
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.CloseAtomicallyReplace()
}
