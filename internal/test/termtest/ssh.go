package termtest

import (
	"crypto/ed25519"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

// Cut is the exit status of a session that ended without one.
const Cut = -1

// A Session is a [Terminal] that is logged in to an SSH server.
type Session struct {
	*Terminal
	client  *ssh.Client
	session *ssh.Session
	ended   chan struct{}
	status  int
}

// NewSigner returns a new identity for [SSH].
func NewSigner(t testing.TB) ssh.Signer {
	t.Helper()
	_, key, err := ed25519.GenerateKey(nil)
	check(t, "make a key", err)
	signer, err := ssh.NewSignerFromKey(key)
	check(t, "make a key", err)
	return signer
}

// Dial logs in to the server at addr, as a guest if signer is nil, until the
// test ends. It trusts any host key, so addr must be on this machine.
func Dial(t testing.TB, addr, user string, signer ssh.Signer) *ssh.Client {
	t.Helper()
	if tcp, err := net.ResolveTCPAddr("tcp", addr); err != nil || !tcp.IP.IsLoopback() {
		t.Fatalf("%s is not a loopback address", addr)
	}
	auth := []ssh.AuthMethod{ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, errors.New("the server asked a guest a question")
		}
		return nil, nil
	})}
	if signer != nil {
		auth = append([]ssh.AuthMethod{ssh.PublicKeys(signer)}, auth...)
	}
	client, err := ssh.Dial("tcp", addr, &ssh.ClientConfig{
		User:            user,
		Auth:            auth,
		HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		Timeout:         patience,
	})
	check(t, "log in", err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// SSH logs in as [Dial] does, and starts a shell on a new terminal of w columns
// and h rows. Env is a list of NAME=value; TERM is xterm-256color unless it says
// otherwise. A size that no screen could have is only claimed, on one of 80x24.
func SSH(t testing.TB, addr, user string, signer ssh.Signer, w, h int, env ...string) *Session {
	t.Helper()
	return Run(t, Dial(t, addr, user, signer), "", w, h, env...)
}

// Run is SSH on a connection, with a command in place of the shell unless that is "".
func Run(t testing.TB, client *ssh.Client, command string, w, h int, env ...string) *Session {
	t.Helper()
	session, err := client.NewSession()
	check(t, "open a session", err)
	screenW, screenH := Believable(w, h)
	s := &Session{Terminal: New(t, screenW, screenH), client: client, session: session, ended: make(chan struct{})}
	session.Stdin, session.Stdout, session.Stderr = s.Input(), s.Terminal, s.Terminal

	term := "xterm-256color"
	for _, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); name == "TERM" {
			term = value
		} else {
			check(t, "set "+name, session.Setenv(name, value))
		}
	}
	check(t, "get a terminal", session.RequestPty(term, h, w, nil))
	if command == "" {
		check(t, "start a shell", session.Shell())
	} else {
		check(t, "run "+command, session.Start(command))
	}
	go func() {
		defer close(s.ended)
		s.status = exitStatus(session.Wait())
		s.Cut() // as ssh does when its last session ends
	}()
	return s
}

// Resize changes the size of the screen and tells the server.
func (s *Session) Resize(w, h int) {
	s.t.Helper()
	s.Terminal.Resize(Believable(w, h))
	check(s.t, "resize the window", s.session.WindowChange(h, w))
}

// Cut drops the connection without a word.
func (s *Session) Cut() { _ = s.client.Close() }

// ExitStatus waits until the session has ended and all its output is on the
// screen, and returns its exit status, or the constant Cut.
func (s *Session) ExitStatus() int {
	s.t.Helper()
	select {
	case <-s.ended:
	case <-time.After(patience):
		s.t.Fatalf("gave up waiting for the session to end; the screen is:\n%s", s.Text())
	}
	return s.status
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
		return exit.ExitStatus()
	}
	if err != nil {
		return Cut
	}
	return 0
}

// Believable returns the size of the screen behind a claim: 80x24 if none could have it.
func Believable(w, h int) (int, int) {
	const maxSide = 1000 // the emulator takes some 200 bytes a cell
	if min(w, h) < 1 || max(w, h) > maxSide {
		return 80, 24
	}
	return w, h
}

func check(t testing.TB, what string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("cannot %s: %v", what, err)
	}
}
