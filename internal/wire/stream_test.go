package wire

import (
	"bytes"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/proto"
)

// tape is a connection that reads from one place, and keeps each write.
type tape struct {
	net.Conn
	in     io.Reader
	writes [][]byte
}

func (c *tape) Read(p []byte) (int, error) { return c.in.Read(p) }

func (c *tape) Write(p []byte) (int, error) {
	c.writes = append(c.writes, bytes.Clone(p))
	return len(p), nil
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantViolation(t *testing.T, err error, reason string) {
	t.Helper()
	if !errors.Is(err, ErrProtocol) || !strings.Contains(err.Error(), reason) {
		t.Errorf("the error is %v; want a protocol error with %q", err, reason)
	}
}

func TestMessagesUpToTheLimitPassInOneWriteEach(t *testing.T) {
	t.Parallel()
	const overhead = 3 // the text's tag and length
	texts := []string{"hello", "", strings.Repeat("🙂", MaxChat), strings.Repeat("x", limits.MessageBytes-overhead)}
	out := new(tape)
	for _, text := range append(texts, strings.Repeat("x", limits.MessageBytes-overhead+1)) {
		check(t, NewStream(out, 0).Write(&proto.C_Chat{Text: text}))
	}
	if len(out.writes) != len(texts)+1 {
		t.Errorf("%d messages took %d writes", len(texts)+1, len(out.writes))
	}
	in := NewStream(&tape{in: iotest.OneByteReader(bytes.NewReader(bytes.Join(out.writes, nil)))}, limits.MessageBytes)
	var m proto.C_Chat
	for _, text := range texts {
		if err := in.Read(&m); err != nil || m.GetText() != text {
			t.Fatalf("read %q, %v; want %q", m.GetText(), err, text)
		}
	}
	wantViolation(t, in.Read(&m), "over the limit")
}

func TestBadBytesAreViolations(t *testing.T) {
	t.Parallel()
	for sent, reason := range map[string]string{
		"\x81\x10":                 "over the limit of 2048 bytes", // judged before any body comes
		"\xff\xff\xff\xff\x7f":     "over the limit",
		"\x80\x80\x80\x80\x80\x80": "over the limit",
		"\x02\xff\xff":             "garbled C_Chat",
		"\x03\x0a\x01\xff":         "garbled C_Chat", // not UTF-8
	} {
		wantViolation(t, NewStream(&tape{in: strings.NewReader(sent)}, limits.MessageBytes).Read(new(proto.C_Chat)), reason)
	}
}

func TestACutLinkIsNoViolation(t *testing.T) {
	t.Parallel()
	for sent, want := range map[string]error{"": io.EOF, "\x80": io.EOF, "\x05\x0a": io.ErrUnexpectedEOF} {
		if err := NewStream(&tape{in: strings.NewReader(sent)}, limits.MessageBytes).Read(new(proto.C_Chat)); err != want {
			t.Errorf("%q gave %v; want %v", sent, err, want)
		}
	}
}
