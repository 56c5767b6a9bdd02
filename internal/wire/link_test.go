package wire

import (
	"bytes"
	"crypto/ed25519"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/yamux"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/proto"
)

var pingFrame = []byte{0, typePing, 0, 1, 0, 0, 0, 0, 0, 0, 0, 7}

func dataHeader(size byte) []byte { return []byte{0, typeData, 0, 0, 0, 0, 0, 1, 0, 0, 0, size} }

// TestLanesObeyPlainYamux sends many windows' worth to the library's own reader,
// which ends the session if its window is ever exceeded.
func TestLanesObeyPlainYamux(t *testing.T) {
	t.Parallel()
	for _, window := range []uint32{firstWindow, 8 * firstWindow} {
		near, far := net.Pipe()
		config := yamux.DefaultConfig()
		config.MaxStreamWindowSize, config.LogOutput = window, io.Discard
		plain, err := yamux.Client(far, config)
		check(t, err)
		link, err := Server(near, limits.MessageBytes)
		check(t, err)
		reader, err := plain.OpenStream()
		check(t, err)
		check(t, NewStream(reader, 0).Write(&proto.C_Open{Kind: proto.StreamKind_STREAM_KIND_MAP}))
		stream, _, err := link.Accept()
		check(t, err)

		sent := bytes.Repeat([]byte("0123456"), int(window))
		written := make(chan error, 1)
		go func() { written <- errors.Join(stream.WriteEncoded(sent), stream.Close()) }()
		check(t, reader.SetReadDeadline(time.Now().Add(20*time.Second)))
		got, err := io.ReadAll(reader)
		if check(t, errors.Join(err, <-written)); !bytes.Equal(got, sent) {
			t.Errorf("window %d: %d bytes came of %d", window, len(got), len(sent))
		}
		if stream.WriteEncoded(sent[:1]) == nil {
			t.Error("a closed stream took more")
		}
		link.Close()
	}
}

func TestPingsAreLimitedHoweverTheyAreSplit(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		// The second ping of each pair is only data.
		allowed := bytes.Repeat(slices.Concat(pingFrame, dataHeader(headerSize), pingFrame), maxPings)
		for _, size := range []int{1, 5, headerSize, len(allowed)} {
			limit := newCarrier(nil)
			for range 2 {
				time.Sleep(time.Minute + time.Second)
				for packet := range slices.Chunk(allowed, size) {
					if limit.follow(packet) != nil {
						t.Fatalf("in packets of %d, ping %d was refused", size, limit.pings)
					}
				}
			}
			if limit.follow(pingFrame) == nil {
				t.Fatalf("in packets of %d, a ping too many was allowed", size)
			}
		}
	})
}

func TestCreditThatComesBeforeTheAcceptIsKept(t *testing.T) {
	t.Parallel()
	near, far := net.Pipe()
	link, err := Server(near, limits.MessageBytes)
	check(t, err)
	defer link.Close()
	go func() { _, _ = io.Copy(io.Discard, far) }() // until the link is closed
	window := func(flags, bytes byte) []byte { return []byte{0, typeWindow, 0, flags, 0, 0, 0, 1, 0, 0, 0, bytes} }
	// A pipe has no buffer, so the second write ends only once all of the first has been taken in.
	for _, frames := range [][]byte{slices.Concat(window(flagSYN, 1), window(0, 2), window(0, 4)), append(dataHeader(1), 0)} {
		_, err = far.Write(frames)
		check(t, err)
	}
	stream, _, err := link.Accept()
	check(t, err)
	if got := stream.conn.(*lane).credit.bytes.Load(); got != firstWindow+7 {
		t.Errorf("it may send %d bytes more than the first window, want 7", got-firstWindow)
	}
}

func TestTheCertificateHasAnIssuer(t *testing.T) {
	public, key, err := ed25519.GenerateKey(nil)
	check(t, err)
	config, err := TLS(key, nil)
	check(t, err)
	certificate, err := x509.ParseCertificate(config.Certificates[0].Certificate[0])
	if check(t, err); certificate.Issuer.CommonName == "" || !public.Equal(certificate.PublicKey) {
		t.Errorf("it is from %q, for the key %v", certificate.Issuer, certificate.PublicKey)
	}
}
