package wire

import (
	"bytes"
	"errors"
	"io"
	"net"
	"testing"
	"testing/synctest"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/proto"
)

// linked returns both ends of one stream, and the link of the second.
func linked(t *testing.T, near, far net.Conn) (opened, accepted *Stream, server *Link) {
	t.Helper()
	client, err := Client(near)
	check(t, err)
	server, err = Server(far, limits.MessageBytes)
	check(t, err)
	t.Cleanup(client.Close)
	opened, err = client.Open(proto.StreamKind_STREAM_KIND_CHAT)
	check(t, err)
	accepted, kind, err := server.Accept()
	if check(t, err); kind != proto.StreamKind_STREAM_KIND_CHAT {
		t.Fatalf("the stream is of kind %v", kind)
	}
	return opened, accepted, server
}

func TestAPipeBehavesAsYamuxDoes(t *testing.T) {
	t.Parallel()
	for name, pipe := range map[string]func() (net.Conn, net.Conn){"yamux": net.Pipe, "memory": Pipe} {
		near, far := pipe()
		opened, accepted, server := linked(t, near, far)
		sent := bytes.Repeat([]byte("0123456"), firstWindow)
		go func() { _ = errors.Join(accepted.WriteEncoded(sent), accepted.WriteEncoded(sent), accepted.Close()) }()
		if got, err := io.ReadAll(opened.reader); err != nil || !bytes.Equal(got, append(sent, sent...)) {
			t.Errorf("%s: %d bytes came, with %v", name, len(got), err)
		}

		var heard proto.C_Chat
		check(t, errors.Join(opened.Write(&proto.C_Chat{Text: "still open"}), accepted.Read(&heard)))
		server.Close()
		_, _, acceptErr := server.Accept()
		if heard.GetText() != "still open" || !server.Closed() || acceptErr == nil || accepted.Read(&heard) == nil || opened.Write(&heard) == nil {
			t.Errorf("%s: after %q it did not end", name, heard.GetText())
		}
	}
}

func TestAPipeThatIsNotReadFillsItsOutbox(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		near, far := Pipe()
		opened, accepted, server := linked(t, near, far)
		out := NewOutbox(1<<10, func(error) {})
		out.Attach(accepted)
		sent := uint32(0)
		for ; out.Send(&proto.S_Frame{Sync: sent + 1}); sent++ {
			if synctest.Wait(); sent > firstWindow {
				t.Fatal("it takes more than a window")
			}
		}
		for want := range sent {
			var frame proto.S_Frame
			if check(t, opened.Read(&frame)); frame.GetSync() != want+1 {
				t.Fatalf("frame %d came in place of %d", frame.GetSync(), want+1)
			}
		}
		check(t, accepted.Write(&proto.S_Frame{Sync: 7}))
		server.Close()
		if last := new(proto.S_Frame); opened.Read(last) != nil || last.GetSync() != 7 {
			t.Error("the last word was lost")
		}
	})
}

func TestStalledWritesHoldUpNobodyElseOfTheCrew(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var crew Crew
		var last net.Conn
		for range 50 {
			near, far := net.Pipe()
			defer near.Close()
			out := crew.NewOutbox(1<<10, func(error) {})
			out.Attach(NewStream(near, 0))
			out.Send(&proto.S_Frame{Sync: 1})
			last = far
		}
		check(t, NewStream(last, MaxDown).Read(new(proto.S_Frame)))
	})
}
