//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/test/termtest"
	"github.com/cango/cango/proto"
)

func freely(s *host.Settings) { s.Server.Limits.ChatBurst = 1000 }

// refusal returns why a key cannot enter with a name.
func (s *server) refusal(home, name string) string {
	r, _ := s.welcomed(home, name)
	r.send(control, &proto.C_Control{Message: &proto.C_Control_Enter{Enter: &proto.C_Enter{Name: name}}})
	return r.answer().GetRefused().GetReason()
}

func TestNamesThatCouldPassForOthers(t *testing.T) {
	eachRealm(t, twoRooms, func(t *testing.T, r *realm) {
		words := filepath.Join(t.TempDir(), "words.txt")
		check(t, os.WriteFile(words, []byte("goat\r\nwanderer\r\n"), 0o600))
		r.open("--refused-words", words)
		r.robot("coco").leave()
		r.rooms.withKey("pepe", nil).play()
		for name, want := range map[string][2]string{
			"сосо": {"looks like", "сосо2"}, "рере": {"looks like", ""}, "Adm1n": {"staff", "player"}, "OldGoat": {"refuses", "player"},
		} {
			wantText(t, r.doors.refusal(t.TempDir(), name), want[0])
			if _, welcome := r.doors.welcomed(t.TempDir(), name); want[1] != "" && welcome.GetSuggestedName() != want[1] {
				t.Errorf("for %s, the suggestion is %s", name, welcome.GetSuggestedName())
			}
		}
		r.doors.withKey("СОСО", nil).playUntil("Welcome, СОСО2")
	})
}

func TestACharacterKeepsANameThatIsNowRefused(t *testing.T) {
	t.Parallel()
	s, home := serve(t, yard), t.TempDir()
	newRobot(t, s.tcp, home, "goat", false).leave()
	s.stop()
	words, data := filepath.Join(t.TempDir(), "words.txt"), s.data
	check(t, os.WriteFile(words, []byte("goat"), 0o600))
	s = serve(t, yard, func(next *host.Settings) { next.Data, next.Words = data, words })
	newRobot(t, s.tcp, home, "goat", false)
	wantText(t, s.refusal(home, "goat2"), "refuses")
}

func TestTheWelcomeSaysThatANameIsAnotherKeys(t *testing.T) {
	t.Parallel()
	s, hers, other := serve(t, yard), t.TempDir(), t.TempDir()
	newRobot(t, s.tcp, hers, "ann", false)
	newRobot(t, s.tcp, other, "ann2", false)
	if _, welcome := s.welcomed(hers, "Ann"); welcome.GetNameAdvice() != "" {
		t.Errorf("its owner is told %q", welcome.GetNameAdvice())
	}
	_, welcome := s.welcomed(other, "Ann")
	wantText(t, welcome.GetNameAdvice(), "ann belongs to another key", "/link")
}

func TestIgnoringGoesByAccount(t *testing.T) {
	eachRealm(t, twoRooms, func(t *testing.T, r *realm) {
		r.open(freeSpeech...)
		home := t.TempDir()
		ann, bob := r.robot("ann"), r.rooms.robot("bob")
		newRobot(t, r.rooms.tcp, home, "pest", false).leave()
		gus := r.rooms.withKey("gus", nil).play()
		ann.asks("/ignore pest", "You will not hear")
		ann.asks("/ignore gus", "You will not hear")
		gus.cut()

		twin := newRobot(t, r.rooms.tcp, home, "twin", false)
		twin.do("say hello", "say /me waves", "say /w ann psst", "say /world all", "say /invite ann")
		twin.asks("/give ann gold", "takes no gifts")
		r.rooms.withKey("other", nil).play().told(enter+"boo"+enter, "other: boo")
		r.rooms.watcher("fan", nil, "watch ann").WaitFor("would rather not be watched")
		bob.do("say /world done")
		lacks(t, ann.hears("bob: done"), "twin", "boo")
		ann.asks("/accept", "no such invitation")
		ann.asks("/r who", "Nobody has whispered")
		lacks(t, ann.asks("/ignore", "gus", "pest"), "twin")
		ann.asks("/unignore twin", "not on your list")
		ann.asks("/unignore pest", "again")
		twin.do("say back")
		ann.hears("twin: back")
	})
}

func TestNothingIsAWayRoundAMuteOrALimit(t *testing.T) {
	t.Parallel()
	s, home := serve(t, yard, freely), t.TempDir()
	ann, pest := s.robot("ann"), newRobot(t, s.tcp, home, "pest", false)
	s.robot("cat")
	pest.asks("/invite ann", "You have invited")
	ann.asks("/accept", "in a party")
	for _, command := range []string{"/invite cat", "/call", "/give ann gold"} {
		pest.until("the limit on "+command, func() bool { pest.do("say " + command); return strings.Contains(pest.heard(), "Too many") })
	}
	pest.leave()
	pest = newRobot(t, s.tcp, home, "pest", false)
	pest.asks("/invite cat", "Too many invitations")

	s.admin("mute", "pest")
	for _, command := range []string{"/me waves", "/p hi", "/y hi", "/w ann hi", "/invite cat", "/call", "/give ann gold"} {
		pest.asks(command, "You are muted")
	}
	pest.asks("/report ann insult", "Your reason was left out")
	lacks(t, s.admin("reports"), "insult")
	newRobot(t, s.tcp, home, "twin", false).asks("hi", "You are muted")
	wantText(t, s.refusal(home, "ann_smells"), "new characters while you are muted")
}

func TestWhatGuestsMayDo(t *testing.T) {
	t.Parallel()
	s := serve(t, yard, func(s *host.Settings) { s.Server.Guests = "silent" })
	ann := s.robot("ann")
	s.withKey("gus", nil).play().told(enter+"boo"+enter, "Guests cannot chat")
	fan := s.watcher("fan", nil, "watch ann")
	fan.WaitFor("Watching ann")
	fan.told(enter+"boo"+enter, "Guests cannot chat")
	lacks(t, ann.asks("hello", "ann: hello"), "boo")

	s = serve(t, yard, func(s *host.Settings) { s.Server.Guests = "off" })
	wantError(t, s.withKey("gus", nil).exit(), "takes no guests", "ssh-keygen")
	wantError(t, s.watcher("fan", nil, "watch").exit(), "takes no guests")
	s.withKey("ann", termtest.NewSigner(t)).play()
}

func TestAPrivateServerTriesTheNextKey(t *testing.T) {
	t.Parallel()
	for _, password := range []string{"", "sesame"} {
		hers, other := termtest.NewSigner(t), termtest.NewSigner(t)
		s := serve(t, yard, func(s *host.Settings) {
			s.Allow, s.Server.Password = []string{ssh.FingerprintSHA256(hers.PublicKey())}, password
		})
		s.withKey("ann", hers).play()
		// With no dialogue to fall back on, a client gets in only by a key that is taken.
		getsIn := func(user string, keys ...ssh.Signer) bool {
			client, err := ssh.Dial("tcp", s.ssh, &ssh.ClientConfig{User: user, Auth: []ssh.AuthMethod{ssh.PublicKeys(keys...)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
			return err == nil && client.Close() == nil
		}
		if wrong, next, newcomer := getsIn("ann", other), getsIn("ann", other, hers), getsIn("bob", other); wrong || !next || newcomer != (password != "") {
			t.Errorf("with the password %q: the wrong key %v, the next key %v, a newcomer %v", password, wrong, next, newcomer)
		}
	}
}
