package wire

import (
	"io"
	"net"
	"time"

	"github.com/cango/cango/proto"
)

// Link is the streams of one connection.
type Link struct {
	mux   mux
	limit int
}

// mux carries a link's streams: yamux, or a [Pipe].
type mux interface {
	open() (conduit, error)
	accept() (conduit, error)
	// cut ends every read and write, and ended is closed by then.
	cut()
	ended() <-chan struct{}
}

// conduit is the bytes of one stream. Its Close ends only this side's writing.
type conduit = io.ReadWriteCloser

// Client starts the client's end of a link over conn.
func Client(conn net.Conn) (*Link, error) { return newLink(conn, true, MaxDown) }

// Server starts the server's end of a link over conn. It reads messages of at most limit bytes.
func Server(conn net.Conn, limit int) (*Link, error) { return newLink(conn, false, limit) }

func newLink(conn net.Conn, client bool, limit int) (*Link, error) {
	if end, ok := conn.(*pipeEnd); ok {
		return &Link{end, limit}, nil
	}
	s, err := newSession(conn, client)
	return &Link{s, limit}, err
}

// Open opens a stream and names its purpose.
func (l *Link) Open(kind proto.StreamKind) (*Stream, error) {
	conn, err := l.mux.open()
	if err != nil {
		return nil, err
	}
	s := NewStream(conn, l.limit)
	return s, s.Write(&proto.C_Open{Kind: kind})
}

// Accept waits for the other side to open a stream, and returns it with its purpose.
func (l *Link) Accept() (*Stream, proto.StreamKind, error) {
	conn, err := l.mux.accept()
	if err != nil {
		return nil, 0, err
	}
	s := NewStream(conn, l.limit)
	var open proto.C_Open
	err = s.Read(&open)
	return s, open.GetKind(), err
}

// Closed reports whether the link has ended. If so, Accept says why.
func (l *Link) Closed() bool { return isClosed(l.mux.ended()) }

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// Watch pings the other end until the link ends, and cuts it if an answer is late. A Pipe needs none.
func (l *Link) Watch(interval, timeout time.Duration) {
	if s, ok := l.mux.(session); ok {
		s.watch(interval, timeout)
	}
}

// Close cuts the link, which ends every read and write on its streams.
func (l *Link) Close() { l.mux.cut() }
