//go:build !unix

package building

import "io/fs"

func hardLinked(fs.FileInfo) bool { return false }
