package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cango/cango/cmd/cango/internal/bot"
	"github.com/cango/cango/internal/client"
)

// robot is a bot in the game. It tells what a screen does not, such as object ids.
type robot struct {
	// Report is its latest answer.
	bot.Report
	t       *testing.T
	pipe    net.Conn
	answers *bufio.Reader
	running *task
}

// robot enters a knight. It does not reconnect, so losing its link fails the test.
func (s *server) robot(name string) *robot { return newRobot(s.t, s.tcp, s.t.TempDir(), name, false) }

// newRobot enters a knight at addr, with its keys in dataDir.
func newRobot(t *testing.T, addr, dataDir, name string, reconnect bool) *robot {
	t.Helper()
	dial, err := client.Dialer(addr, dataDir)
	check(t, err)
	c, err := client.Connect(t.Context(), client.Options{Dial: dial, Name: name, Reconnect: reconnect})
	check(t, err)
	return runRobot(t, name, func(lines net.Conn) error { return bot.Run(t.Context(), c, name, "knight", lines, lines) })
}

// runRobot runs a bot that reads its commands from lines, and answers there.
func runRobot(t *testing.T, name string, run func(lines net.Conn) error) *robot {
	t.Helper()
	near, far := net.Pipe()
	running := background(func() error {
		defer far.Close()
		return run(far)
	})
	t.Cleanup(func() {
		near.Close()
		if err := running.wait(t, "the bot to end"); t.Failed() {
			t.Logf("the bot %s ended with: %v", name, err)
		}
	})
	r := &robot{t: t, pipe: near, answers: bufio.NewReader(near), running: running}
	r.read()
	return r
}

func (r *robot) read() {
	r.t.Helper()
	r.Report = bot.Report{}
	check(r.t, r.pipe.SetReadDeadline(time.Now().Add(patience)))
	// By the line: a decoder may stop short of the newline, and leave the bot blocked on the pipe with it.
	line, err := r.answers.ReadBytes('\n')
	check(r.t, err)
	check(r.t, json.Unmarshal(line, &r.Report))
}

// do gives commands, none of which may be refused.
func (r *robot) do(commands ...string) {
	r.t.Helper()
	for _, command := range commands {
		if refused := r.try(command); refused != "" {
			r.t.Fatalf("%q was refused: %s; the report is %+v", command, refused, r.Report)
		}
	}
}

// try gives a command, and returns why it was refused, if it was.
func (r *robot) try(command string) (refused string) {
	r.t.Helper()
	check(r.t, r.pipe.SetWriteDeadline(time.Now().Add(patience)))
	_, err := fmt.Fprintln(r.pipe, command)
	check(r.t, err)
	r.read()
	return r.Refused
}

// bump gives a command that must be blocked, and wants to have been told all the parts.
func (r *robot) bump(command string, parts ...string) {
	r.t.Helper()
	if refused := r.try(command); refused != "blocked" || !containsAll(r.heard(), parts...) {
		r.t.Fatalf("%q was answered %+v; want it blocked, with %q", command, r.Report, parts)
	}
}

// kinds returns those of the objects in view, sorted, with a + on each that is on.
func (r *robot) kinds() string {
	var kinds []string
	for _, o := range r.Objects {
		kinds = append(kinds, o.Kind+map[bool]string{true: "+"}[o.On])
	}
	slices.Sort(kinds)
	return strings.Join(kinds, " ")
}

// waitKinds waits until kinds is just what is wanted.
func (r *robot) waitKinds(want string) {
	r.t.Helper()
	r.until(want, func() bool { return r.kinds() == want })
}

// only returns the id of the one object in view with the given name.
func (r *robot) only(name string) uint64 {
	r.t.Helper()
	r.do("look")
	var ids []uint64
	for _, o := range r.Objects {
		if o.Name == name {
			ids = append(ids, o.ID)
		}
	}
	if len(ids) != 1 {
		r.t.Fatalf("want one %s in view, but there is %+v", name, r.Objects)
	}
	return ids[0]
}

// leave says goodbye, and waits for the bot to end.
func (r *robot) leave() {
	r.t.Helper()
	r.pipe.Close()
	check(r.t, r.running.wait(r.t, "the bot to end"))
}

// until looks again and again until cond holds.
func (r *robot) until(what string, cond func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(2 * patience); !cond(); r.do("look") {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting for %s; the last report is %+v", what, r.Report)
		}
	}
}

// heard returns the chat in the latest answer, a line each.
func (r *robot) heard() (text string) {
	for _, line := range r.Chat {
		text += line.From + ": " + line.Text + "\n"
	}
	return text
}

// hears waits for a line of chat, and returns all that came up to it.
func (r *robot) hears(part string) (all string) {
	r.t.Helper()
	r.until(part, func() bool {
		all += r.heard()
		return strings.Contains(all, part)
	})
	return all
}

// asks gives a slash command, and wants an answer with all the parts.
func (r *robot) asks(command string, parts ...string) string {
	r.t.Helper()
	if r.do("say " + command); !containsAll(r.heard(), parts...) {
		r.t.Fatalf("%s was answered %q; want %q", command, r.heard(), parts)
	}
	return r.heard()
}

func (r *robot) wantAt(room string, x, y int) {
	r.t.Helper()
	if r.Room != room || r.Me.X != x || r.Me.Y != y {
		r.t.Fatalf("%s is in %s on %d,%d; want %s on %d,%d", r.Me.Name, r.Room, r.Me.X, r.Me.Y, room, x, y)
	}
}
