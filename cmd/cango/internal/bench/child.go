package bench

import (
	"bufio"
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/cango/cango/internal/admin"
	"github.com/cango/cango/internal/keyfile"
)

const (
	anyLoopbackPort = "127.0.0.1:0"
	// keptLines of the server's log are enough to say why it failed.
	keptLines = 10
)

// faultLine marks a line of the log that a sound server never writes.
var faultLine = regexp.MustCompile(`\bERROR\b|^panic: |^fatal error: |DATA RACE`)

// setup is how a load's server differs from the default.
type setup struct {
	// maps holds each room's text by its name. Without any, the world is the built-in one.
	maps map[string]string
	// rules is the text of a rules file, if any.
	rules      string
	maxPlayers int
	metrics    bool
	env, flags []string
	// faultLine replaces the usual one, for a server that is meant to have troubles.
	faultLine *regexp.Regexp
}

// child is a server in a process of its own.
type child struct {
	lab   Lab
	setup setup
	dir   string

	tcp, ssh, metrics string
	process           *os.Process
	// ctx ends, with the reason, when the process does or the load is interrupted.
	ctx context.Context
	// exited is closed once exitErr is set.
	exited  chan struct{}
	exitErr error

	mu           sync.Mutex
	tail, faults []string
}

// serve starts a server on a new data folder. The caller must close it.
func (l Lab) serve(ctx context.Context, s setup) (*child, error) {
	if errUnsupported != nil {
		return nil, errUnsupported
	}
	dir, err := os.MkdirTemp("", "cango-bench")
	if err != nil {
		return nil, err
	}
	c := &child{lab: l, setup: s, dir: dir}
	for name, text := range s.maps {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name+".map"), []byte(text), 0o600))
	}
	if s.rules != "" {
		file := filepath.Join(dir, "rules.toml")
		c.setup.flags, err = append(slices.Clip(s.flags), "--rules", file), errors.Join(err, os.WriteFile(file, []byte(s.rules), 0o600))
	}
	if err == nil {
		err = c.start(ctx)
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

// command returns a run of cango that no CANGO_ variable reaches, and that cannot outlive this process.
func (l Lab) command(args ...string) *exec.Cmd {
	cmd := exec.Command(l.Executable, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "CANGO_") })
	cmd.SysProcAttr = diesWithParent()
	return cmd
}

func (c *child) data() string { return filepath.Join(c.dir, "data") }

// makeBuilder gives an account that role.
func (c *child) makeBuilder(who identity) error {
	key := keyfile.Fingerprint(who.key.Public().(ed25519.PublicKey))
	return admin.Call(c.ctx, c.data(), admin.Request{Verb: "role", Target: key, Text: "builder"}, io.Discard)
}

func (c *child) arguments() ([]string, error) {
	args := []string{"serve", "--data", c.data(), "--tcp", anyLoopbackPort, "--ssh", anyLoopbackPort}
	args = append(args, c.setup.flags...)
	if len(c.setup.maps) > 0 {
		args = append(args, "--maps", c.dir)
	}
	if c.setup.maxPlayers > 0 {
		args = append(args, "--max-players", strconv.Itoa(c.setup.maxPlayers))
	}
	if !c.setup.metrics {
		return args, nil
	}
	var err error
	c.metrics, err = freeAddress() // the ready line does not name this port
	return append(args, "--metrics", c.metrics), err
}

// freeAddress is for a program that cannot say which port it took. Should another process take it first, that program does not start.
func freeAddress() (string, error) {
	free, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return "", err
	}
	return free.Addr().String(), free.Close()
}

// start runs the server, and waits for its ready line.
func (c *child) start(ctx context.Context) error {
	args, err := c.arguments()
	if err != nil {
		return err
	}
	cmd := c.lab.command(args...)
	cmd.Env = append(cmd.Env, c.setup.env...)
	out, outErr := cmd.StdoutPipe()
	log, logErr := cmd.StderrPipe()
	if err := errors.Join(outErr, logErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start the server: %w", err)
	}
	ctx, end := context.WithCancelCause(ctx)
	c.process, c.ctx, c.exited = cmd.Process, ctx, make(chan struct{})
	go func() {
		defer close(c.exited)
		c.readLog(log)
		c.exitErr = cmd.Wait()
		end(fmt.Errorf("the server has ended (%v). Its log ends:\n%s", cmd.ProcessState, strings.Join(c.tail, "\n")))
	}()
	defer time.AfterFunc(patience, c.kill).Stop()
	if _, err := fmt.Fscanf(out, "ready tcp=%s ssh=%s", &c.tcp, &c.ssh); err != nil {
		c.kill()
		return context.Cause(ctx)
	}
	c.lab.say("started a server, process %d", c.process.Pid)
	return nil
}

func (c *child) readLog(log io.Reader) {
	for lines := bufio.NewReader(log); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		line = strings.TrimSpace(line)
		c.mu.Lock()
		c.tail = append(c.tail[max(len(c.tail)-keptLines+1, 0):], line)
		if len(c.faults) < keptLines && cmp.Or(c.setup.faultLine, faultLine).MatchString(line) {
			c.faults = append(c.faults, line)
		}
		c.mu.Unlock()
	}
}

// loggedFaults returns the first errors and panics in the server's log, or nil.
func (c *child) loggedFaults() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.faults) == 0 {
		return nil
	}
	return fmt.Errorf("the server logged faults:\n%s", strings.Join(c.faults, "\n"))
}

// stop ends the server as a host would, and wants it to exit with 0.
func (c *child) stop() error {
	defer time.AfterFunc(patience, c.kill).Stop()
	err := c.process.Signal(syscall.SIGTERM)
	if <-c.exited; err != nil || c.exitErr != nil {
		return fmt.Errorf("the server did not stop cleanly: %w", context.Cause(c.ctx))
	}
	return nil
}

func (c *child) kill() {
	_ = c.process.Kill() // it fails only if the process has ended already
	<-c.exited
}

// close ends the server if it still runs, and removes its folder.
func (c *child) close() {
	if c.process != nil {
		c.kill()
	}
	_ = os.RemoveAll(c.dir)
}
