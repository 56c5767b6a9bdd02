package e2e

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/test/termtest"
	"github.com/cango/cango/proto"
)

func TestAFullServerSaysSo(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		s := serve(t, yard, func(s *host.Settings) { s.Server.Limits.Players = 1 })
		ann, bob := s.robot("ann"), open(s, "bob")
		bob.Type(enter)
		bob.WaitFor("The server is full")
		ann.leave()
		bob.play()
	})
}

func TestLimitsForEachAddress(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		limited := func(loopback bool) *server {
			return serve(t, yard, func(s *host.Settings) {
				s.Server.Limits.ConnectionsPerAddress, s.Server.Limits.AccountsPerAddress, s.Server.Limits.Loopback = 2, 1, loopback
			})
		}
		s := limited(true)
		s.robot("ann")
		bob := open(s, "bob")
		bob.Type(enter)
		bob.WaitFor("Too many new accounts")
		wantError(t, open(s, "cat").exit(), "Too many connections from your address: the limit is 2")

		s = limited(false)
		s.robot("ann")
		s.robot("bob")
		open(s, "cat").play()
	})
}

// wantClosed waits for the server to hang up on a socket.
func wantClosed(t *testing.T, conn net.Conn) {
	t.Helper()
	check(t, conn.SetDeadline(time.Now().Add(patience)))
	if _, err := io.Copy(io.Discard, conn); err != nil && strings.Contains(err.Error(), "timeout") {
		t.Error("the server kept the socket open")
	}
}

func socket(t *testing.T, addr string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", addr)
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestUnfinishedHandshakesKeepNobodyOut(t *testing.T) {
	t.Parallel()
	s := serve(t, yard, func(s *host.Settings) { s.Server.Limits.Handshakes, s.Server.Limits.HandshakeTimeout = 1, time.Hour })
	idler := socket(t, s.ssh)
	_, err := idler.Read(make([]byte, 1)) // the server's version, so it has been counted
	check(t, err)
	s.robot("ann")
	wantClosed(t, idler)

	s = serve(t, yard, func(s *host.Settings) { s.Server.Limits.HandshakeTimeout = 50 * time.Millisecond })
	wantClosed(t, socket(t, s.tcp))
	wantClosed(t, socket(t, s.ssh))
}

func TestAnIdlePlayerIsWarnedAndLetGo(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		ann := open(serve(t, yard, func(s *host.Settings) { s.Server.Limits.Idle = 3 * time.Second }), "ann")
		ann.Type(enter)
		wantError(t, ann.exit(), "idle for 3s")
		if !ann.Restored() || !strings.Contains(string(ann.Raw()), "soon") {
			t.Error("no warning, or the terminal was not restored")
		}
	})
}

func TestLimitsOnWhatAPlayerSends(t *testing.T) {
	t.Parallel()
	s := serve(t, yard, func(s *host.Settings) {
		s.Server.Limits.ChatPerMinute, s.Server.Limits.ChatBurst, s.Server.Limits.MessageBytes, s.Server.Limits.Streams = 1, 2, 1024, 5
		s.Terminal.Paste, s.Terminal.Width, s.Terminal.Height = 5, 50, 14
	})
	bob := s.robot("bob")
	bob.do("say one", "say two")
	bob.asks("three", "chatting too fast")

	ann := s.overSSH("ann").play()
	ann.Type("\r\x1b[200~abcdefghij\x1b[201~!\r")
	bob.hears("ann: abcde!\n")
	if lines := strings.Split(strings.TrimRight(ann.Text(), "\n"), "\n"); len(lines) > 14 || strings.Contains(ann.Text(), "Nearby") {
		t.Errorf("more than 50x14 is drawn:\n%s", ann.Text())
	}

	r := s.raw()
	r.open(99) // a spare stream is allowed for
	r.enter().send(chat, &proto.C_Chat{Text: strings.Repeat("x", 1100)})
	wantText(t, r.waitEnd().GetReason(), "limit of 1024 bytes")
}

func TestAPrivateServer(t *testing.T) {
	t.Parallel()
	listed, stranger := termtest.NewSigner(t), termtest.NewSigner(t)
	fingerprint := ssh.FingerprintSHA256(stranger.PublicKey())
	s := serve(t, yard, func(s *host.Settings) { s.Allow = []string{string(ssh.MarshalAuthorizedKey(listed.PublicKey()))} })
	s.withKey("ann", listed).play()
	wantError(t, s.withKey("bob", stranger).exit(), "private", "SHA256:")
	wantError(t, s.withKey("guest", nil).exit(), "private")
	s.admin("allow", fingerprint)
	bob := s.withKey("bob", stranger).play()
	s.admin("disallow", fingerprint)
	wantError(t, bob.exit(), "private")
}

func TestAnInvitePassword(t *testing.T) {
	t.Parallel()
	s, key := serve(t, yard, func(s *host.Settings) { s.Server.Password, s.Server.MOTD = "open sesame", "Mind the rats" }), termtest.NewSigner(t)
	r := s.raw().greet()
	r.send(control, entering(proto.PlayerType_PLAYER_TYPE_KNIGHT))
	wantText(t, r.waitEnd().GetReason(), "password was not given")

	ann := s.withKey("ann", key)
	ann.Type("guess\r")
	ann.WaitFor("That is not the password")
	ann.Type("open sesame\r")
	ann.WaitFor("Mind the rats")
	ann.play()
	s.withKey("ann", key).play() // the key is remembered

	bob := s.overTCP("bob")
	bob.Type(strings.Repeat("guess\r", 4) + "open sesame\r")
	wantError(t, bob.exit(), "Too many wrong passwords")
	if strings.Contains(s.log.String()+string(ann.Raw()), "sesame") {
		t.Error("the password was shown or logged")
	}
}

func TestMetricsHealthAndAQuietLog(t *testing.T) {
	t.Parallel()
	s := serve(t, yard, func(s *host.Settings) { s.Metrics = "127.0.0.1:0" })
	ann := s.robot("ann")
	ann.do("say a secret", "move right", "move right", "wait 200")
	s.raw().send(control, entering(0))
	s.log.waitFor("not a hello")
	wantText(t, s.get("/healthz"), "200 ok")
	wantText(t, s.get("/debug/pprof/goroutine?debug=1"), "200 goroutine profile")
	wantText(t, s.get("/metrics"), "cango_players 1\n", `cango_commands_total{outcome="done"} 2`, `cango_refusals_total{reason="protocol"} 1`,
		"cango_room_update_seconds_count", "cango_room_queue_depth", `cango_bytes_total{direction="out"}`, "cango_corrections_total 0", "cango_save_delay_seconds")
	if strings.Contains(s.log.String(), "secret") {
		t.Error("chat was logged")
	}
}

func TestAProxyHeaderCountsOnlyFromAListedAddress(t *testing.T) {
	t.Parallel()
	balanced := func(s *server, from string) *proxy {
		link := newProxy(t, s.tcp)
		link.preface("PROXY TCP4 " + from + " 127.0.0.1 4000 7777\r\n")
		return link
	}
	s := serve(t, yard, func(s *host.Settings) { s.Proxies, s.Server.Limits.ConnectionsPerAddress = []string{"127.0.0.1"}, 1 })
	one, other := balanced(s, "192.0.2.1"), balanced(s, "192.0.2.2")
	s.through(one.addr, t.TempDir(), "ann").play()
	bob := s.through(other.addr, t.TempDir(), "bob").play()
	wantError(t, s.through(one.addr, t.TempDir(), "cat").exit(), "Too many connections")
	wantText(t, s.admin("who"), "192.0.2.1:4000")
	s.admin("ban", "192.0.2.2")
	wantError(t, bob.exit(), "banned")
	s.overTCP("direct").play() // as another node, or a health check, would

	s = serve(t, yard)
	wantError(t, s.through(balanced(s, "192.0.2.1").addr, t.TempDir(), "liar").exit(), "cannot reach")
}
