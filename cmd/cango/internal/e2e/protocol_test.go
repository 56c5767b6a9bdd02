package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/proto"
)

// mistake is something that a client must not send, and the reason that is given for hanging up.
type mistake struct {
	name, reason string
	commit       func(*raw)
}

var orderMistakes = []mistake{
	{"enter before hello", "was not a hello", func(r *raw) { r.send(control, entering(0)) }},
	{"hello twice", "unexpected control message", func(r *raw) { r.greet().send(control, hello(proto.Version)) }},
	{"empty control", "unexpected control message", func(r *raw) { r.greet().send(control, &proto.C_Control{}) }},
	{"enter twice", "entered twice", func(r *raw) { r.enter().send(control, entering(0)) }},
	{"unknown class", "unknown class", func(r *raw) { r.greet().send(control, entering(9)) }},
	{"class that wraps round", "unknown class", func(r *raw) { r.greet().send(control, entering(257)) }},
	{"early play", "play message came before entering", func(r *raw) { r.greet().send(play, &proto.C_Play{Sync: 1}) }},
	{"early chat", "chat came before entering", func(r *raw) { r.greet().send(chat, &proto.C_Chat{Text: "hi"}) }},
	{"early map", "never named", func(r *raw) { r.greet().send(mapStream, &proto.C_GetMap{Hash: make([]byte, 32)}) }},
	{"short map hash", "never named", func(r *raw) { r.enter().send(mapStream, &proto.C_GetMap{Hash: []byte{1}}) }},
	{"second control stream", "unexpected stream", func(r *raw) { r.enter().open(control) }},
	{"second play stream", "unexpected stream", func(r *raw) { r.enter().open(play) }},
	{"unknown stream", "unexpected stream", func(r *raw) { r.enter().open(99) }},
}

// spoilt enters, and sends a first command that change has spoilt.
func spoilt(change func(*proto.Command)) func(*raw) {
	return func(r *raw) { r.enter().turn(1, change) }
}

func later(ms uint64) func(*proto.Command) { return func(c *proto.Command) { c.ClockMs += ms } }

var commandMistakes = []mistake{
	{"skipped number", "command 2 came after command 0", spoilt(func(c *proto.Command) { c.Seq = 2 })},
	{"future epoch", "epoch that has not begun", spoilt(func(c *proto.Command) { c.Epoch++ })},
	{"clock far ahead", "clock ran far ahead", spoilt(later(3_600_000))},
	{"clock out of range", "time is out of range", spoilt(later(1 << 63))},
	{"no intent", "no known intent", spoilt(func(c *proto.Command) { c.Intent = nil })},
	{"no direction", "no direction", spoilt(func(c *proto.Command) { c.GetMove().MoveDir = 0 })},
	{"unknown direction", "no direction", spoilt(func(c *proto.Command) { c.GetMove().MoveDir = 257 })},
	{"repeated number", "command 1 came after command 1", func(r *raw) {
		r.enter().turn(1, later(0))
		r.turn(1, later(200))
	}},
	{"clock backwards", "clock ran backwards", func(r *raw) {
		r.enter().turn(1, later(200))
		r.turn(2, later(100))
	}},
	{"too many waiting", "more than 32 commands", func(r *raw) {
		r.enter()
		for seq := range uint32(33) {
			r.turn(seq+1, later(9000))
		}
	}},
}

// framingMistakes returns a garbled and an oversized message for each stream.
func framingMistakes() (all []mistake) {
	for kind, message := range map[proto.StreamKind]string{control: "C_Control", play: "C_Play", chat: "C_Chat", mapStream: "C_GetMap"} {
		all = append(all,
			mistake{"garbled " + message, "garbled " + message, func(r *raw) {
				check(r.t, r.enter().stream(kind).WriteEncoded([]byte{3, 0xff, 0xff, 0xff}))
			}},
			mistake{"oversized " + message, "over the limit of 2048 bytes", func(r *raw) {
				r.enter().send(kind, &proto.C_Chat{Text: strings.Repeat("x", limits.MessageBytes)})
			}})
	}
	return all
}

// endsAlone commits a mistake beside a bystander, who must be able to play on,
// and returns the goodbye that it earned.
func endsAlone(t *testing.T, m mistake) *proto.S_Goodbye {
	t.Helper()
	s := serve(t, yard)
	bystander := s.robot("bob")
	bystander.do("move right", "move right")
	r := s.raw()
	m.commit(r)
	goodbye := r.waitEnd()
	s.log.waitFor("connection ended", "addr="+r.conn.LocalAddr().String()+" ", m.reason)
	if bystander.do("move right", "say still here"); bystander.Me.X != 4 || bystander.Corrections != 0 {
		t.Errorf("the bystander was disturbed: %+v", bystander.Report)
	}
	return goodbye
}

func TestABadMessageEndsOnlyItsConnection(t *testing.T) {
	t.Parallel()
	for _, m := range slices.Concat(framingMistakes(), orderMistakes, commandMistakes) {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			if goodbye := endsAlone(t, m); !strings.Contains(goodbye.GetReason(), m.reason) || goodbye.GetRetry() {
				t.Errorf("the goodbye is %v; want a final one with %q", goodbye, m.reason)
			}
		})
	}
}

func TestABadYamuxFrameEndsOnlyItsConnection(t *testing.T) {
	t.Parallel()
	beneath := func(frames []byte) func(*raw) {
		return func(r *raw) {
			_, err := r.enter().conn.Write(frames)
			check(r.t, err)
		}
	}
	ping := []byte{0, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0}
	for _, m := range []mistake{
		{"garbled", "garbled yamux frame", beneath([]byte("not a yamux frame"))},
		{"pings", "too many yamux pings", beneath(bytes.Repeat(ping, 300))},
	} {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			endsAlone(t, m)
		})
	}
}

func TestAnotherProtocolVersionIsToldWhatToDo(t *testing.T) {
	t.Parallel()
	goodbye := endsAlone(t, mistake{reason: "wrong protocol version", commit: func(r *raw) { r.send(control, hello(proto.Version+1)) }})
	versions := fmt.Sprintf("version %d and your client %d", proto.Version, proto.Version+1)
	if !containsAll(goodbye.GetReason(), versions, "Update the older") || goodbye.GetRetry() {
		t.Errorf("the goodbye is %v", goodbye)
	}
}

func TestAConnectionWithoutTLSIsLogged(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	conn, err := net.Dial("tcp", s.tcp)
	check(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, "GET / HTTP/1.0\r\n\r\n")
	check(t, err)
	s.log.waitFor("handshake failed", conn.LocalAddr().String())
	s.robot("bob").do("move right")
}

func TestTheNativeClientAtTheSSHDoorIsRedirected(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	wantError(t, s.through(s.ssh, t.TempDir(), "ann").exit(), "is an SSH door; try: ssh -p ")
}
