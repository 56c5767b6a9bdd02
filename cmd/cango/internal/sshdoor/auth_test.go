package sshdoor

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/internal/test/termtest"
)

// untouched is a security key that signs without the flag that says it was touched.
type untouched struct{ key ed25519.PrivateKey }

const application = "ssh:"

func (u untouched) PublicKey() ssh.PublicKey {
	key, _ := ssh.ParsePublicKey(ssh.Marshal(struct{ Kind, Key, Application string }{ssh.KeyAlgoSKED25519, string(u.key[ed25519.SeedSize:]), application}))
	return key
}

func (u untouched) Sign(_ io.Reader, data []byte) (*ssh.Signature, error) {
	app, message, flagsAndCounter := sha256.Sum256([]byte(application)), sha256.Sum256(data), make([]byte, 5)
	return &ssh.Signature{Format: ssh.KeyAlgoSKED25519, Blob: ed25519.Sign(u.key, slices.Concat(app[:], flagsAndCounter, message[:])), Rest: flagsAndCounter}, nil
}

// knownBy returns the key that a visitor with some is known by, and any banner.
func knownBy(t *testing.T, gate Gate, keys ...ssh.Signer) (key, banner string) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	_, hostKey, _ := ed25519.GenerateKey(nil)
	door, err := New(Config{Key: hostKey, Gate: gate, Play: func(_ context.Context, v Visitor) (string, error) { return v.Key, nil }})
	must(err)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(err)
	defer l.Close()
	go func() {
		if conn, err := l.Accept(); err == nil {
			door.ServeConn(conn, nil)
		}
	}()
	client, err := ssh.Dial("tcp", l.Addr().String(), &ssh.ClientConfig{
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), BannerCallback: func(text string) error { banner += text; return nil },
		Auth: []ssh.AuthMethod{ssh.PublicKeys(keys...), ssh.KeyboardInteractive(nil)},
	})
	must(err)
	defer client.Close()
	session, err := client.NewSession()
	must(err)
	var out strings.Builder
	session.Stdout = &out
	must(session.RequestPty("xterm", 24, 80, nil))
	must(session.Shell())
	must(session.Wait())
	return strings.TrimSpace(out.String()), banner
}

func TestWhichKeyAVisitorIsKnownBy(t *testing.T) {
	t.Parallel()
	_, private, _ := ed25519.GenerateKey(nil)
	allowed := untouched{private}
	var others []ssh.Signer
	for range 10 {
		others = append(others, termtest.NewSigner(t))
	}
	want, first := ssh.FingerprintSHA256(allowed.PublicKey()), ssh.FingerprintSHA256(others[0].PublicKey())
	gate := func(_, key string, _ net.Addr) bool { return key != want }
	if key, _ := knownBy(t, nil, allowed); key != want {
		t.Errorf("a security key with no touch is known as %q", key)
	}
	if key, _ := knownBy(t, gate, append(others, allowed)...); key != want {
		t.Errorf("with the allowed key last, a visitor is known as %q", key)
	}
	if key, banner := knownBy(t, gate, others...); key != first || !strings.Contains(banner, first) {
		t.Errorf("with no allowed key, a visitor is known as %q and told %q", key, banner)
	}
}
