package sshdoor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// maxEnv is room for every locale variable, and the few about the terminal.
	maxEnv = 32
	// maxVariable is the longest NAME=value. Real ones are a tenth of it.
	maxVariable = 256
	// maxUser is the longest user name that Unix allows.
	maxUser = 32
)

var (
	errNoTerminal = errors.New("cango needs a terminal: connect with ssh -t")
	errCrashed    = errors.New("the game crashed, and the host's log says why: please connect again")
)

// A session is one channel: the requests that describe a terminal, and then one
// game on it.
type session struct {
	conn    *connection
	channel ssh.Channel
	out     *output
	resized chan Size

	hasTerminal, started bool
	term                 string
	env                  []string
	size                 Size
}

func newSession(c *connection, channel ssh.Channel) *session {
	return &session{conn: c, channel: channel, out: newOutput(c, channel), resized: make(chan Size, 1)}
}

// serve answers requests until the channel closes, which may be long before the
// connection does.
func (s *session) serve(ctx context.Context, requests <-chan *ssh.Request) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for request := range requests {
		switch {
		case request.Type == "window-change":
			_ = request.Reply(s.resize(request.Payload), nil)
		case s.started:
			s.conn.refuse(request)
		case request.Type == "pty-req":
			_ = request.Reply(s.conn.allowRequest() && s.setTerminal(request.Payload), nil)
		case request.Type == "env":
			_ = request.Reply(s.conn.allowRequest() && s.setVariable(request.Payload), nil)
		case request.Type == "shell", request.Type == "exec" && watched(request.Payload) != nil:
			_ = request.Reply(true, nil)
			s.started = true
			visitor := s.visitor()
			if request.Type == "exec" {
				visitor.Watch = watched(request.Payload)
			}
			s.conn.spawn(func() { s.host(ctx, visitor) })
		default:
			s.conn.refuse(request)
		}
	}
}

// watched returns the name in the command "watch [NAME]", or nil for any other command.
func watched(payload []byte) *string {
	var exec struct{ Command string }
	if ssh.Unmarshal(payload, &exec) != nil || len(exec.Command) > maxVariable {
		return nil
	}
	words := strings.Fields(exec.Command)
	if len(words) == 0 || len(words) > 2 || words[0] != "watch" {
		return nil
	}
	return new(plain(strings.Join(words[1:], ""), maxVariable))
}

func (s *session) setTerminal(payload []byte) bool {
	var pty struct {
		Term                            string
		Columns, Rows, XPixels, YPixels uint32
		Modes                           string
	}
	if ssh.Unmarshal(payload, &pty) != nil {
		return false
	}
	s.hasTerminal, s.term, s.size = true, plain(pty.Term, maxVariable), sizeOf(pty.Columns, pty.Rows)
	return true
}

func (s *session) setVariable(payload []byte) bool {
	var v struct{ Name, Value string }
	if ssh.Unmarshal(payload, &v) != nil || len(s.env) == maxEnv {
		return false
	}
	entry := v.Name + "=" + v.Value
	if v.Name == "TERM" || strings.Contains(v.Name, "=") || plain(entry, maxVariable) != entry {
		return false
	}
	s.env = append(s.env, entry)
	return true
}

func (s *session) resize(payload []byte) bool {
	var window struct{ Columns, Rows, XPixels, YPixels uint32 }
	if ssh.Unmarshal(payload, &window) != nil {
		return false
	}
	s.size = sizeOf(window.Columns, window.Rows)
	if s.started {
		select {
		case <-s.resized: // out of date
		default:
		}
		s.resized <- s.size
	}
	return true
}

// sizeOf keeps a size within what a real terminal can report.
func sizeOf(columns, rows uint32) Size {
	return Size{int(min(columns, math.MaxUint16)), int(min(rows, math.MaxUint16))}
}

func (s *session) visitor() Visitor {
	c := s.conn
	return Visitor{
		User:      plain(c.ssh.User(), maxUser),
		Key:       c.ssh.Permissions.Extensions[provedKey],
		Addr:      c.socket.RemoteAddr(),
		In:        struct{ io.Reader }{s.channel},
		Out:       s.out,
		Env:       append(s.env, "TERM="+s.term),
		Width:     s.size.Width,
		Height:    s.size.Height,
		Resized:   s.resized,
		RoundTrip: func() time.Duration { return time.Duration(c.roundTrip.Load()) },
	}
}

// host plays the game, says goodbye and closes the channel. The visitor may have
// gone by then, so failures to tell them are of no account.
func (s *session) host(ctx context.Context, v Visitor) {
	s.conn.countGames(1)
	defer s.conn.countGames(-1)

	var exit struct{ Status uint32 }
	farewell, err := s.play(ctx, v)
	if err != nil {
		farewell, exit.Status = wrap(err.Error(), v.Width), 1
	}
	newline := "\n"
	if s.hasTerminal {
		newline = "\r\n" // for it is still in raw mode
	}
	s.out.finish(plainLines(farewell, newline))
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(exit))
	_ = s.channel.CloseWrite()
	_ = s.channel.Close()
}

func (s *session) play(ctx context.Context, v Visitor) (farewell string, err error) {
	if !s.hasTerminal {
		return "", errNoTerminal
	}
	defer func() {
		if v := recover(); v != nil {
			s.conn.logPanic(fmt.Sprint(v))
			err = errCrashed
		}
	}()
	return s.conn.door.config.Play(ctx, v)
}
