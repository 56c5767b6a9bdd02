//go:build !linux

package bench

import (
	"errors"
	"syscall"
)

var errUnsupported = errors.New("cango bench reads the server's cost from /proc, which only Linux has. Run it on Linux")

func diesWithParent() *syscall.SysProcAttr { return nil }
