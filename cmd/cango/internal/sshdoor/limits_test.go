package sshdoor

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/internal/test/termtest"
)

func TestOnlyGamesAreServed(t *testing.T) {
	h := listen(t, Config{}, defaultTiming)
	client := termtest.Dial(t, h.addr, "ann", nil)
	session := must(client.NewSession())
	for _, request := range []string{"exec", "subsystem", "x11-req", "auth-agent-req@openssh.com"} {
		if must(session.SendRequest(request, true, ssh.Marshal(struct{ Name string }{"sftp"}))) {
			t.Errorf("%s was granted", request)
		}
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a remote forward was granted")
	}
	_, err := client.Dial("tcp", h.addr)
	if refusal, ok := errors.AsType[*ssh.OpenChannelError](err); !ok || refusal.Reason != ssh.Prohibited {
		t.Errorf("a local forward got %v", err)
	}
}

func TestChannelsAreCapped(t *testing.T) {
	h := listen(t, Config{MaxChannels: 2}, defaultTiming)
	client := termtest.Dial(t, h.addr, "ann", nil)
	must(client.NewSession())
	must(client.NewSession())
	if _, err := client.NewSession(); err == nil || !strings.Contains(err.Error(), "too many sessions") {
		t.Errorf("a third session got %v", err)
	}
}

func TestVariablesAreCapped(t *testing.T) {
	h := listen(t, Config{}, defaultTiming)
	session := must(termtest.Dial(t, h.addr, "ann", nil).NewSession())
	if session.Setenv("LONG", strings.Repeat("x", maxVariable)) == nil {
		t.Error("a long variable was accepted")
	}
	for n := range maxEnv + 1 {
		if err := session.Setenv(fmt.Sprint("V", n), "x"); (err == nil) != (n < maxEnv) {
			t.Errorf("variable %d got %v", n, err)
		}
	}
}

func TestRequestsAreCapped(t *testing.T) {
	const limit = 5
	h := listen(t, Config{MaxRequests: limit}, defaultTiming)
	client := termtest.Dial(t, h.addr, "ann", nil)
	for n := range limit + 1 {
		if _, _, err := client.SendRequest("keepalive@openssh.com", true, nil); err != nil {
			t.Fatalf("keepalive %d got %v", n, err)
		}
		if _, _, err := client.SendRequest("other", true, nil); (err == nil) != (n < limit) {
			t.Fatalf("request %d got %v", n, err)
		}
	}
	await(t, "the connection to be closed", h.served)
}

func TestSilentClientsTimeOut(t *testing.T) {
	h := listen(t, Config{HandshakeTimeout: time.Millisecond}, defaultTiming)
	conn := must(net.Dial("tcp", h.addr))
	defer func() { _ = conn.Close() }()
	await(t, "the handshake to be given up", h.admitted)
	await(t, "the connection to be closed", h.served)

	h = listen(t, Config{HandshakeTimeout: time.Second}, defaultTiming)
	termtest.Dial(t, h.addr, "ann", nil)
	await(t, "a client that starts no game to be closed", h.served)
}

func TestStalledWriteDropsTheConnection(t *testing.T) {
	h := listen(t, Config{}, timing{time.Minute, time.Second, time.Minute})
	shell(termtest.Dial(t, h.addr, "ann", nil)) // and never read it
	const moreThanAWindow = 4 << 20
	if _, err := await(t, "a visitor", h.visitors).Out.Write(make([]byte, moreThanAWindow)); !errors.Is(err, io.EOF) {
		t.Errorf("the write returned %v", err)
	}
	await(t, "the connection to be closed", h.served)
}

func TestUnansweredKeepaliveDropsTheConnection(t *testing.T) {
	h := listen(t, Config{HandshakeTimeout: time.Hour}, timing{time.Minute, 50 * time.Millisecond, time.Minute})
	client, _, _, err := ssh.NewClientConn(must(net.Dial("tcp", h.addr)), h.addr, &ssh.ClientConfig{
		HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		Auth:            []ssh.AuthMethod{ssh.PublicKeys(termtest.NewSigner(t))},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = client.Close() }()
	await(t, "the connection to be closed", h.served)
}
