package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/test/termtest"
	"github.com/cango/cango/tui"
)

// Every window starts at this size.
const columns, rows = 80, 24

// Keys, as a terminal sends them.
const enter, ctrlC, arrowRight = "\r", "\x03", "\x1b[C"

// player is a person at a terminal, who has come in by either door.
type player struct {
	*termtest.Terminal
	server *server
	// resize changes the window, and tells the game.
	resize func(w, h int)
	// exit waits for the game to end, and returns nil if it ended well.
	exit func() error
	// cut drops an SSH connection without a word.
	cut func()
}

// door is a way in. It returns a new player, who may not have a screen yet.
type door func(s *server, name string) *player

// eachDoor runs a test once for each way in.
func eachDoor(t *testing.T, test func(t *testing.T, open door)) {
	t.Parallel()
	for name, open := range map[string]door{"ssh": (*server).overSSH, "tcp": (*server).overTCP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open)
		})
	}
}

func (s *server) overSSH(name string) *player { return s.withKey(name, termtest.NewSigner(s.t)) }

// withKey logs in over SSH, as a guest if key is nil.
func (s *server) withKey(name string, key ssh.Signer) *player {
	s.t.Helper()
	return s.seated(termtest.SSH(s.t, s.ssh, name, key, columns, rows))
}

func (s *server) seated(session *termtest.Session) *player {
	return &player{Terminal: session.Terminal, server: s, resize: session.Resize, cut: session.Cut, exit: func() error {
		if status := session.ExitStatus(); status != 0 {
			return fmt.Errorf("exit status %d: %s", status, session.Text())
		}
		return nil
	}}
}

func (s *server) overTCP(name string) *player { return s.through(s.tcp, s.t.TempDir(), name) }

// through runs the native client against addr, with its keys in dataDir.
func (s *server) through(addr, dataDir, name string) *player {
	t := s.t
	t.Helper()
	dial, err := client.Dialer(addr, dataDir)
	check(t, err)
	term, resized := termtest.New(t, columns, rows), make(chan struct{ Width, Height int }, 1)
	ctx, cancel := context.WithCancel(context.Background())
	game := background(func() error {
		return tui.Play(ctx, tui.PlayOptions{Dial: dial, Reconnect: true, User: name, Playtest: host.Playtest, Terminal: &tui.Terminal{
			In: term.Input(), Out: term, Env: []string{"TERM=xterm-256color"}, Width: columns, Height: rows, Resized: resized,
		}})
	})
	p := &player{Terminal: term, server: s, exit: func() error { return game.wait(t, "the game to end") }}
	p.resize = func(w, h int) {
		term.Resize(w, h)
		resized <- struct{ Width, Height int }{w, h}
	}
	t.Cleanup(func() {
		cancel()
		_ = p.exit() // a test that cares how it ended has asked
	})
	return p
}

// play takes what the title screen offers, and waits for the game.
func (p *player) play() *player {
	p.server.t.Helper()
	return p.playUntil("Welcome, ")
}

func (p *player) playUntil(text string) *player {
	p.server.t.Helper()
	p.WaitFor("Who goes there?")
	p.Type(enter)
	p.WaitFor(text)
	return p
}

// waitAt waits until a figure, such as "@" or "K▸", is drawn on a cell of the
// map. The map must fit on the screen, and its last row must be all wall.
func (p *player) waitAt(figure string, x, y int) {
	p.server.t.Helper()
	width, height := p.server.terrain.Width(), p.server.terrain.Height()
	p.Wait(fmt.Sprintf("%s at %d,%d", figure, x, y), func(screen string) bool {
		lines := strings.Split(screen, "\n")
		for last := len(lines) - 1; last >= height-1; last-- {
			if margin, _, found := strings.Cut(strings.ReplaceAll(lines[last], "█", "#"), strings.Repeat("##", width)); found {
				return strings.HasPrefix(ansi.TruncateLeft(lines[last-height+1+y], ansi.StringWidth(margin)+2*x, ""), figure)
			}
		}
		return false
	})
}

// waitGone waits until text is not on the screen.
func (p *player) waitGone(text string) {
	p.server.t.Helper()
	p.Wait(fmt.Sprintf("%q to go", text), func(screen string) bool { return !strings.Contains(screen, text) })
}

// holdUntil presses a key again whenever the screen changes, until it shows text.
func (p *player) holdUntil(key, text string) {
	p.server.t.Helper()
	p.Wait(fmt.Sprintf("%q", text), func(screen string) bool {
		if strings.Contains(screen, text) {
			return true
		}
		p.Type(key)
		return false
	})
}
