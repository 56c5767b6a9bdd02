package sshdoor

import (
	"context"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/internal/test/termtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A host is a door on a loopback port. Unless it is given another game, it
// reports each visitor and keeps them until they go.
type host struct {
	addr     string
	visitors chan Visitor
	left     chan struct{} // a game's context has ended
	admitted chan struct{} // a handshake is over
	served   chan struct{} // ServeConn has returned
}

func listen(t *testing.T, c Config, pace timing) *host {
	const room = 16
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	h := &host{listener.Addr().String(), make(chan Visitor, room), make(chan struct{}, room), make(chan struct{}, room), make(chan struct{}, room)}
	c.Key = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	if c.Play == nil {
		c.Play = func(ctx context.Context, v Visitor) (string, error) {
			h.visitors <- v
			<-ctx.Done()
			h.left <- struct{}{}
			return "", nil
		}
	}
	door := must(New(c))
	door.timing = pace

	var serving sync.WaitGroup
	serving.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			serving.Go(func() {
				door.ServeConn(conn, func() { h.admitted <- struct{}{} })
				h.served <- struct{}{}
			})
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		serving.Wait()
	})
	return h
}

func await[T any](t *testing.T, what string, c <-chan T) (v T) {
	t.Helper()
	select {
	case v = <-c:
	case <-time.After(20 * time.Second):
		t.Fatal("gave up waiting for", what)
	}
	return v
}

func shell(client *ssh.Client) *ssh.Session {
	session := must(client.NewSession())
	must(session.StdinPipe())
	must(session.StdoutPipe())
	must(0, session.RequestPty("xterm", 24, 80, nil))
	must(0, session.Shell())
	return session
}

func TestAnyKeyOrNoneGetsIn(t *testing.T) {
	h := listen(t, Config{}, defaultTiming)
	plain := termtest.NewSigner(t)
	certificate := &ssh.Certificate{Key: plain.PublicKey(), CertType: ssh.UserCert}
	must(0, certificate.SignCert(rand.Reader, termtest.NewSigner(t)))
	rsaKey := must(ssh.NewSignerFromKey(must(rsa.GenerateKey(rand.Reader, 2048))))
	ecdsaKey := must(ssh.NewSignerFromKey(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))))

	for _, c := range []struct {
		signer ssh.Signer
		want   string
	}{
		{nil, ""},
		{plain, ssh.FingerprintSHA256(plain.PublicKey())},
		{must(ssh.NewCertSigner(certificate, plain)), ssh.FingerprintSHA256(plain.PublicKey())},
		{rsaKey, ssh.FingerprintSHA256(rsaKey.PublicKey())},
		{ecdsaKey, ssh.FingerprintSHA256(ecdsaKey.PublicKey())},
	} {
		termtest.SSH(t, h.addr, "ann", c.signer, 80, 24)
		if got := await(t, "a visitor", h.visitors).Key; got != c.want {
			t.Errorf("got key %q, want %q", got, c.want)
		}
	}
}

// A publicOnly offers a key that it cannot sign with.
type publicOnly struct{ ssh.Signer }

func (publicOnly) Sign(io.Reader, []byte) (*ssh.Signature, error) { return nil, errors.New("locked") }

func TestOfferedKeyIsNotAnIdentity(t *testing.T) {
	h := listen(t, Config{}, defaultTiming)
	client := must(ssh.Dial("tcp", h.addr, &ssh.ClientConfig{
		HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		Auth:            []ssh.AuthMethod{ssh.PublicKeys(publicOnly{termtest.NewSigner(t)}), ssh.KeyboardInteractive(nil)},
	}))
	defer func() { _ = client.Close() }()
	shell(client)
	if v := await(t, "a visitor", h.visitors); v.Key != "" {
		t.Errorf("got key %q, want a guest", v.Key)
	}
}

func TestVisitor(t *testing.T) {
	h := listen(t, Config{}, timing{time.Millisecond, time.Minute, time.Minute})
	s := termtest.SSH(t, h.addr, "a\x1b[2Jnn\n", nil, 100, 30, "TERM=linux", "NO_COLOR=1")
	v := await(t, "a visitor", h.visitors)
	if got, want := fmt.Sprint(v.User, v.Env, v.Width, v.Height), "ann[NO_COLOR=1 TERM=linux] 100 30"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}

	// Resizes are neither queued nor counted as requests.
	for n := range 2 * DefaultMaxRequests {
		s.Resize(10, 1+n%5)
	}
	s.Resize(50, 20)
	s.Type("w")
	must(io.CopyN(v.Out, v.In, 1))
	s.WaitFor("w")
	for await(t, "the last size", v.Resized) != (Size{50, 20}) {
	}

	for tick := time.Tick(time.Millisecond); v.RoundTrip() == 0; {
		<-tick
	}
	s.Cut()
	await(t, "the game to end", h.left)
	await(t, "ServeConn to return", h.served)
}

func TestLastWords(t *testing.T) {
	h := listen(t, Config{Play: func(_ context.Context, v Visitor) (string, error) {
		switch v.User {
		case "kicked":
			return "unsaid", errors.New("you were \x1b[31mkicked\a")
		case "unlucky":
			panic("boom")
		}
		return "Farewell.\nCome again.", nil
	}}, defaultTiming)
	for _, c := range []struct {
		user, want string
		status     int
	}{
		{"kicked", "you were kicked\r\n", 1},
		{"unlucky", errCrashed.Error() + "\r\n", 1},
		{"ann", "Farewell.\r\nCome again.\r\n", 0},
	} {
		s := termtest.SSH(t, h.addr, c.user, nil, 80, 24)
		if status := s.ExitStatus(); status != c.status || string(s.Raw()) != c.want {
			t.Errorf("%s: got %q and %d, want %q and %d", c.user, s.Raw(), status, c.want, c.status)
		}
	}
}

func TestNoTerminal(t *testing.T) {
	h := listen(t, Config{}, defaultTiming)
	session := must(termtest.Dial(t, h.addr, "ann", nil).NewSession())
	var out strings.Builder
	session.Stdout = &out
	must(0, session.Shell())
	exit, _ := errors.AsType[*ssh.ExitError](session.Wait())
	if want := "cango needs a terminal: connect with ssh -t\n"; out.String() != want || exit == nil || exit.ExitStatus() != 1 {
		t.Errorf("got %q and %v, want %q and 1", &out, exit, want)
	}
	if len(h.visitors) > 0 {
		t.Error("a game was started")
	}
}

func TestClosingTheChannelEndsTheGame(t *testing.T) {
	h := listen(t, Config{}, timing{time.Minute, time.Minute, time.Millisecond})
	session := shell(termtest.Dial(t, h.addr, "ann", nil))
	await(t, "a visitor", h.visitors)
	_ = session.Close()
	await(t, "the game to end", h.left)
	await(t, "the vacant connection to be closed", h.served)
}

func TestNewRefusesBadConfig(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	play := func(context.Context, Visitor) (string, error) { return "", nil }
	for want, c := range map[string]Config{
		"host key": {Play: play},
		"a game":   {Key: key},
		"negative": {Key: key, Play: play, MaxChannels: -1},
	} {
		if _, err := New(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
