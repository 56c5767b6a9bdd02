package maptext

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// IsFile reports whether an entry of a folder is one of its maps. It passes over
// hidden files, because Emacs leaves .#town.map and macOS ._town.map beside the
// real one, and over pipes, which would block.
func IsFile(entry fs.DirEntry) bool {
	name := entry.Name()
	return strings.EqualFold(filepath.Ext(name), ".map") && !strings.HasPrefix(name, ".") &&
		(entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink)
}
