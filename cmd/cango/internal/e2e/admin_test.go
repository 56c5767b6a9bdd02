package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/cango/cango/internal/keyfile"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/test/termtest"
)

// admin runs cango admin on the server's data folder, and returns what it printed.
func (s *server) admin(args ...string) string {
	s.t.Helper()
	out, err := cango(s.t, append([]string{"admin", "--data", s.data}, args...)...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("admin %v: %v: %s", args, err, out)
	}
	return string(out)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	if !containsAll(text, parts...) {
		t.Errorf("got %q; want it to hold %q", text, parts)
	}
}

func TestAdminSaysKicksAndMutes(t *testing.T) {
	t.Parallel()
	// Too long a path to be a socket's address.
	s := serve(t, yard, func(s *host.Settings) { s.Data = filepath.Join(s.Data, strings.Repeat("long", 30)) })
	ann, bob := s.overSSH("ann").play(), s.robot("bob")
	wantText(t, s.admin("status"), "health", "ok", "2 of 500", "yard")
	wantText(t, s.admin("who"), "ann", "127.0.0.1:", "SHA256:")
	s.admin("say", "back", "in \x1b[2Jfive")
	ann.WaitFor("back in five")

	s.admin("mute", "BOB", "spam")
	bob.asks("hello", "You are muted: spam")
	bob.asks("/w ann hello", "You are muted")
	s.admin("unmute", "bob")
	bob.asks("hello again", "bob: hello again")

	s.admin("kick", "ann", "be nice")
	wantError(t, ann.exit(), "kicked from the server: be nice")
	bob.until("her body to go", func() bool { return len(bob.Objects) == 0 })
	if !ann.Restored() {
		t.Error("the terminal was not restored")
	}
	info, err := os.Stat(filepath.Join(s.data, "admin"))
	if check(t, err); runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("the socket's folder has mode %v", info.Mode())
	}
}

func TestBansOutlastARestart(t *testing.T) {
	t.Parallel()
	s, key := serve(t, yard), termtest.NewSigner(t)
	ann := s.withKey("ann", key).play()
	s.admin("ban", "ann", "cheating", "--for", "2h")
	wantError(t, ann.exit(), "banned from this server until", "cheating")
	s.stop()

	s = serve(t, yard, func(next *host.Settings) { next.Data = s.data })
	wantError(t, s.withKey("other", key).exit(), "banned")
	bob := s.overTCP("bob").play()
	wantText(t, s.admin("list"), "ban", "ann", "cheating")
	s.admin("unban", "ann")
	s.admin("ban", "127.0.0.0/8")
	wantError(t, bob.exit(), "banned")
	wantError(t, s.withKey("guest", nil).exit(), "banned")
	s.admin("unban", "127.0.0.0/8")
	s.admin("ban", "ann", "--for", time.Nanosecond.String())
	s.withKey("ann", key).play()
}

func TestABackupOfALiveServerRestores(t *testing.T) {
	t.Parallel()
	maps, keys, file := draw(t, twoRooms), t.TempDir(), filepath.Join(t.TempDir(), "world.tar.gz")
	s := serve(t, "", func(s *host.Settings) { s.Maps = maps })
	link := newProxy(t, s.tcp)
	ann := newRobot(t, link.addr, keys, "ann", false)
	ann.do("move right", "move right", "wait 1000")
	s.admin("backup", file)
	ann.do("buy potion") // play goes on, and this is not in the backup
	if out, err := cango(t, "admin", "restore", file, "--data", s.data).CombinedOutput(); err == nil {
		t.Errorf("it restored over a live server: %s", out)
	}

	fresh := &server{t: t, data: filepath.Join(t.TempDir(), "new")}
	fresh.admin("restore", file)
	link.lead(serve(t, "", func(s *host.Settings) { s.Maps, s.Data = maps, fresh.data }).tcp)
	again := newRobot(t, link.addr, keys, "ann", false) // which would refuse another server key
	if again.wantAt("market", 3, 1); again.Me.Gold != ann.Me.Gold+20 {
		t.Errorf("restored with %d gold", again.Me.Gold)
	}
	was, _ := keyfile.Load(filepath.Join(s.data, "ssh_host_key"))
	if is, _ := keyfile.Load(filepath.Join(fresh.data, "ssh_host_key")); len(is) == 0 || !is.Equal(was) {
		t.Error("the SSH key was not restored")
	}
}
