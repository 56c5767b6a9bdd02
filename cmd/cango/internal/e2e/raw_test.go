package e2e

import (
	"errors"
	"net"
	"os"
	"testing"
	"time"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// The streams.
const (
	control   = proto.StreamKind_STREAM_KIND_CONTROL
	play      = proto.StreamKind_STREAM_KIND_PLAY
	chat      = proto.StreamKind_STREAM_KIND_CHAT
	mapStream = proto.StreamKind_STREAM_KIND_MAP
)

// raw is a client that sends whatever it is told to, right or wrong.
type raw struct {
	t       *testing.T
	conn    net.Conn
	link    *wire.Link
	streams map[proto.StreamKind]*wire.Stream
	// entered is set by enter.
	entered *proto.S_EnterGame
}

// raw connects and opens the control stream, but says nothing on it.
func (s *server) raw() *raw { return s.rawAt(s.t.TempDir()) }

// rawAt is raw with the key that is kept in a folder.
func (s *server) rawAt(home string) *raw {
	t := s.t
	t.Helper()
	dial, err := client.Dialer(s.tcp, home)
	check(t, err)
	r := &raw{t: t, streams: map[proto.StreamKind]*wire.Stream{}}
	r.conn, err = dial(t.Context())
	check(t, err)
	check(t, r.conn.SetDeadline(time.Now().Add(patience)))
	r.link, err = wire.Client(r.conn)
	check(t, err)
	t.Cleanup(r.link.Close)
	r.stream(control)
	return r
}

// open opens a new stream, even if there is one of its kind.
func (r *raw) open(kind proto.StreamKind) *wire.Stream {
	r.t.Helper()
	stream, err := r.link.Open(kind)
	check(r.t, err)
	return stream
}

// stream returns the stream of a kind, and opens it on first use.
func (r *raw) stream(kind proto.StreamKind) *wire.Stream {
	r.t.Helper()
	if r.streams[kind] == nil {
		r.streams[kind] = r.open(kind)
	}
	return r.streams[kind]
}

func (r *raw) send(kind proto.StreamKind, m pb.Message) {
	r.t.Helper()
	check(r.t, r.stream(kind).Write(m))
}

// ping keeps the server from dropping r as silent, in a long test on a slow machine.
func (r *raw) ping() {
	r.t.Helper()
	check(r.t, r.conn.SetDeadline(time.Now().Add(patience)))
	r.send(control, &proto.C_Control{Message: &proto.C_Control_Ping{Ping: new(proto.C_Ping)}})
}

func hello(version uint32) *proto.C_Control {
	return &proto.C_Control{Message: &proto.C_Control_Hello{Hello: &proto.C_Hello{Version: version}}}
}

func entering(class proto.PlayerType) *proto.C_Control {
	return &proto.C_Control{Message: &proto.C_Control_Enter{Enter: &proto.C_Enter{Name: "raw", Class: class}}}
}

// greet says hello, and waits for the welcome.
func (r *raw) greet() *raw {
	r.t.Helper()
	r.send(control, hello(proto.Version))
	var m proto.S_Control
	if err := r.stream(control).Read(&m); m.GetWelcome() == nil {
		r.t.Fatalf("the answer to a hello is %v, %v", &m, err)
	}
	return r
}

// enter greets the server, and waits until it is in the game.
func (r *raw) enter() *raw {
	r.t.Helper()
	r.greet().send(control, entering(proto.PlayerType_PLAYER_TYPE_KNIGHT))
	var frame proto.S_Frame
	err := r.stream(play).Read(&frame)
	if r.entered = frame.GetEnter(); r.entered == nil {
		r.t.Fatalf("the first frame is %v, %v", &frame, err)
	}
	return r
}

// turn sends a good command, after change has had its way with it.
func (r *raw) turn(seq uint32, change func(*proto.Command)) {
	r.t.Helper()
	cmd := &proto.Command{
		Epoch: r.entered.GetEpoch(), Seq: seq, ClockMs: r.entered.GetClockMs(),
		Intent: &proto.Command_Move{Move: &proto.C_Move{MoveDir: proto.MoveDir_MOVE_DIR_UP, Turn: true}},
	}
	change(cmd)
	r.send(play, &proto.C_Play{Command: cmd})
}

// waitEnd waits for the server to hang up, and returns its goodbye if it sent one.
func (r *raw) waitEnd() (goodbye *proto.S_Goodbye) {
	r.t.Helper()
	for m := new(proto.S_Control); r.stream(control).Read(m) == nil; {
		goodbye = m.GetGoodbye()
	}
	if _, _, err := r.link.Accept(); errors.Is(err, os.ErrDeadlineExceeded) {
		r.t.Fatal("gave up waiting for the server to hang up")
	}
	return goodbye
}
