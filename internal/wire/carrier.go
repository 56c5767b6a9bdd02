package wire

import (
	"encoding/binary"
	"net"
	"sync"
	"time"
)

// What this package needs to know of a yamux frame's header.
const (
	headerSize = 12

	typeData, typeWindow, typePing = 0, 1, 2
	flagsOpening                   = 1 | 2 // SYN or ACK
)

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

	writing  sync.Mutex
	frame    []byte
	extendAt time.Time

	// header is filled so far, and body is what is left to skip before the next.
	header     [headerSize]byte
	filled     int
	body       uint32
	pings      int
	pingsSince time.Time
}

// Write takes yamux's own frames, which are headers alone.
func (c *carrier) Write(p []byte) (int, error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.write(p)
}

// writeData sends a data frame as one TLS record and one system call.
func (c *carrier) writeData(stream uint32, data []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	frame := binary.BigEndian.AppendUint32(append(c.frame[:0], 0, typeData, 0, 0), stream)
	frame = append(binary.BigEndian.AppendUint32(frame, uint32(len(data))), data...)
	if cap(frame) <= keptBuffer {
		c.frame = frame
	}
	_, err := c.write(frame)
	return err
}

func (c *carrier) write(p []byte) (int, error) {
	// Moving the deadline costs more than a frame does, so it is done only now and then.
	if now := time.Now(); now.After(c.extendAt) {
		c.extendAt = now.Add(writeTimeout / 10)
		_ = c.SetWriteDeadline(now.Add(writeTimeout)) // it fails only if the write will
	}
	n, err := c.Conn.Write(p)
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
		switch length := binary.BigEndian.Uint32(c.header[8:]); c.header[1] {
		case typeData:
			c.body = length
		case typeWindow:
			err = c.credits.grant(binary.BigEndian.Uint32(c.header[4:]), length, c.header[3]&flagsOpening != 0)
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
		if secured, ok := c.Conn.(interface{ NetConn() net.Conn }); ok {
			err = secured.NetConn().Close()
		} else {
			err = c.Conn.Close()
		}
	})
	return err
}
