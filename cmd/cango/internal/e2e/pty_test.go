//go:build unix

package e2e

import (
	"fmt"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	xterm "github.com/charmbracelet/x/term"
	"github.com/creack/pty"

	"github.com/cango/cango/internal/test/termtest"
)

// window is a terminal as a player has set it up. Its size may be a false claim.
type window struct {
	w, h  int
	env   []string
	ascii bool
}

func usual(env ...string) window {
	return window{w: columns, h: rows, env: append([]string{"TERM=xterm-256color"}, env...)}
}

// realClient is a real way to play. It returns a new player, who may not have a screen yet.
type realClient func(s *server, name string, w window) *player

// eachClient runs a test over SSH, and in the real binary on a terminal of its own.
func eachClient(t *testing.T, test func(t *testing.T, open realClient)) {
	t.Parallel()
	for name, open := range map[string]realClient{"ssh": (*server).sshIn, "native": (*server).nativeIn} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open)
		})
	}
}

func (s *server) sshIn(name string, w window) *player {
	s.t.Helper()
	if w.ascii {
		w.env = append(w.env, "CANGO_ASCII=1")
	}
	return s.seated(termtest.SSH(s.t, s.ssh, name, termtest.NewSigner(s.t), w.w, w.h, w.env...))
}

func (s *server) nativeIn(name string, w window) *player {
	s.t.Helper()
	return s.onTerminal(w, "play", s.tcp, "--name", name, "--data", s.t.TempDir()).player
}

// local is the real binary on a pseudo-terminal.
type local struct {
	*player
	cmd   *exec.Cmd
	ended *task
}

// prompt is what the shell would print once cango has ended.
const prompt = "shell>"

// onTerminal runs cango. Its exit also checks that the line discipline is as it began.
func (s *server) onTerminal(w window, args ...string) *local {
	s.t.Helper()
	if w.ascii {
		args = append(args, "--ascii")
	}
	return s.inWindow(w, cango(s.t, args...))
}

func (s *server) inWindow(w window, cmd *exec.Cmd) *local {
	t := s.t
	t.Helper()
	master, tty, err := pty.Open()
	check(t, err)
	setSize := func(w, h int) { check(t, pty.Setsize(tty, &pty.Winsize{Cols: uint16(w), Rows: uint16(h)})) }
	setSize(w.w, w.h)
	before, err := xterm.GetState(tty.Fd())
	check(t, err)

	screenW, screenH := termtest.Believable(w.w, w.h)
	l := &local{player: &player{Terminal: termtest.New(t, screenW, screenH), server: s}, cmd: cmd}
	go func() { _, _ = io.Copy(l.Terminal, master) }()
	go func() { _, _ = io.Copy(master, l.Input()) }()
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(cmd.Env, w.env...), tty, tty, tty
	check(t, cmd.Start())
	l.ended = background(cmd.Wait)
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended
		<-l.ended.done
		tty.Close()
		master.Close()
	})

	l.resize = func(w, h int) {
		l.Resize(termtest.Believable(w, h))
		setSize(w, h)
		l.signal(syscall.SIGWINCH)
	}
	l.exit = func() error {
		t.Helper()
		status := l.ended.wait(t, "cango to exit")
		if after, err := xterm.GetState(tty.Fd()); err != nil || *after != *before {
			t.Errorf("the terminal was left in raw mode: %v", err)
		}
		fmt.Fprint(tty, prompt)
		if l.WaitFor(prompt); status != nil {
			return fmt.Errorf("%w: %s", status, l.Text())
		}
		return nil
	}
	return l
}

func (l *local) signal(sig syscall.Signal) { check(l.server.t, l.cmd.Process.Signal(sig)) }

// wantClean wants a restored terminal, with no trace of the game, and words that have all the parts.
func (p *player) wantClean(parts ...string) {
	p.server.t.Helper()
	shown := strings.TrimSuffix(strings.TrimSpace(p.Text()), prompt)
	if !p.Restored() || !containsAll(strings.ReplaceAll(shown, "\n", ""), parts...) || strings.ContainsAny(shown, "█│^") {
		p.server.t.Errorf("want only %q; restored: %t; the screen is:\n%s", parts, p.Restored(), p.Text())
	}
}
