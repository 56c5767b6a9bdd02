//go:build !unix

// Package replace writes a file. Windows has no rename that is sure to be atomic, so here that is done in place.
package replace

import (
	"io/fs"
	"os"
)

// File keeps the owner and the permissions of the file at path. mode is for a new one.
func File(path string, data []byte, mode fs.FileMode) error { return os.WriteFile(path, data, mode) }
