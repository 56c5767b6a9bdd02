package bench

import (
	"context"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const (
	// A connection's rubbish lasts at most rubbishTime, and the next follows after rubbishPause.
	rubbishTime, rubbishPause = time.Second, 100 * time.Millisecond
	// flood is past each of the server's limits on streams, commands, pings and requests.
	flood = 200
	// maxNoise is past the server's limit on a message, and on a paste.
	maxNoise = 16 << 10
)

// litterer is a client that sends rubbish. Whatever becomes of that is right, so
// long as nobody else suffers, and so it passes over errors.
type litterer struct {
	identity
	random *rand.Rand
}

// rubbish is every kind, from the lowest layer up.
var rubbish = []struct {
	ssh  bool
	send func(*litterer, *socket)
}{
	{false, (*litterer).silence},
	{false, (*litterer).rawNoise},
	{false, (*litterer).brokenTLS},
	{false, secured((*litterer).garbledYamux)},
	{false, secured((*litterer).yamuxPings)},
	{false, linked((*litterer).manyStreams)},
	{false, linked((*litterer).garbledMessages)},
	{false, linked((*litterer).wildCommands)},
	{false, linked((*litterer).wildWatching)},
	{false, linked((*litterer).wildEdits)},
	{true, (*litterer).silence},
	{true, (*litterer).rawNoise},
	{true, (*litterer).brokenSSH},
	{true, loggedIn((*litterer).oddRequests)},
	{true, loggedIn((*litterer).wildTerminal)},
}

// litter sends one connection's worth of the given kind of rubbish.
func (l *litterer) litter(ctx context.Context, server *child, kind int) error {
	addr := server.tcp
	if rubbish[kind].ssh {
		addr = server.ssh
	}
	s, err := dial(ctx, addr)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, rubbishTime)
	defer cancel()
	context.AfterFunc(ctx, func() { s.Close() })
	rubbish[kind].send(l, s)
	return nil
}

func secured(send func(*litterer, net.Conn)) func(*litterer, *socket) {
	return func(l *litterer, s *socket) {
		if conn, err := l.secure(context.Background(), s); err == nil {
			send(l, conn)
		}
	}
}

func linked(send func(*litterer, *wire.Link)) func(*litterer, *socket) {
	return secured(func(l *litterer, conn net.Conn) {
		if link, err := wire.Client(conn); err == nil {
			defer link.Close()
			send(l, link)
			_, _, _ = link.Accept() // returns when either end hangs up
		}
	})
}

func loggedIn(send func(*litterer, *ssh.Client)) func(*litterer, *socket) {
	return func(l *litterer, s *socket) {
		if conn, err := l.login(s); err == nil {
			send(l, conn)
		}
	}
}

// noise returns from 1 to limit random bytes.
func (l *litterer) noise(limit int) []byte {
	p := make([]byte, 1+l.random.IntN(limit))
	for i := range p {
		p[i] = byte(l.random.Uint32())
	}
	return p
}

// wild returns a number that is as likely to be tiny as huge.
func (l *litterer) wild() uint64 { return l.random.Uint64() >> l.random.IntN(65) }

// spill writes p, and waits for either end to hang up.
func spill(conn net.Conn, p []byte) {
	_, _ = conn.Write(p)
	_, _ = io.Copy(io.Discard, conn)
}

func (*litterer) silence(s *socket)    { spill(s, nil) }
func (l *litterer) rawNoise(s *socket) { spill(s, l.noise(maxNoise)) }

func (l *litterer) brokenTLS(s *socket) {
	const handshakeRecord = "\x16\x03\x01"
	body := l.noise(maxNoise)
	spill(s, append(binary.BigEndian.AppendUint16([]byte(handshakeRecord), uint16(len(body))), body...))
}

func (l *litterer) brokenSSH(s *socket) {
	spill(s, append([]byte("SSH-2.0-rubbish\r\n"), l.noise(maxNoise)...))
}

func yamuxHeader(p []byte, kind byte, flags uint16, stream, length uint32) []byte {
	p = binary.BigEndian.AppendUint16(append(p, 0, kind), flags)
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(p, stream), length)
}

func (l *litterer) garbledYamux(conn net.Conn) {
	var p []byte
	for range flood {
		p = yamuxHeader(p, byte(l.random.IntN(5)), uint16(l.random.IntN(16)), l.random.Uint32N(8), uint32(l.wild()))
	}
	spill(conn, p)
}

func (*litterer) yamuxPings(conn net.Conn) {
	const ping, syn = 2, 1
	var p []byte
	for n := range uint32(flood) {
		p = yamuxHeader(p, ping, syn, 0, n)
	}
	spill(conn, p)
}

func (l *litterer) manyStreams(link *wire.Link) {
	for range flood {
		if _, err := link.Open(proto.StreamKind(l.random.IntN(len(proto.StreamKind_name) + 1))); err != nil {
			return
		}
	}
}

func (l *litterer) garbledMessages(link *wire.Link) {
	s, err := greet(link, l.features()...)
	if err != nil {
		return
	}
	message := protowire.AppendBytes(nil, l.noise(limits.MessageBytes))
	if l.random.IntN(2) == 0 {
		message = protowire.AppendVarint(nil, l.wild()) // a length with nothing behind it
	}
	_ = s[1+l.random.IntN(len(s)-1)].WriteEncoded(message)
}

// wildCommands enters the game, and sends messages that are well formed and make no sense.
func (l *litterer) wildCommands(link *wire.Link) {
	var first proto.S_Frame
	s, err := greet(link, l.features()...)
	if err != nil || askToEnter(s, l.name) != nil || s[play].Read(&first) != nil {
		return
	}
	for seq := range uint32(flood) {
		command := l.wildCommand(first.GetEnter(), seq+1)
		view := &proto.Viewport{X: uint32(l.wild()), Y: uint32(l.wild())}
		_ = s[chat].Write(&proto.C_Chat{Text: l.wildLine()})
		_ = s[play].Write(&proto.C_Play{
			Command: command, View: view, FramesRead: uint32(l.wild()), RoundTripMs: uint32(l.wild()), Sync: seq, Overview: true,
			Choose:     &proto.C_Choose{OfferId: uint32(l.wild()), Option: uint32(l.wild())},
			Follow:     &proto.C_Follow{Line: l.wildWord()},
			PatienceMs: new(uint32(l.wild())),
		})
	}
}

// wildCommand is most often right enough to reach the rules.
func (l *litterer) wildCommand(entered *proto.S_EnterGame, seq uint32) *proto.Command {
	c := &proto.Command{Epoch: entered.GetEpoch(), Seq: seq, ClockMs: entered.GetClockMs() + uint64(seq), SeenMs: l.wild()}
	dir := proto.MoveDir(anyDir(l.random))
	switch l.random.IntN(20) {
	case 0:
		c.Epoch, c.Seq = uint32(l.wild()), uint32(l.wild())
	case 1:
		c.ClockMs = l.wild()
	case 2:
		dir = proto.MoveDir(l.wild())
	}
	switch l.random.IntN(3) {
	case 0:
		c.Intent = &proto.Command_Move{Move: &proto.C_Move{MoveDir: dir, Swap: l.random.IntN(2) == 0}}
	case 1:
		c.Intent = &proto.Command_Skill{Skill: &proto.C_Skill{Skill: proto.SkillType(1 + l.random.IntN(len(proto.SkillType_name)-1)), MoveDir: dir, TargetId: l.wild()}}
	case 2:
		c.Intent = &proto.Command_Item{Item: &proto.C_Item{Action: proto.ItemAction(1 + l.random.IntN(3)), ItemId: "\x1b[2J"}}
	}
	return c
}

// oddRequests opens too many channels, and asks for things that do not exist or in ways that cannot be read.
func (l *litterer) oddRequests(conn *ssh.Client) {
	kinds := []string{"pty-req", "env", "window-change", "shell", "signal", "rubbish"}
	for range flood {
		noise := l.noise(64)
		if _, _, err := conn.SendRequest("rubbish", false, noise); err != nil {
			return
		}
		_, _ = unlessCut(conn, func() (ssh.Channel, error) {
			channel, _, err := conn.OpenChannel("rubbish", noise)
			return channel, err
		})
		if session, err := unlessCut(conn, conn.NewSession); err == nil {
			for range kinds {
				_, _ = session.SendRequest(kinds[l.random.IntN(len(kinds))], false, l.noise(64))
			}
		}
	}
}

// wildTerminal plays on a terminal of absurd sizes, types noise, and never reads the screen.
func (l *litterer) wildTerminal(conn *ssh.Client) {
	session, err := unlessCut(conn, conn.NewSession)
	if err != nil {
		return
	}
	side := func() int { return int(uint16(l.wild())) }
	keys, err := session.StdinPipe()
	if _, outErr := session.StdoutPipe(); err != nil || outErr != nil || session.RequestPty(termName, side(), side(), nil) != nil || session.Shell() != nil {
		return
	}
	const unendedPaste = "\x1b[200~"
	for _, start := range []string{"\r", "\x1b[", unendedPaste} {
		// Without Ctrl+C, which would end the game at once.
		_, _ = io.WriteString(keys, start+strings.ReplaceAll(string(l.noise(maxNoise)), "\x03", ""))
		_ = session.WindowChange(side(), side())
	}
	_ = conn.Wait()
}
