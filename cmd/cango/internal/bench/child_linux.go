package bench

import "syscall"

// errUnsupported is why no load can run on this system, if none can.
var errUnsupported error

func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
