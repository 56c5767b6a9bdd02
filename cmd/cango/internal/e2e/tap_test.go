package e2e

import (
	"crypto/ed25519"
	"crypto/tls"
	byteorder "encoding/binary"
	"io"
	"slices"
	"sync/atomic"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// tap stands between one release 1 client and a server, and reads each frame before the client does.
// It tells what that client's screen would show and its bot does not print, and fails
// the test if the client is sent what it cannot know.
type tap struct {
	t     *testing.T
	addr  string
	sheet atomic.Pointer[proto.Sheet]
}

func newTap(t *testing.T, target string) *tap {
	_, key, err := ed25519.GenerateKey(nil)
	check(t, err)
	config, err := wire.TLS(key, func(ed25519.PublicKey) error { return nil })
	check(t, err)
	l, err := tls.Listen("tcp", "127.0.0.1:0", config)
	check(t, err)
	dial, err := client.Dialer(target, t.TempDir())
	check(t, err)
	p := &tap{t: t, addr: l.Addr().String()}
	passing := background(func() error {
		near, err := l.Accept()
		if err != nil {
			return nil //nolint:nilerr // the test has ended without a client
		}
		defer near.Close()
		far, err := dial(t.Context())
		if err != nil {
			return err
		}
		go func() {
			_, _ = io.Copy(far, near) // it ends when either side hangs up
			far.Close()
		}()
		p.pass(near, far)
		return nil
	})
	t.Cleanup(func() {
		l.Close()
		check(t, passing.wait(t, "the tap to end"))
	})
	return p
}

// pass copies yamux's packets until either side hangs up. The client opens play second, so its id is 3.
func (p *tap) pass(to io.Writer, from io.Reader) {
	var unread []byte
	for {
		header, body := make([]byte, 12), []byte(nil)
		_, err := io.ReadFull(from, header)
		if err == nil && header[1] == 0 {
			body = make([]byte, byteorder.BigEndian.Uint32(header[8:]))
			_, err = io.ReadFull(from, body)
		}
		if err != nil {
			return
		}
		if byteorder.BigEndian.Uint32(header[4:]) == 3 {
			unread = append(unread, body...)
		}
		for frame, n := protowire.ConsumeBytes(unread); n > 0; frame, n = protowire.ConsumeBytes(unread) {
			p.read(frame)
			unread = unread[n:]
		}
		if _, err := to.Write(append(header, body...)); err != nil {
			return
		}
	}
}

func (p *tap) read(encoded []byte) {
	var f proto.S_Frame
	err := pb.Unmarshal(encoded, &f)
	sheet := f.GetMe().GetSheet()
	if sheet != nil {
		p.sheet.Store(sheet)
	}
	isThing := func(o *proto.ObjectInfo) bool { return rules.Template(o.GetTemplateId()).Family() == rules.Thing }
	if err != nil || sheet.GetOffer() != nil || slices.ContainsFunc(f.GetSpawn().GetObjects(), isThing) {
		p.t.Errorf("release 1's client was sent %v: %v", &f, err)
	}
}
