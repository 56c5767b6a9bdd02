package bench

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// errUnsupported is why no load can run on this system, if none can.
var errUnsupported error

func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// unprivileged gives dir to a user who is not root, and returns how to run as that user.
func unprivileged(dir string) (*syscall.SysProcAttr, error) {
	attr := diesWithParent()
	attr.Setpgid = true // Ctrl+C is for the load, which then stops things in order
	if os.Geteuid() != 0 {
		return attr, nil
	}
	const nobody = 65534
	attr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	return attr, os.Chown(dir, nobody, nobody)
}

// pauseFamily stops or continues a process and its children, and returns those.
// PostgreSQL's leave its process group, so they must be looked up.
func pauseFamily(p *os.Process, paused bool) (children []int) {
	sig := syscall.SIGCONT
	if paused {
		sig = syscall.SIGSTOP
	}
	if p.Signal(sig) != nil {
		return nil // it has ended, and its id may be another's
	}
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, file := range statuses {
		if status, _ := os.ReadFile(file); bytes.Contains(status, fmt.Appendf(nil, "\nPPid:\t%d\n", p.Pid)) {
			child, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			_ = syscall.Kill(child, sig) // it may have ended since
			children = append(children, child)
		}
	}
	return children
}

func killFamily(p *os.Process) {
	for _, child := range pauseFamily(p, true) {
		_ = syscall.Kill(child, syscall.SIGKILL) // as above
	}
	_ = p.Kill()
}
