//go:build !linux

package bench

import (
	"errors"
	"os"
	"syscall"
)

var errUnsupported = errors.New("cango bench reads the server's cost from /proc, which only Linux has. Run it on Linux")

func diesWithParent() *syscall.SysProcAttr { return nil }

func unprivileged(string) (*syscall.SysProcAttr, error) { return nil, errUnsupported }

func pauseFamily(*os.Process, bool) {}

func killFamily(*os.Process) {}
