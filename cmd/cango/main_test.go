package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// patience bounds a server's whole life: long enough for a busy machine with
// the race detector on.
const patience = time.Minute

func TestMain(m *testing.M) {
	// The longest scripts mostly wait, so more run at once than a small machine has cores.
	if err := flag.Set("test.parallel", "5"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"cango": main})
}

// TestScripts runs the scripts in testdata, where $CLOSED is an address that
// refuses connections, with these commands added:
//
//	exits N ARGS...  runs cango, and wants the exit status N
//	serve ARGS...    starts cango serve, and sets $TCP and $SSH from its ready line
//	uncomment FILE   switches on every setting in a printed default
//	zip FOLDER FILE  packs the files of a folder
//	interrupt        stops that server, wants status 0, and shows all its output
func TestScripts(t *testing.T) {
	t.Parallel()
	closed := closedPort(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "serve": serve, "uncomment": uncomment, "zip": zipFolder},
		Setup: func(env *testscript.Env) error {
			env.Setenv("CLOSED", closed)
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or every run of cango takes a second
			return nil
		},
	})
}

// closedPort returns the near end of a connection: nothing listens there, and
// nothing else can take the port while the test runs.
func closedPort(t *testing.T) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	conn, err := net.Dial("tcp", l.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn.LocalAddr().String()
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := success, ts.Exec("cango", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

func serve(ts *testscript.TestScript, _ bool, args []string) {
	ctx, kill := context.WithTimeout(context.Background(), patience)
	cmd := exec.CommandContext(ctx, "cango", append([]string{"serve"}, args...)...)
	var log strings.Builder
	cmd.Dir, cmd.Stderr = ts.MkAbs("."), &log
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+ts.Getenv("XDG_DATA_HOME"), "GORACE="+ts.Getenv("GORACE"))
	for _, name := range []string{"CANGO_MAX_PLAYERS", "CANGO_MAX_PLAYER"} { // the variables that scripts try
		if value := ts.Getenv(name); value != "" {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	ts.Defer(func() {
		kill()
		_ = cmd.Wait() // a script that cares how it ended has interrupted it
	})
	pipe, err := cmd.StdoutPipe()
	ts.Check(err)
	ts.Check(cmd.Start())

	out := bufio.NewReader(pipe)
	ready, err := out.ReadString('\n')
	if err != nil {
		err = cmd.Wait()
		ts.Fatalf("the server ended with %v before it was ready:\n%s", err, &log)
	}
	for field := range strings.FieldsSeq(ready) {
		if door, addr, ok := strings.Cut(field, "="); ok {
			ts.Setenv(strings.ToUpper(door), addr)
		}
	}
	ts.SetCmd("interrupt", func(ts *testscript.TestScript, _ bool, _ []string) {
		ts.Check(cmd.Process.Signal(os.Interrupt))
		_, readErr := io.Copy(ts.Stdout(), io.MultiReader(strings.NewReader(ready), out))
		exitErr := cmd.Wait()
		_, logErr := io.WriteString(ts.Stderr(), log.String())
		ts.Check(errors.Join(readErr, exitErr, logErr))
	})
}

func uncomment(ts *testscript.TestScript, _ bool, args []string) {
	text := regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(ts.ReadFile(args[0]), "$1")
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}
