package e2e

import (
	"strings"
	"testing"

	"github.com/cango/cango/internal/test/termtest"
)

const corridor = `
########
########
#@.....#
########`

func TestPlayersSeeEachOtherAndAreStopped(t *testing.T) {
	t.Parallel()
	s := serve(t, corridor)
	ann := s.overSSH("ann").play()
	ann.Type("ddd")
	ann.waitAt("@▸", 4, 2)

	bob := s.overTCP("bob").play()
	bob.waitAt("@", 1, 2)
	bob.waitAt("K▸", 4, 2)
	bob.WaitFor("▀ann▀") // on the wall above her
	ann.waitAt("K", 1, 2)
	ann.WaitFor("bob▀")

	// A wall only turns her.
	ann.Type("w")
	ann.waitAt("@▴", 4, 2)
	bob.waitAt("K▴", 4, 2)

	// His run ends beside her, and one more step does not get him past.
	bob.Type("D")
	ann.waitAt("K▸", 3, 2)
	bob.Type("ds")
	ann.waitAt("K▾", 3, 2)
	bob.waitAt("@▾", 3, 2)

	ann.Type("D")
	bob.waitAt("K▸", 6, 2)
}

func TestChat(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	ann, bob := s.overSSH("ann").play(), s.overTCP("bob").play()
	ann.Type(enter + "qq wasd?" + enter)
	bob.WaitFor("ann: qq wasd?")
	bob.Type(enter + "цф ㅈㅁ 안녕" + enter)
	ann.WaitFor("bob: цф ㅈㅁ 안녕")
	bob.WaitFor("bob: цф ㅈㅁ 안녕")
	bob.waitAt("K▾", 1, 2) // what she typed did not move her
}

func TestChatCarriesNoEscapeSequences(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	ann := s.overSSH("ann").play()
	s.robot("bob").do("say \x1b]0;title\x07hello")
	ann.WaitFor("hello")
	if raw := string(ann.Raw()); strings.Contains(raw, "\x1b]0;") || strings.Contains(raw, "\x07") {
		t.Errorf("the sequence reached her terminal: %q", raw)
	}
}

func TestHelp(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		ann := open(serve(t, yard), "ann").play()
		ann.Type("?")
		ann.WaitFor("Whirl: Double damage")
		ann.Type("d")
		ann.waitGone("Whirl: Double damage")
		ann.waitAt("@▸", 2, 2)
	})
}

func TestResize(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		ann := open(serve(t, yard), "ann").play()
		ann.resize(40, 12)
		ann.WaitFor("HP 200/200")
		ann.Type("d")
		ann.waitAt("@▸", 2, 2)

		ann.resize(20, 5)
		ann.WaitFor("Window too small.")

		ann.resize(160, 48)
		ann.Wait("the panel at the new right edge", func(string) bool {
			x, _, _ := ann.Find("Nearby")
			return x > 120
		})
		ann.Type("d")
		ann.waitAt("@▸", 3, 2)
	})
}

func TestLeaving(t *testing.T) {
	t.Parallel()
	for name, keys := range map[string]string{"q y": "qy", "q Enter": "q" + enter, "Ctrl+C": ctrlC} {
		t.Run(name, func(t *testing.T) {
			eachDoor(t, func(t *testing.T, open door) {
				s := serve(t, yard)
				ann, bob := open(s, "ann").play(), s.overSSH("bob").play()
				bob.WaitFor("ann")
				if ann.Restored() {
					t.Fatal("the game has not taken over the terminal")
				}
				ann.Type(keys)
				check(t, ann.exit())
				if !ann.Restored() {
					t.Error("the terminal was not restored")
				}
				bob.waitGone("ann")
				s.log.waitFor("player left", "name=ann")
			})
		})
	}
}

func TestAnotherKeyCallsOffLeaving(t *testing.T) {
	t.Parallel()
	ann := serve(t, yard).overSSH("ann").play()
	ann.Type("q")
	ann.WaitFor("Leave? Press y or Enter.")
	ann.Type("dqd")
	ann.waitAt("@▸", 3, 2)
}

func TestKeysBeforeTheFirstPaintCount(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		ann := open(serve(t, yard), "ann")
		ann.Type(enter + "dd")
		ann.WaitFor("Welcome, ann.")
		ann.waitAt("@▸", 3, 2)
	})
}

func TestMonstersPatrol(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		ann := open(serve(t, `+++
[legend]
"P" = { monster = "skeleton", patrol = [[6, 1], [3, 1]] }
+++
########
#@#P...#
#.######
########`), "ann").play()
		ann.WaitFor("Skeleton")
		ann.waitAt("s▸", 6, 1)
		ann.waitAt("s◂", 3, 1)
	})
}

func TestGuestsPlayButAreNotKept(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	guest := s.withKey("ann", nil)
	guest.WaitFor("You are a guest")
	guest.WaitFor("ssh-keygen")
	guest.play().Type("d")
	guest.waitAt("@▸", 2, 2)
	guest.Type("qy")
	check(t, guest.exit())
	s.log.waitFor("player left", "name=ann")

	s.withKey("ann", nil).play().waitAt("@▾", 1, 2)
}

func TestATakenNameIsRefusedInAnyCase(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	s.robot("ann")
	other := s.withKey("ann", termtest.NewSigner(t))
	other.WaitFor("ann2")
	other.Type("ANN" + enter)
	other.WaitFor("The name ANN is taken.")
	other.Type("E" + enter)
	other.WaitFor("Welcome, ANNE.")
}

func TestStoppingTheServerTellsSSHPlayers(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	ann := s.overSSH("ann").play()
	s.stop()
	wantError(t, ann.exit(), "The server is stopping.")
	if !ann.Restored() {
		t.Error("the terminal was not restored")
	}
}
