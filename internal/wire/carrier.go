package wire

import (
	"encoding/binary"
	"net"
	"sync"
	"time"

	"github.com/cango/cango/internal/watchdog"
)

// What this package needs to know of a yamux frame's header.
const (
	headerSize = 12

	typeData, typeWindow, typePing = 0, 1, 2
	flagSYN, flagRST               = 1, 8
)

type header [headerSize]byte

func (h header) kind() byte         { return h[1] }
func (h header) has(flag byte) bool { return h[3]&flag != 0 }
func (h header) stream() uint32     { return binary.BigEndian.Uint32(h[4:]) }
func (h header) length() uint32     { return binary.BigEndian.Uint32(h[8:]) }

// opens reports whether the frame is a stream's first. A ping has the same flag.
func (h header) opens() bool { return h.kind() <= typeWindow && h.has(flagSYN) }

const (
	// writeTimeout ends a link whose other end has stopped reading altogether.
	writeTimeout = 45 * time.Second
	// maxPings a minute, answers included, is twice what the nodes of a cluster exchange.
	maxPings = 240
)

// carrier is the connection beneath yamux. It lets yamux and the lanes take
// turns at writing, and it follows the frames that come in: to give the lanes
// their credit, and to count pings, each of which costs yamux a goroutine.
type carrier struct {
	net.Conn
	closeOnce sync.Once
	credits   credits

	writing sync.Mutex
	stalled *watchdog.Timer

	// header is filled so far, and body is what is left to skip before the next.
	header     header
	filled     int
	body       uint32
	pings      int
	pingsSince time.Time
}

func newCarrier(conn net.Conn) *carrier {
	c := &carrier{Conn: conn, credits: credits{open: map[uint32]*credit{}}}
	c.stalled = watchdog.New(func() { _ = c.Close() })
	return c
}

// Write takes yamux's own frames, which are headers alone.
func (c *carrier) Write(p []byte) (int, error) {
	if len(p) == headerSize {
		c.credits.sending(header(p))
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.write(p)
}

// writeData sends a data frame as one TLS record and one system call.
func (c *carrier) writeData(stream uint32, data []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	frame := frames.Get().(*[]byte)
	defer frames.Put(frame)
	*frame = binary.BigEndian.AppendUint32(append((*frame)[:0], 0, typeData, 0, 0), stream)
	*frame = append(binary.BigEndian.AppendUint32(*frame, uint32(len(data))), data...)
	_, err := c.write(*frame)
	return err
}

// frames are shared by all carriers, which keeps them few and in the processor's cache.
var frames = sync.Pool{New: func() any { return new([]byte) }}

func (c *carrier) write(p []byte) (int, error) {
	c.stalled.Reset(writeTimeout)
	n, err := c.Conn.Write(p)
	c.stalled.Rest()
	if err != nil {
		_ = c.Close() // part of a frame may have gone, so nothing can follow
	}
	return n, err
}

func (c *carrier) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if err := c.follow(p[:n]); err != nil {
		return 0, err
	}
	return n, err
}

// follow takes the next bytes that have come in.
func (c *carrier) follow(p []byte) (err error) {
	for len(p) > 0 && err == nil {
		if c.body > 0 {
			n := min(c.body, uint32(len(p)))
			c.body, p = c.body-n, p[n:]
			continue
		}
		n := copy(c.header[c.filled:], p)
		if c.filled, p = (c.filled+n)%headerSize, p[n:]; c.filled > 0 {
			break
		}
		switch c.header.kind() {
		case typeData:
			c.body = c.header.length()
			err = c.credits.received(c.header)
		case typeWindow:
			err = c.credits.received(c.header)
		case typePing:
			err = c.countPing()
		}
	}
	return err
}

func (c *carrier) countPing() error {
	if time.Since(c.pingsSince) > time.Minute {
		c.pings, c.pingsSince = 0, time.Now()
	}
	if c.pings++; c.pings > maxPings {
		return Violation("too many yamux pings")
	}
	return nil
}

// Close does not wait for a stalled peer to take TLS's closing alert.
func (c *carrier) Close() (err error) {
	c.closeOnce.Do(func() {
		c.stalled.Stop()
		if secured, ok := c.Conn.(interface{ NetConn() net.Conn }); ok {
			err = secured.NetConn().Close()
		} else {
			err = c.Conn.Close()
		}
	})
	return err
}
