//go:build unix

package e2e

import (
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/internal/test/termtest"
)

// lacks fails the test if text holds any of the parts.
func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("got %q; want it without %q", text, part)
		}
	}
}

// appoint gives a robot a role, and waits until its node shows that.
func (r *realm) appoint(who *robot, role string) {
	r.t.Helper()
	r.rooms.admin("role", who.Me.Name, role)
	who.until("the mark", func() bool {
		who.do("say /w " + who.Me.Name + " here")
		return len(who.Chat) > 0 && who.Chat[len(who.Chat)-1].Staff
	})
}

func TestReportsReachModeratorsAndWait(t *testing.T) {
	eachRealm(t, twoRooms, func(t *testing.T, r *realm) {
		r.open(freeSpeech...)
		mia, ann, pest := r.robot("mia"), r.rooms.robot("ann"), r.robot("pest")
		r.appoint(mia, "moderator")
		pest.do("say /me spits", "say /w mia in private", "say /w ann you smell")
		ann.hears("you smell")
		pest.leave()
		ann.asks("/report PEST rude", "You have reported pest")
		mia.hears("Report 1: ann reports pest (rude)")
		ann.asks("/report pest rude", "already")
		ann.asks("/report mia bossy", "You have reported mia")
		ann.asks("/report mia again", "Too many reports")
		ann.asks("/reports", "That is for moderators")

		r.restart()
		mia.hears("Open reports: 1.")
		lacks(t, mia.asks("/reports", "1: ann reports pest"), "bossy")
		lacks(t, mia.asks("/reports 1", "pest: /me spits", "(to ann) pest: you smell", "pest (rude): 3 lines above. PgUp"), "in private", "account:")
		mia.asks("/close 2", "no such report")
		mia.asks("/close 1 warned him", "Closed report 1")
		r.doors.log.waitFor("command=close", "by=mia", `reason="warned him"`)
		wantText(t, r.rooms.admin("reports", "1"), "closed by mia", "you smell")
		wantText(t, r.rooms.admin("reports"), "bossy")
		r.rooms.admin("close", "2")
		wantText(t, r.rooms.admin("reports"), "No reports are open")
	})
}

// smallHall holds three, so a fourth comes into a second copy.
var smallHall = map[string]string{
	"hall": "+++\nstart = true\ncapacity = 3\n[legend]\n1 = { portal = \"cellar\" }\n+++\n#.......#\n#..@....#\n#......1#", "cellar": "#..@..#",
}

func TestModeratorsUseTheirPowers(t *testing.T) {
	eachRealm(t, smallHall, func(t *testing.T, r *realm) {
		r.open(freeSpeech...)
		key := termtest.NewSigner(t)
		mia, bob, pest := r.robot("mia"), r.rooms.robot("bob"), r.rooms.withKey("pest", key).play()
		mia.asks("/mute bob", "That is for moderators")
		r.appoint(mia, "moderator")
		mia.do("say behave")
		pest.WaitFor("[staff] mia: behave")

		mia.asks("/mute bob 10 spam", "Give a time with its unit")
		mia.asks("/mute bob 2h --for 3h", "give the time once")
		mia.asks("/mute bob 2h spam", "bob is muted until")
		r.doors.log.waitFor("command=mute", "target=bob", "by=mia", "reason=spam", "for=2h")
		wantText(t, bob.hears("You have been muted until"), " UTC: spam")
		bob.asks("hello", "You are muted until")
		mia.asks("/unmute", "bob, until ", " UTC, by mia (spam)")
		mia.asks("/unmute BOB", "Lifted the mute on bob")
		bob.hears("You are no longer muted")
		bob.until("a voice", func() bool { bob.do("say again"); return strings.Contains(bob.heard(), "bob: again") })

		bob.until("the cellar", func() bool { bob.try("goto 7 2"); return bob.Room == "cellar" })
		mia.until("the way to bob", func() bool { mia.do("say /tp bob"); return mia.Room == "cellar" })
		r.doors.log.waitFor("command=tp target=bob", "by=mia")
		r.robot("cat")
		r.robot("dan") // and the first hall is full
		r.rooms.admin("tp", "mia", "pest")
		mia.sees("pest")
		mia.until("word of where she is", func() bool { mia.do("say /who"); return strings.Contains(mia.heard(), "mia (knight 1, hall)") })
		mia.asks("/bring bob", "Bringing bob to you")
		bob.sees("pest")

		mia.asks("/rename pest b0b", "looks like")
		mia.asks("/rename pest Admin", "will not do")
		mia.asks("/rename pest Pat rude name", "pest is now Pat")
		wantError(t, pest.exit(), "changed your name to Pat")
		pest = r.doors.withKey("pest", key).playUntil("Welcome, Pat")
		mia.until("Pat", func() bool { mia.do("say /kick pat cool off"); return strings.Contains(mia.heard(), "Kicked Pat") })
		wantError(t, pest.exit(), "kicked from the server: cool off")
		mia.asks("/ban pat cheating --for 7d", "Pat is banned until")
		wantError(t, r.rooms.withKey("pest", key).exit(), "banned", "cheating")
		wantText(t, r.rooms.admin("list"), "cheating (by mia)")

		r.rooms.admin("role", "mia", "none")
		mia.asks("/unban pat", "That is for moderators")
	})
}

func TestAModeratorCannotActOnAnAdmin(t *testing.T) {
	t.Parallel()
	s, key := serve(t, yard, freely), termtest.NewSigner(t)
	mia, boss := s.robot("mia"), s.withKey("boss", key).play()
	guest := s.withKey("gus", nil).play()
	s.admin("role", "mia", "moderator")
	s.admin("role", "boss", "admin")
	s.admin("mute", "boss", "--for", "1h")
	for _, command := range []string{"kick boss", "mute boss", "unmute boss", "ban BOSS", "bring boss", "rename boss x", "ban " + ssh.FingerprintSHA256(key.PublicKey())} {
		mia.asks("/"+command, "cannot do that to an admin")
	}
	s.log.waitFor("command=kick", "done=false", "by=mia")
	s.admin("unmute", "boss")
	mia.asks("/unmute mia", "no such mute")
	s.admin("mute", "mia")
	mia.asks("/unmute mia", "yourself")
	mia.asks("/ban 0.0.0.0/0", "too many addresses")
	s.admin("ban", "192.0.2.1")
	mia.asks("/ban 192.0.2.1 1s", "only the host")

	ann := s.robot("ann")
	lacks(t, mia.asks("/ban gus", "gus is banned", "all guests and new accounts"), "127.0.0.1")
	wantError(t, guest.exit(), "banned")
	ann.asks("spared", "ann: spared")
	boss.told(enter+"still here"+enter, "boss: still here")
	s.withKey("boss", key).play()
	mia.asks("/unban gus", "Lifted")
}

func TestAModeratorCannotChangeAHigherRuling(t *testing.T) {
	t.Parallel()
	s := serve(t, yard, freely)
	mia, boss, pest := s.robot("mia"), s.robot("boss"), s.robot("pest")
	s.admin("role", "mia", "moderator")
	s.admin("role", "boss", "admin")
	s.log.waitFor("command=role", "target=boss", "role=admin")
	mia.do("say /tp boss")
	mia.until("word of her going", func() bool { return strings.Contains(mia.heard(), "You go to boss.") })
	wantText(t, s.admin("mute", "pest", "3rd", "warning"), "for ever  3rd warning")
	pest.hears("You have been muted for ever: 3rd warning")
	wantText(t, s.admin("mute", "pest", "2h", "spam"), "until 2", "Z  spam")
	mia.asks("/mute pest 1s", "made by the host")
	mia.asks("/unmute pest", "made by the host")
	boss.asks("/mute pest 3h", "pest is muted")
	mia.asks("/mute pest 1s", "made by boss")
	mia.asks("/unmute pest", "made by boss")
	boss.asks("/mute pest 200ms", "pest is muted")
	pest.hears("You are no longer muted")
	mia.asks("/mute pest 1h", "pest is muted")
}
