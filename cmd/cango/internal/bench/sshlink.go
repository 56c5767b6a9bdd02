package bench

import (
	"bufio"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
	"golang.org/x/crypto/ssh"
)

// Clients names the ways to connect: Go's own client, and then the ssh program with each of sshOptions.
var Clients = []string{"go", "ssh", "ssh-unpadded"}

// OpenSSH 9.5 and later pad and time keys unless they are told not to.
var sshOptions = map[string][]string{"ssh": {}, "ssh-unpadded": {"-o", "ObscureKeystrokeTiming=no"}}

// sshLink is a player's end of a town's connection, by any client.
type sshLink struct {
	keys lockedWriter
	// screen is nil for a player who does not look.
	screen *terminal
	// ended is closed when the server has ended the session.
	ended  chan struct{}
	hangUp func()
}

func (l *sshLink) press(keys string) { _, _ = l.keys.Write([]byte(keys)) } // a failure shows as the end

func (l *sshLink) close() {
	l.hangUp()
	<-l.ended
	if l.screen != nil {
		l.screen.close()
	}
}

func (t *town) connect(who townsman) (*sshLink, error) {
	link, open := &sshLink{ended: make(chan struct{})}, t.openByGo
	if _, isProgram := sshOptions[t.Client]; isProgram {
		open = t.openByProgram
	}
	shown, err := open(who, link)
	if err != nil {
		return nil, err
	}
	// Keys wait for the first paint, or the ssh program's terminal would not be raw yet.
	screen := bufio.NewReader(shown)
	said, err := screen.ReadString(ansi.ESC)
	if err != nil {
		link.hangUp()
		return nil, fmt.Errorf("there was no first screen, but %.200q", said)
	}
	shown = io.MultiReader(strings.NewReader(said), screen)
	out := io.Discard
	if who.habit == timing {
		link.screen = newTerminal(t.Cols, t.Rows, &link.keys)
		out = link.screen
	}
	go func() {
		defer close(link.ended)
		_, _ = io.Copy(out, shown) // however it ends, it has ended
	}()
	return link, nil
}

func (t *town) openByGo(who townsman, link *sshLink) (shown io.Reader, err error) {
	s, err := dial(t.server.ctx, t.server.ssh)
	if err != nil {
		return nil, err
	}
	link.hangUp = func() { s.Close() }
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	conn, err := who.login(s)
	if err != nil {
		return nil, err
	}
	session, err := unlessCut(conn, conn.NewSession)
	if err != nil {
		return nil, err
	}
	keys, keysErr := session.StdinPipe()
	shown, shownErr := session.StdoutPipe()
	link.keys.Writer = keys
	return shown, errors.Join(keysErr, shownErr, session.RequestPty(termName, t.Rows, t.Cols, nil), session.Shell())
}

// openByProgram runs ssh on a terminal of its own, with none of this user's settings, keys or agent.
func (t *town) openByProgram(who townsman, link *sshLink) (shown io.Reader, err error) {
	host, port, addrErr := net.SplitHostPort(t.server.ssh)
	block, err := ssh.MarshalPrivateKey(who.key, "")
	if err = errors.Join(addrErr, err); err != nil {
		return nil, err
	}
	keyFile := filepath.Join(t.server.dir, who.name+".key")
	if err := os.WriteFile(keyFile, pem.EncodeToMemory(block), 0o600); err != nil {
		return nil, err
	}
	cmd := exec.Command("ssh", slices.Concat(sshOptions[t.Client], []string{
		"-F", os.DevNull, "-i", keyFile, "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "LogLevel=error",
		"-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=" + os.DevNull, "-p", port, "-l", who.name, host,
	})...)
	cmd.Env = []string{"TERM=" + termName}
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(t.Cols), Rows: uint16(t.Rows)})
	if err != nil {
		return nil, fmt.Errorf("cannot run ssh: %w", err)
	}
	link.keys.Writer = tty
	link.hangUp = func() {
		_ = cmd.Process.Kill() // it fails only if ssh has ended already
		_ = cmd.Wait()         // which says that it was killed
		tty.Close()
	}
	return tty, nil
}
