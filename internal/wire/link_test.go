package wire

import (
	"bytes"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

var pingFrame = []byte{0, typePing, 0, 1, 0, 0, 0, 0, 0, 0, 0, 7}

func dataHeader(size byte) []byte { return []byte{0, typeData, 0, 0, 0, 0, 0, 1, 0, 0, 0, size} }

func TestAFramesHeaderAndBodyShareAWrite(t *testing.T) {
	t.Parallel()
	out := new(tape)
	conn, body := &muxConn{Conn: out}, dataHeader(5) // a body may look like a header
	for _, p := range [][]byte{dataHeader(headerSize), body, pingFrame, dataHeader(0)} {
		if n, err := conn.Write(p); n != len(p) || err != nil {
			t.Fatalf("wrote %d of %d bytes: %v", n, len(p), err)
		}
	}
	want := [][]byte{append(dataHeader(headerSize), body...), pingFrame, dataHeader(0)}
	if !slices.EqualFunc(out.writes, want, bytes.Equal) {
		t.Errorf("the writes are %v; want %v", out.writes, want)
	}
}

func TestPingsAreLimitedHoweverTheyAreSplit(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		// The second ping of each pair is only data.
		allowed := bytes.Repeat(slices.Concat(pingFrame, dataHeader(headerSize), pingFrame), maxPings)
		for _, size := range []int{1, 5, headerSize, len(allowed)} {
			var limit pingLimit
			for range 2 {
				time.Sleep(time.Minute + time.Second)
				for packet := range slices.Chunk(allowed, size) {
					if !limit.allow(packet) {
						t.Fatalf("in packets of %d, ping %d was refused", size, limit.count)
					}
				}
			}
			if limit.allow(pingFrame) {
				t.Fatalf("in packets of %d, a ping too many was allowed", size)
			}
		}
	})
}
