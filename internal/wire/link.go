package wire

import (
	"io"
	"net"
	"time"

	"github.com/hashicorp/yamux"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/proto"
)

// Link is one yamux session.
type Link struct {
	mux     *yamux.Session
	carrier *carrier
	limit   int
}

// Client starts the client's end of a link over conn.
func Client(conn net.Conn) (*Link, error) { return newLink(conn, yamux.Client, MaxDown) }

// Server starts the server's end of a link over conn. It reads messages of at most limit bytes.
func Server(conn net.Conn, limit int) (*Link, error) { return newLink(conn, yamux.Server, limit) }

func newLink(conn net.Conn, start func(io.ReadWriteCloser, *yamux.Config) (*yamux.Session, error), limit int) (*Link, error) {
	config := yamux.DefaultConfig()
	config.AcceptBacklog = limits.Streams
	config.ConnectionWriteTimeout = writeTimeout
	config.LogOutput = io.Discard
	config.EnableKeepAlive = false // the protocol's own ping notices a dead peer sooner
	config.StreamOpenTimeout, config.StreamCloseTimeout = 0, 0
	beneath := newCarrier(conn)
	mux, err := start(beneath, config)
	return &Link{mux: mux, carrier: beneath, limit: limit}, err
}

// Open opens a stream and names its purpose.
func (l *Link) Open(kind proto.StreamKind) (*Stream, error) {
	conn, err := l.mux.OpenStream()
	if err != nil {
		return nil, err
	}
	s := NewStream(newLane(conn, l.carrier), l.limit)
	return s, s.Write(&proto.C_Open{Kind: kind})
}

// Accept waits for the other side to open a stream, and returns it with its purpose.
func (l *Link) Accept() (*Stream, proto.StreamKind, error) {
	conn, err := l.mux.AcceptStream()
	if err != nil {
		return nil, 0, explain(err)
	}
	s := NewStream(newLane(conn, l.carrier), l.limit)
	var open proto.C_Open
	err = s.Read(&open)
	return s, open.GetKind(), err
}

// explain tells a peer that does not speak yamux from a lost link.
func explain(err error) error {
	switch err {
	case yamux.ErrInvalidVersion, yamux.ErrInvalidMsgType, yamux.ErrDuplicateStream,
		yamux.ErrRecvWindowExceeded, yamux.ErrUnexpectedFlag:
		return Violation("garbled yamux frame: " + err.Error())
	}
	return err
}

// Closed reports whether the link has ended. If so, Accept says why.
func (l *Link) Closed() bool { return l.mux.IsClosed() }

// Watch pings the other end until the link ends, and cuts it if an answer is late.
func (l *Link) Watch(interval, timeout time.Duration) {
	for err := error(nil); err == nil; {
		select {
		case <-l.mux.CloseChan():
			return
		case <-time.After(interval):
		}
		late := time.AfterFunc(timeout, l.Close)
		_, err = l.mux.Ping()
		late.Stop()
	}
	l.Close()
}

// Close cuts the link, which ends every read and write on its streams.
func (l *Link) Close() {
	// yamux is left to find the connection closed. Asked first, it has every reader spin until its own reader has stopped.
	_ = l.carrier.Close()
	<-l.mux.CloseChan()
	_ = l.mux.Close() // it returns no error
}
