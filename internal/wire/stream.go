// Package wire carries protobuf messages between client and server: TLS, then
// yamux, then a length before each message.
package wire

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/proto"
)

// MaxDown bytes in one message fit a frame that spawns a full viewport of creatures.
const MaxDown = 1 << 20

// MaxChat is the longest chat line, in characters.
const MaxChat = 200

// MaxMOTD is the longest message of the day that leaves room for the title's menu.
const MaxMOTD = 400

// readAhead is small because every player has four streams, and yamux buffers already.
const readAhead = 128

// keptInput is larger than nearly all frames, and smaller than a map or a welcome.
const keptInput = 1 << 10

// ErrProtocol marks what the other side sent wrongly, as opposed to a lost link.
var ErrProtocol = errors.New("protocol error")

// Violation returns an ErrProtocol with its reason.
func Violation(reason string) error { return fmt.Errorf("%w: %s", ErrProtocol, reason) }

// Stream is a sequence of messages in each direction. One goroutine may read
// while another writes.
type Stream struct {
	conn    conduit
	reader  *bufio.Reader
	limit   int
	in, out []byte
}

// NewStream returns a stream over conn that reads messages of at most limit bytes.
func NewStream(conn io.ReadWriteCloser, limit int) *Stream {
	return &Stream{conn: conn, reader: bufio.NewReaderSize(conn, readAhead), limit: limit}
}

// Allow raises the limit on what is read to at least size bytes. It is for the goroutine that reads.
func (s *Stream) Allow(size int) { s.limit = max(s.limit, size) }

// Read waits for the next message and decodes it into m.
func (s *Stream) Read(m pb.Message) error {
	size, err := s.readSize()
	if err != nil {
		return err
	}
	s.in = slices.Grow(s.in[:0], size)[:size]
	if _, err := io.ReadFull(s.reader, s.in); err != nil {
		return err
	}
	defer s.shrink()
	if pb.Unmarshal(s.in, m) != nil {
		return Violation("garbled " + string(m.ProtoReflect().Descriptor().Name()))
	}
	return nil
}

// shrink lets go of the buffers that a rare large message has grown.
func (s *Stream) shrink() {
	if len(s.in) <= keptInput {
		return
	}
	s.in = nil
	if l, ok := s.conn.(*lane); ok {
		l.Shrink()
	}
}

func (s *Stream) readSize() (int, error) {
	size := 0
	for i := range binary.MaxVarintLen32 {
		b, err := s.reader.ReadByte()
		if err != nil {
			return 0, err
		}
		if size |= int(b&0x7f) << (7 * i); size < 0 || size > s.limit {
			break
		}
		if b < 0x80 {
			return size, nil
		}
	}
	return 0, Violation(fmt.Sprintf("a message is over the limit of %d bytes", s.limit))
}

// Write sends m in one write.
func (s *Stream) Write(m pb.Message) (err error) {
	if s.out, err = Append(s.out[:0], m); err != nil {
		return err
	}
	return s.WriteEncoded(s.out)
}

// WriteEncoded sends messages that Append has encoded.
func (s *Stream) WriteEncoded(messages []byte) error {
	_, err := s.conn.Write(messages)
	return err
}

// offer is WriteEncoded for a stream in memory that need not wait. It reports whether this is one.
func (s *Stream) offer(messages []byte) bool {
	d, ok := s.conn.(ducts)
	return ok && d.out.write(messages, false)
}

// SetReadDeadline makes Read fail from a time on, or never if that is zero. A [Pipe] has no deadlines.
func (s *Stream) SetReadDeadline(t time.Time) {
	if l, ok := s.conn.(*lane); ok {
		_ = l.SetReadDeadline(t) // it fails only if Read will
	}
}

// Close ends this side's writing.
func (s *Stream) Close() error { return s.conn.Close() }

// Append adds m, with its length before it, to buf.
func Append(buf []byte, m pb.Message) ([]byte, error) {
	size := pb.Size(m)
	buf = slices.Grow(buf, protowire.SizeBytes(size))
	return pb.MarshalOptions{UseCachedSize: true}.MarshalAppend(protowire.AppendVarint(buf, uint64(size)), m)
}
