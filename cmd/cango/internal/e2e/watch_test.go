//go:build unix

package e2e

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/test/termtest"
)

var gallery = map[string]string{
	"hall":   "+++\ntitle = \"The Hall\"\nstart = true\n[legend]\n1 = { portal = \"cellar\" }\n+++\n#@..1#\n#....#",
	"cellar": "+++\ntitle = \"The Cellar\"\nprivate = true\n[legend]\n1 = { portal = \"hall\" }\n+++\n#@$.1#",
}

// watcher runs a command over SSH, as a guest if key is nil.
func (s *server) watcher(name string, key ssh.Signer, command string) *player {
	return s.seated(termtest.Run(s.t, termtest.Dial(s.t, s.ssh, name, key), command, 100, 30))
}

func (r *robot) watchedBy(n int) {
	r.t.Helper()
	r.until("its watchers", func() bool { return r.Watchers == n })
}

func TestAWatcherFollowsAPlayerAndHearsOnlyTheRoom(t *testing.T) {
	eachRealm(t, gallery, func(t *testing.T, r *realm) {
		r.open(freeSpeech...)
		ann, bob := r.rooms.traveller("ann"), r.robot("bob")
		cat := r.doors.watcher("cat", nil, "watch")
		cat.WaitFor("ann, knight 1, The Hall")
		cat.told(enter, "Watching ann")
		ann.watchedBy(1)
		if ann.do("look"); ann.kinds() != "knight" {
			t.Errorf("a watcher has a body: %+v", ann.Objects)
		}
		ann.asks("/invite bob", "You have invited")
		bob.hears("invites you")
		bob.do("say /accept")
		ann.hears("You are in a party")
		ann.do("say /w bob a secret", "say /p another secret", "say /link", "say in the open")
		cat.WaitFor("ann: in the open")
		if seen := string(cat.Raw()); strings.Contains(seen, "secret") || strings.Contains(seen, "/link") {
			t.Errorf("a watcher has seen:\n%s", cat.Text())
		}
		cat.told(enter+"go on"+enter, "cat (watching): go on")
		bob.hears("cat: go on")
		cat.told("/w ann psst"+enter, "That is for players")
		r.doors.admin("mute", "cat", "heckling")
		cat.told(enter+"boo"+enter, "You are muted")

		ann.do("goto 4 0")
		cat.WaitFor("$") // in the cellar, whose name the hall shows too
		ann.do("move right")
		cat.WaitFor(" gold")
		ann.do("say /depths")
		cat.WaitFor("Floor 1: ")
		ann = ann.again(r.doors.server)
		ann.watchedBy(1)
		cat.told("\t", "Watching bob")
		ann.watchedBy(0)
		cat.told("q", "1 watching")
		cat.Type("q")
		check(t, cat.exit())
	})
}

func TestPlayersChooseWhoWatches(t *testing.T) {
	eachRealm(t, gallery, func(t *testing.T, r *realm) {
		r.open(freeSpeech...)
		ann, key := r.robot("ann"), termtest.NewSigner(t)
		troll := r.rooms.withKey("troll", key).play()
		troll.Type("qy")
		check(t, troll.exit())
		troll = r.rooms.watcher("innocent", key, "watch ANN")
		troll.WaitFor("Watching ann")
		ann.asks("/ignore troll", "You will not hear")
		troll.WaitFor("ann would rather not be watched.")
		ann.asks("/unignore troll", "again")
		troll.WaitFor("Watching ann")
		ann.asks("/private", "Nobody can watch you now")
		troll.WaitFor("ann would rather not be watched.")
		r.restart()
		ann.do("look")
		troll = r.rooms.watcher("innocent", key, "watch ann")
		troll.WaitFor("ann would rather not be watched.")
		troll.told("q", "Nobody is playing")
	})
}

func TestTodaysRunIsHiddenUntilOneHasTried(t *testing.T) {
	eachRealm(t, stairhead, func(t *testing.T, r *realm) {
		r.open(freeSpeech...)
		ann, key := r.robot("ann"), termtest.NewSigner(t)
		ann.do("say /daily")
		ann.reaches(1)
		watching := r.rooms.watcher("bob", key, "watch ann")
		watching.WaitFor("Finish your own try first")
		bob := r.rooms.withKey("bob", key).play()
		bob.told("/daily"+enter, "daily 0:0")
		underWay := regexp.MustCompile(`daily 0:(0[2-9]|[1-5]\d)`).MatchString
		bob.Wait("some seconds to pass", underWay)
		if !strings.Contains(watching.Text(), "Finish your own try first") {
			t.Errorf("during his own try he sees:\n%s", watching.Text())
		}
		bob.told("/giveup"+enter+"y", "Enter: again")
		watching.WaitFor("Floor 1: ")

		stranger := r.doors.watcher("cat", nil, "watch")
		stranger.WaitFor("bob (knight), floor 1")
		stranger.WaitFor("locked")
		stranger.told("\x1b[A"+enter, "Have your own try first")
		watching.told("q", "bob (knight), floor 1")
		watching.Type("\x1b[A" + enter)
		watching.Wait("the replay's clock", underWay)
		watching.told("q", "Best runs of ")
		bob.Type("\x1b[27u")
		bob.told("/private"+enter, "Nobody can watch you now")
		watching.waitGone("Best runs of ")
	})
}

func TestWatchingFromTheTitleAndFromPlay(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		s := serve(t, "+++\npvp = true\n+++\n#@.#")
		bob := s.robot("bob")
		ann := open(s, "ann")
		ann.WaitFor("Who goes there?")
		ann.told("\x1b[B"+enter, "bob, knight 1")
		ann.told(enter, "Watching bob")
		ann.WaitFor("hidden")
		ann.told("q", "Playing now")
		ann.told("q", "Who goes there?")
		ann.told("\x1b[A"+enter, "Welcome, ann")
		ann.told("/watch bob"+enter, "Watching bob")
		bob.watchedBy(1)
		bob.until("a blow to land", func() bool { bob.do("attack"); return bob.Objects[0].HP < bob.Objects[0].MaxHP })
		ann.WaitFor("You are wanted back here.")
		bob.watchedBy(0)
		ann.told("/watch bob"+enter, "You are in a fight.")
	})
}

func TestWatchersHaveALimitOfTheirOwnAndNeedLeave(t *testing.T) {
	t.Parallel()
	s := serve(t, yard, func(s *host.Settings) { s.Server.Limits.Players, s.Server.Limits.Watchers = 1, 1 })
	s.watcher("first", nil, "watch").WaitFor("Nobody is playing")
	wantError(t, s.watcher("second", nil, "watch").exit(), "the limit is 1 watchers")
	s.robot("ann")

	s = serve(t, yard, func(s *host.Settings) { s.Server.Private = true })
	wantError(t, s.watcher("stranger", termtest.NewSigner(t), "watch").exit(), "This server is private")
	for _, command := range []string{"ls", "watch a b", "watch;ls", "Watch", ""} {
		session, err := termtest.Dial(t, s.ssh, "stranger", nil).NewSession()
		check(t, err)
		if session.Start(command) == nil {
			t.Errorf("%q was run", command)
		}
	}
}
