package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"
)

const termName = "xterm-256color"

// terminal is an emulator that any goroutine may use.
type terminal struct {
	mu       sync.Mutex
	emulator *vt.Emulator
	bytes    int64
	// painted, if set, is called under mu after each write, with the time that it came.
	painted func(at time.Time)
}

// newTerminal returns a terminal that sends its answers to queries to input. The caller must close it.
func newTerminal(cols, rows int, input io.Writer) *terminal {
	t := &terminal{emulator: vt.NewEmulator(cols, rows)}
	go func() {
		// The emulator blocks on a query until the answer is read, even if input is gone.
		_, _ = io.Copy(input, t.emulator)
		_, _ = io.Copy(io.Discard, t.emulator)
	}()
	return t
}

func (t *terminal) Write(p []byte) (int, error) {
	at := time.Now()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bytes += int64(len(p))
	n, err := t.emulator.Write(p)
	if t.painted != nil {
		t.painted(at)
	}
	return n, err
}

func (t *terminal) onPaint(painted func(at time.Time)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.painted = painted
}

// written returns how many bytes the terminal has been sent.
func (t *terminal) written() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.bytes
}

// text returns the screen, a line for each row.
func (t *terminal) text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String()
}

func (t *terminal) close() {
	if answers, ok := t.emulator.InputPipe().(io.Closer); ok {
		answers.Close() // closing the emulator itself would race with its reader
	}
}

// login opens an SSH connection to the child, whose key is new and so cannot be known.
func (id identity) login(s *socket) (*ssh.Client, error) {
	signer, err := ssh.NewSignerFromKey(id.key)
	if err != nil {
		return nil, err
	}
	conn, channels, requests, err := ssh.NewClientConn(s, s.RemoteAddr().String(), &ssh.ClientConfig{
		User: id.name, Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)},
		HostKeyCallback: func(string, net.Addr, ssh.PublicKey) error { return nil },
	})
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

// unlessCut runs a call that opens a channel, and gives up if the connection ends.
// The library waits for ever for a channel that is opened just as it does.
func unlessCut[Channel any](conn *ssh.Client, open func() (Channel, error)) (Channel, error) {
	type result struct {
		channel Channel
		err     error
	}
	first := make(chan result, 2)
	go func() {
		channel, err := open()
		first <- result{channel, err}
	}()
	go func() { first <- result{err: cmp.Or(conn.Wait(), io.EOF)} }()
	r := <-first
	return r.channel, r.err
}

// sshPlayer is a terminal that is in the game over SSH.
type sshPlayer struct {
	*terminal
	socket *socket
	keys   lockedWriter
	// ended is closed when the session is over, and all its output is on the screen.
	ended chan struct{}
}

// lockedWriter lets keys and the terminal's answers share an SSH channel.
type lockedWriter struct {
	sync.Mutex
	io.Writer
}

func (w *lockedWriter) Write(p []byte) (int, error) {
	w.Lock()
	defer w.Unlock()
	return w.Writer.Write(p)
}

// enterBySSH logs in, presses Enter, and waits until the character is on the screen.
func (c *child) enterBySSH(ctx context.Context, who identity, cols, rows int) (*sshPlayer, error) {
	s, err := dial(ctx, c.ssh)
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(patience, func() { s.Close() }).Stop()
	p := &sshPlayer{socket: s, ended: make(chan struct{})}
	if err := p.start(who, cols, rows); err != nil {
		s.Close()
		return nil, err
	}
	p.press("\r")
	err = await(ctx, "the game's screen", func() bool {
		screen := p.text()
		return p.over() || strings.Contains(screen, "@") || len(screenHoldings(screen)) == len(onPanel) // a box may hide the character
	})
	if err == nil && p.over() {
		err = p.lastWords()
	}
	if err != nil {
		p.cut()
		return nil, err
	}
	return p, nil
}

func (p *sshPlayer) start(who identity, cols, rows int) error {
	conn, err := who.login(p.socket)
	if err != nil {
		return err
	}
	session, err := unlessCut(conn, conn.NewSession)
	if err != nil {
		return err
	}
	if p.keys.Writer, err = session.StdinPipe(); err != nil {
		return err
	}
	p.terminal = newTerminal(cols, rows, &p.keys)
	session.Stdout, session.Stderr = p.terminal, p.terminal
	if err := errors.Join(session.RequestPty(termName, rows, cols, nil), session.Shell()); err != nil {
		p.close()
		return err
	}
	go func() {
		defer close(p.ended)
		defer p.close()
		_ = session.Wait() // the screen says why it ended
	}()
	return nil
}

// press types keys. If that fails, the session is about to be over.
func (p *sshPlayer) press(keys string) { _, _ = p.keys.Write([]byte(keys)) }

func (p *sshPlayer) over() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// lastWords returns what a session that is over left on the screen.
func (p *sshPlayer) lastWords() error {
	return fmt.Errorf("the SSH session ended: %.200s", strings.Join(strings.Fields(p.text()), " "))
}

// cut drops the connection without a word.
func (p *sshPlayer) cut() {
	p.socket.Close()
	<-p.ended
}
