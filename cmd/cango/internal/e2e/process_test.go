package e2e

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// binaryDir lasts as long as all the tests.
var binaryDir string

// binary builds cango once, for the tests that need a real process.
var binary = sync.OnceValues(func() (string, error) { return build("../../../..", "cango.exe") })

// build makes a binary of the cango in a source tree.
func build(tree, name string) (path string, err error) {
	path = filepath.Join(binaryDir, name)
	if out, err := exec.Command("go", "build", "-C", tree, "-o", path, "./cmd/cango").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
}

// cango returns a command that runs with an empty environment, in an empty folder.
func cango(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	return command(t, binary, args...)
}

func command(t *testing.T, built func() (string, error), args ...string) *exec.Cmd {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix signals")
	}
	path, err := built()
	check(t, err)
	cmd := exec.Command(path, args...)
	cmd.Env, cmd.Dir = []string{}, t.TempDir()
	return cmd
}

// process is a server in a process of its own.
type process struct {
	*server
	cmd   *exec.Cmd
	ended *task
}

// spawn starts cango serve on free ports, unless args say otherwise.
func spawn(t *testing.T, data string, args ...string) *process {
	t.Helper()
	return start(t, data, serveCommand(t, data, args...))
}

func serveCommand(t *testing.T, data string, args ...string) *exec.Cmd {
	const free = "127.0.0.1:0"
	return cango(t, append([]string{"serve", "--data", data, "--tcp", free, "--ssh", free, "--metrics", free}, args...)...)
}

// start runs a command that serves, and reads its log unless that has been sent elsewhere.
func start(t *testing.T, data string, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{server: &server{t: t, log: newTranscript(t), data: data}, cmd: cmd}
	out, err := cmd.StdoutPipe()
	check(t, err)
	var logged io.Reader = strings.NewReader("")
	if cmd.Stderr == nil {
		logged, err = cmd.StderrPipe()
		check(t, err)
	}
	check(t, p.cmd.Start())
	ready := background(func() error {
		_, err := fmt.Fscanf(out, "ready tcp=%s ssh=%s\n", &p.tcp, &p.ssh)
		return err
	})
	p.ended = background(func() error {
		p.log.follow(logged)
		return p.cmd.Wait()
	})
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Logf("the log of %s is:\n%s", p.tcp, p.log)
		}
	})
	check(t, ready.wait(t, "the ready line"))
	return p
}

// savedBy waits until all that r has done is in the database, by way of the process that it came in by.
// That this takes under a second is held on a fake clock, in the simulation.
func (r *robot) savedBy(door *process) {
	r.t.Helper()
	r.do("wait 1000") // for the room to hand it over
	door.waitSaved()
}

func (p *process) waitSaved() {
	p.t.Helper()
	eventually(p.t, "the saves to be written", func() bool { return strings.Contains(p.get("/metrics"), "cango_save_queue_depth 0\n") })
}

// kill is kill -9.
func (p *process) kill() {
	if err := p.cmd.Process.Kill(); !errors.Is(err, os.ErrProcessDone) {
		check(p.t, err)
	}
	<-p.ended.done
}

// terminate sends SIGTERM, and wants the exit status 0.
func (p *process) terminate() {
	p.t.Helper()
	check(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	check(p.t, p.ended.wait(p.t, "the server to exit"))
}
