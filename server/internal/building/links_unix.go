//go:build unix

package building

import (
	"io/fs"
	"syscall"
)

// hardLinked reports whether a file has another name, perhaps outside the world.
func hardLinked(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }
