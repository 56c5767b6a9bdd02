package wire

import (
	"encoding/binary"
	"time"
)

// maxPings a minute, answers included, is twice what the nodes of a cluster exchange.
const maxPings = 240

// pingLimit follows the frames in a yamux byte stream, to count the pings:
// yamux answers each in a goroutine of its own, without limit.
type pingLimit struct {
	header [headerSize]byte
	filled int
	body   uint32

	count int
	since time.Time
}

// allow takes the next bytes, and reports whether the peer is within the limit.
func (l *pingLimit) allow(p []byte) bool {
	for len(p) > 0 {
		if l.body > 0 {
			n := min(l.body, uint32(len(p)))
			l.body, p = l.body-n, p[n:]
			continue
		}
		n := copy(l.header[l.filled:], p)
		if l.filled, p = (l.filled+n)%headerSize, p[n:]; l.filled > 0 {
			break
		}
		switch l.header[1] {
		case typeData:
			l.body = binary.BigEndian.Uint32(l.header[8:])
		case typePing:
			if time.Since(l.since) > time.Minute {
				l.count, l.since = 0, time.Now()
			}
			l.count++
		}
	}
	return l.count <= maxPings
}
