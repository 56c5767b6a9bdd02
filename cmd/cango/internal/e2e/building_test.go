//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/cmd/cango/internal/host"
	"github.com/cango/cango/internal/test/termtest"
)

const ctrlS, ctrlQ, ctrlP = "\x13", "\x11", "\x10"

// chatty lets a test type commands as fast as it likes.
func chatty(s *host.Settings) { s.Server.Limits.ChatBurst = 1000 }

// appoint makes a builder of a player who is in the game.
func (p *player) appoint(name string) *player {
	p.server.t.Helper()
	wantText(p.server.t, p.server.admin("role", name, "builder"), "is now builder")
	return p
}

// edit opens the editor, and waits until it shows a file.
func (p *player) edit(room, file string) {
	p.server.t.Helper()
	p.Type("/edit " + room + enter)
	p.Wait("the editor on "+file, func(screen string) bool {
		top, _, _ := strings.Cut(screen, "\n")
		return strings.Contains(top, file) && !strings.Contains(screen, "Opening")
	})
}

func (p *player) hasMouse() bool {
	raw := string(p.Raw())
	return strings.LastIndex(raw, ansi.SetModeMouseButtonEvent) > strings.LastIndex(raw, ansi.ResetModeMouseButtonEvent)
}

func (s *server) onDisk(name string) string {
	text, err := os.ReadFile(filepath.Join(s.maps, fileOf(name)))
	check(s.t, err)
	return string(text)
}

func TestABuilderDrawsAndAFriendWalksInIt(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		s := serve(t, yard, chatty, func(s *host.Settings) { s.Server.Limits.Streams, s.Server.Limits.MessageBytes = 4, 100 })
		ann := open(s, "ann").play()
		ann.told("/edit"+enter, "That is for builders")
		ann.appoint("ann")
		wantText(t, s.admin("list"), "builder", "ann (SHA256:")
		for x := 2; x <= 4; x++ {
			ann.press("d", "@", x, 2)
		}
		bob := s.overSSH("bob").play()
		ann.edit("", "yard.map")
		if !ann.hasMouse() {
			t.Error("the editor has no mouse")
		}
		bob.WaitFor("ann (building)")
		bob.told("/who"+enter, "building in")
		bob.appoint("bob").told("/edit"+enter, "ann is building yard")
		bob.told("/revert yard"+enter, "no earlier version")

		ann.told(arrowRight+arrowRight+"#"+ctrlS, "Saved yard.map")
		bob.WaitFor("K▸. ▀▀")
		wantText(t, s.onDisk("yard"), "#@....#..#")
		ann.told(ctrlP, "Tester")
		ann.told(ctrlP, "Back from the playtest")
		ann.told(ctrlQ, "Welcome, ann")
		bob.waitGone("(building)")
		ann.press("d", "@", 5, 2)
		if ann.hasMouse() {
			t.Error("play was left with the mouse")
		}

		bob.told("/history"+enter, "2. saved by ann")
		// Each version must reach her before the next is made, or her step may meet the wall of an older one.
		const wall = "@▸▀▀"
		ann.WaitFor(wall)
		bob.told("/revert yard"+enter, "back at version 1")
		wantText(t, s.onDisk("yard"), yard)
		ann.waitGone(wall)
		bob.told("/revert YARD"+enter, "back at version 2")
		ann.WaitFor(wall)
		bob.told("/revert yard 3"+enter, "back at version 3")
		ann.waitGone(wall)
		ann.press("d", "@", 6, 2)
		ann.edit("yard", "yard.map")
		ann.told(ctrlQ, "Welcome, ann")
		ann.Type("qy")
		check(t, ann.exit())
		if !ann.Restored() {
			t.Error("the terminal was not restored")
		}
	})
}

func TestADroppedLinkFreesTheRoomAndKeepsTheWork(t *testing.T) {
	t.Parallel()
	const drawn = "#@#......#"
	t.Run("ssh", func(t *testing.T) {
		t.Parallel()
		s, key := serve(t, yard), termtest.NewSigner(t)
		ann, bob := s.withKey("ann", key).play().appoint("ann"), s.robot("bob")
		ann.edit("", "yard.map")
		ann.Type(arrowRight + "#")
		ann.told("\x1bOP", "Keys")
		ann.cut()
		bob.until("ann to go", func() bool { return !strings.Contains(bob.asks("/who"), "ann") })
		cat := s.overTCP("cat").play().appoint("cat")
		cat.edit("", "yard.map")
		cat.told(ctrlQ, "Welcome, cat")
		ann = s.withKey("ann", key).play()
		ann.edit("", "yard.map")
		ann.told(ctrlS, "Saved")
		wantText(t, s.onDisk("yard"), drawn)
	})
	t.Run("tcp", func(t *testing.T) {
		t.Parallel()
		s := serve(t, yard)
		way := newProxy(t, s.tcp)
		ann := s.through(way.addr, t.TempDir(), "ann").play().appoint("ann")
		ann.edit("", "yard.map")
		resume := way.stall(t) // so that the work never reaches the server by this link
		ann.Type(arrowRight + "#")
		ann.told("\x1bOP", "Keys")
		way.cut()
		resume()
		way.lead(s.tcp)
		ann.WaitFor("The link dropped")
		ann.edit("", "yard.map")
		ann.told(ctrlS, "Saved")
		wantText(t, s.onDisk("yard"), drawn)
	})
}

func TestLosingTheRoleClosesTheEditorAndLosesNoWork(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		s := serve(t, yard)
		ann := open(s, "ann").play().appoint("ann")
		ann.edit("", "yard.map")
		ann.Type(arrowRight + "#")
		ann.told("\x1bOP", "Keys")
		s.admin("role", "ann", "moderator")
		ann.WaitFor("no longer a builder")
		ann.press("w", "@", 1, 1)
		ann.told("/edit"+enter, "That is for builders")
		s.admin("role", "ann", "admin")
		ann.edit("", "yard.map")
		ann.told(ctrlS, "Saved")
		wantText(t, s.onDisk("yard"), "#@#......#")
	})
}

func TestASaveAsksAboutAChangedFileAndIsRefusedIfBroken(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		const hall = "+++\nstart = true\n[legend]\n1 = { portal = \"zoo\", at = \"2\" }\n+++\n#@...1#"
		s := serve(t, "", func(s *host.Settings) {
			s.Maps = draw(t, map[string]string{"hall": hall, "zoo": "+++\n[legend]\n2 = { portal = \"hall\" }\n+++\n2.@.."})
		})
		ann := open(s, "ann").play().appoint("ann")
		ann.edit("", "hall.map")
		ann.told(arrowRight+"$", "unsaved")
		s.save("hall", hall+"\n#.....#")
		ann.told(ctrlS, "Changed on disk")
		ann.told("o", "Saved")
		ann.told(ctrlQ, "Welcome, ann")
		ann.told("/history"+enter, "1. saved by the host")

		ann.edit("zoo", "zoo.map")
		ann.told("\x1b[H."+ctrlS, "would break the world")
		ann.WaitFor("hall.map:4")
		if strings.Contains(ann.Text(), s.maps) || !strings.Contains(s.onDisk("zoo"), "2.@..") {
			t.Errorf("zoo is %q, and the screen:\n%s", s.onDisk("zoo"), ann.Text())
		}
	})
}

func TestABuilderIsNotIdleAndBlocksNoCorridor(t *testing.T) {
	t.Parallel()
	s := serve(t, "#@.....#", func(s *host.Settings) { s.Server.Limits.Idle = 4 * time.Second })
	b := s.builder("ann")
	b.open("")
	bob := s.robot("bob")
	bob.do("swap left", "swap right", "swap left", "swap right", "move right")
	bob.until("ann to be where she stood", func() bool { return bob.Objects[0].X == 1 })
	bob.leave()
	s.overSSH("cat").play()
	s.log.waitFor("turned away", "idle")
	s.log.waitFor("player left", "cat")
	_, err := b.files.List(t.Context())
	check(t, err)
}

func TestEditSaysWhyNot(t *testing.T) {
	t.Parallel()
	ask := func(t *testing.T, s *server, words ...string) {
		ann := s.robot("ann")
		ann.asks("/revert yard", "That is for builders")
		s.admin("role", "ann", "builder")
		ann.asks("/edit", words...)
	}
	for name, test := range map[string]func(t *testing.T){
		"built-in": func(t *testing.T) { ask(t, spawn(t, t.TempDir()).server, "built-in", "cango map export") },
		"one map": func(t *testing.T) {
			ask(t, serve(t, yard, func(s *host.Settings) { s.Maps = filepath.Join(s.Maps, "yard.map") }), "not a folder")
		},
		"zip": func(t *testing.T) {
			ask(t, serve(t, yard, func(s *host.Settings) { s.Maps = zipOf(t, map[string]string{"yard": yard}) }), ".zip", "unpack")
		},
		"cluster": func(t *testing.T) { ask(t, newCluster(t, map[string]string{"yard": yard}).node().server, "cluster") },
		"bot":     func(t *testing.T) { ask(t, serve(t, yard), "Use ssh, or a newer") },
		"release 1": func(t *testing.T) {
			s := serve(t, yard)
			ann := oldRobot(t, s.tcp, "ann")
			s.admin("role", "ann", "builder")
			ann.asks("/edit", "Use ssh, or a newer")
		},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "cluster" { // which says so itself
				t.Parallel()
			}
			test(t)
		})
	}
}

func TestRolesOutlastARestoreAndNeedAnAccount(t *testing.T) {
	t.Parallel()
	s := serve(t, yard)
	s.robot("ann")
	s.withKey("guest", nil).play()
	for _, args := range [][]string{{"guest", "builder"}, {"192.0.2.1", "builder"}, {"ann", "king"}, {"ann"}} {
		if out, err := cango(t, append([]string{"admin", "--data", s.data, "role"}, args...)...).CombinedOutput(); err == nil {
			t.Errorf("role %v gave %s", args, out)
		}
	}
	s.admin("role", "ANN", "admin")
	file, data := filepath.Join(t.TempDir(), "world.tar.gz"), filepath.Join(t.TempDir(), "restored")
	s.admin("backup", file)
	check(t, cango(t, "admin", "restore", file, "--data", data).Run())
	restored := serve(t, yard, func(s *host.Settings) { s.Data = data })
	wantText(t, restored.admin("list"), "admin", "ann")
	if restored.admin("role", "ann", "none"); strings.Contains(restored.admin("list"), "ann") {
		t.Error("the role was not taken away")
	}
}
