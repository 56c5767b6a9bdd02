//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
)

func TestRelease1sBotRunsAnErrand(t *testing.T) {
	eachRealm(t, errand, func(t *testing.T, r *realm) {
		r.open()
		ann := oldRobot(t, newTap(t, r.doors.tcp).addr, "ann")
		ann.only("Bone Door")
		ann.bump("move right")
		ann.bump("move up")
		ann.only("Empty chest")
		ann.bump("move right")
		ann.do("move right", "move right", "move right")
		ann.bump("move up")
		ann.only("Lever (pulled)")
		ann.do("move right", "move right", "move down", "move right")
		ann.bump("move right")
		if ann.Corrections != 0 {
			t.Errorf("doors have cost her %d corrections", ann.Corrections)
		}

		crate := ann.only("Crate")
		if ann.do("move up"); ann.only("Crate") == crate {
			t.Error("the crate is the same NPC after a push, so release 1's screen would not walk into it again")
		}
		ann.do("move down", "move right", "move right", "move right", "attack", "move right", "move right")
		ann.bump("move right", "Will you help?", "/choose 1: Tell me more", "/choose 2: Never")
		for _, answer := range [][2]string{{"1", "/choose 2: Gladly"}, {"2", "Bless you."}} {
			ann.do("say /choose " + answer[0])
			ann.hears(answer[1])
		}
		if ann.Me.Goal != "The errand is run" {
			t.Errorf("she has %+v", ann.Me)
		}
	})
}

func TestRelease1sScreenRunsAnErrand(t *testing.T) {
	t.Parallel()
	s := serve(t, "", func(s *host.Settings) { s.Maps = draw(t, errand) })
	ann := s.inWindow(usual(), oldCango(t, "play", s.tcp, "--name", "ann", "--data", t.TempDir())).play()
	ann.told("d", "The Bone Door needs the Bone Key.")
	ann.told("w", "+50 gold")
	ann.told("d", "opens the Bone Door")
	for x := 2; x <= 4; x++ {
		ann.press("d", "@", x, 2)
	}
	ann.told("w", "The Portcullis opens")
	ann.press("d", "@", 5, 2)
	ann.press("d", "@", 6, 2)
	ann.press("s", "@", 6, 3)
	ann.press("d", "@", 7, 3)
	ann.press("w", "@", 7, 2)
	ann.press("s", "@", 7, 3)
	for x := 8; x <= 10; x++ {
		ann.press("d", "@", x, 3)
	}
	ann.WaitFor("Crab")
	ann.told("w", "The Bars opens")
	ann.press("d", "@", 11, 3)
	ann.press("d", "@", 12, 3)
	ann.told("d", "/choose 1: Tell me more")
	ann.told("/choose 3"+enter, "Choose a number from 1 to 2.")
	ann.told("/choose 1"+enter, "/choose 2: Gladly")
	ann.told("/choose 2"+enter, "The errand is run")
}

func TestOnRelease1sServerWhatItLacksIsHidden(t *testing.T) {
	t.Parallel()
	const free = "127.0.0.1:0"
	data := t.TempDir()
	s := start(t, data, oldCango(t, "serve", "--data", data, "--tcp", free, "--ssh", free))
	ann := s.overTCP("ann").play()
	ann.Type("n?")
	ann.WaitFor("map of the room")
	if drawn := strings.ToLower(string(ann.Raw())); strings.Contains(drawn, "journal") {
		t.Errorf("a journal was offered:\n%s", ann.Text())
	}

	bob := s.robot("bob")
	bob.do("map")
	if bob.try("choose 1") != "unavailable" || bob.Me.GoalCell == nil {
		t.Fatalf("bob has %+v", bob.Report)
	}
	bob.bump(fmt.Sprint("goto ", bob.Me.GoalCell[0], bob.Me.GoalCell[1]), "A volunteer!")
}

func TestRelease1sBotGoesDownAndComesBack(t *testing.T) {
	t.Parallel()
	ann := oldRobot(t, spawn(t, t.TempDir(), "--maps", draw(t, stairhead)).tcp, "ann")
	for _, step := range [][2]string{{"/depths", "depths"}, {"/giveup", "top"}} {
		ann.do("say " + step[0])
		ann.until(step[1], func() bool { return ann.Room == step[1] })
	}
}
