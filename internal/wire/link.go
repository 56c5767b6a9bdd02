package wire

import (
	"encoding/binary"
	"io"
	"net"
	"sync"
	"time"

	"github.com/hashicorp/yamux"

	"github.com/cango/cango/proto"
)

const (
	// Streams is how many kinds of stream there are. No more may wait to be
	// accepted, since each could hold 256 KiB.
	Streams = 4
	// writeTimeout ends a link whose other end has stopped reading altogether.
	writeTimeout = 45 * time.Second
)

// Link is one yamux session.
type Link struct {
	mux   *yamux.Session
	limit int
}

// Client starts the client's end of a link over conn.
func Client(conn net.Conn) (*Link, error) { return newLink(conn, yamux.Client, MaxDown) }

// Server starts the server's end of a link over conn. It reads messages of at most limit bytes.
func Server(conn net.Conn, limit int) (*Link, error) { return newLink(conn, yamux.Server, limit) }

func newLink(conn net.Conn, start func(io.ReadWriteCloser, *yamux.Config) (*yamux.Session, error), limit int) (*Link, error) {
	config := yamux.DefaultConfig()
	config.AcceptBacklog = Streams
	config.ConnectionWriteTimeout = writeTimeout
	config.LogOutput = io.Discard
	config.EnableKeepAlive = false // the protocol's own ping notices a dead peer sooner
	config.StreamOpenTimeout, config.StreamCloseTimeout = 0, 0
	mux, err := start(&muxConn{Conn: conn}, config)
	return &Link{mux: mux, limit: limit}, err
}

// Open opens a stream and names its purpose.
func (l *Link) Open(kind proto.StreamKind) (*Stream, error) {
	conn, err := l.mux.Open()
	if err != nil {
		return nil, err
	}
	s := NewStream(conn, l.limit)
	return s, s.Write(&proto.C_Open{Kind: kind})
}

// Accept waits for the other side to open a stream, and returns it with its purpose.
func (l *Link) Accept() (*Stream, proto.StreamKind, error) {
	conn, err := l.mux.Accept()
	if err != nil {
		return nil, 0, explain(err)
	}
	s := NewStream(conn, l.limit)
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
	_ = l.mux.Close() // it returns no error
}

// The layout of a yamux frame's header.
const (
	headerSize = 12
	typeData   = 0
	typePing   = 2
)

// muxConn sits beneath yamux. It joins a data frame's header and body, which
// yamux writes apart, into one TLS record and one system call.
type muxConn struct {
	net.Conn
	held      []byte
	inBody    bool
	closeOnce sync.Once
	pings     pingLimit
}

func (c *muxConn) Write(p []byte) (int, error) {
	if c.inBody {
		c.inBody = false
		c.held = append(c.held, p...)
		_, err := c.Conn.Write(c.held)
		return len(p), err
	}
	if len(p) == headerSize && p[1] == typeData && binary.BigEndian.Uint32(p[8:]) > 0 {
		c.held, c.inBody = append(c.held[:0], p...), true
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func (c *muxConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if !c.pings.allow(p[:n]) {
		return 0, Violation("too many yamux pings")
	}
	return n, err
}

// Close does not wait for a stalled peer to take TLS's closing alert.
func (c *muxConn) Close() (err error) {
	c.closeOnce.Do(func() {
		if secured, ok := c.Conn.(interface{ NetConn() net.Conn }); ok {
			err = secured.NetConn().Close()
		} else {
			err = c.Conn.Close()
		}
	})
	return err
}
