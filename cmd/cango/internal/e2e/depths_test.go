//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/cmd/cango/internal/host"
)

// stairhead has gold to keep, and then a stair to the day's run.
var stairhead = map[string]string{
	"top": "+++\nstart = true\n[legend]\n\">\" = { stair = \"daily\" }\n+++\n#@$......>#\n#.........#",
}

func (r *robot) depth() uint32 {
	if r.Run == nil {
		return 0
	}
	return r.Run.Depth
}

func (r *robot) reaches(depth uint32) {
	r.t.Helper()
	r.until("another floor", func() bool { return r.depth() == depth })
}

// clearFloor follows the marker to the next floor, under quickRules. On about one day in
// thirty the floor is beyond so plain a script; the simulation's delvers must finish them all.
func (r *robot) clearFloor() {
	r.t.Helper()
	depth := r.depth()
	if err := (&hero{robot: r}).playWhile(func() bool { return r.depth() == depth }); err != nil {
		r.t.Skip(err)
	}
}

// givesUp ends a run, and returns the summary.
func (r *robot) givesUp() (heard string) {
	r.t.Helper()
	r.until("the end of the fight", func() bool {
		r.try("say /giveup")
		heard += r.heard()
		r.do("wait 300")
		heard += r.heard()
		return strings.Contains(heard, "You climbed out.")
	})
	return heard
}

func delvingFlags(t *testing.T) []string {
	file, _ := quickRules(t, nil)
	return append([]string{"--rules", file}, freeSpeech...)
}

func TestARunOutlastsARestartAndAKill(t *testing.T) {
	eachRealm(t, stairhead, func(t *testing.T, r *realm) {
		r.open(delvingFlags(t)...)
		ann := r.robot("ann")
		ann.do("goto 8 0")
		ann.hears("Nobody has tried today's run. The next is in ")
		ann.do("move right")
		if ann.reaches(1); !ann.Run.Daily || ann.Room != "depths" || ann.Me.Gold != 0 {
			t.Fatalf("she has %+v", ann.Report)
		}
		ann.clearFloor()
		if ann.Offer == nil || ann.Offer.Kind != "boon" || len(ann.Offer.Options) != 3 {
			t.Fatalf("she is offered %+v", ann.Offer)
		}
		ann.do("choose 2")
		ann.savedBy(r.doors)
		ann.do("map")
		before := ann.Report
		for _, fault := range []func(){r.restart, func() { r.rooms.kill(); r.doors.kill(); r.open(r.flags...) }} {
			fault()
			ann.do("map")
			if ann.depth() != 2 || ann.Me.XP != before.Me.XP || !slices.Equal(ann.Me.Perks, before.Me.Perks) || !slices.Equal(ann.Map, before.Map) {
				t.Fatalf("she had %+v, and is back with %+v", before.Me, ann.Report)
			}
		}
		summary := ann.givesUp()
		kept := ann.Me.Gold
		if !containsAll(summary, "Floor 2, in ", "You keep ", "on the board") || ann.Room != "top" || ann.Me.XP != 0 || kept <= 15 {
			t.Fatalf("after %q she has %+v", summary, ann.Report)
		}
		r.restart()
		ann.do("say /daily")
		ann.reaches(1)
		if summary := ann.givesUp(); !containsAll(summary, "Your best is floor 2.", "That was practice") || ann.Me.Gold != kept {
			t.Errorf("after %q she has %+v", summary, ann.Me)
		}
		ann.asks("/top daily", "Alone: 1. ann (knight), floor 2 in ", "Parties: nobody")
		ann.asks("/top daily 2001-02-03", "2001-02-03", "Alone: nobody")
		ann.asks("/top daily soon", "Name the day")
	})
}

func TestAPartySharesARun(t *testing.T) {
	eachRealm(t, stairhead, func(t *testing.T, r *realm) {
		r.open(delvingFlags(t)...)
		ann, bob, cat := r.robot("ann"), r.rooms.traveller("bob"), r.robot("cat")
		ann.asks("/invite bob", "You have invited")
		bob.hears("invites you")
		bob.do("say /accept")
		ann.hears("You are in a party")
		cat.do("say /daily")
		ann.do("say /daily")
		for _, each := range []*robot{ann, bob.robot, cat} {
			each.reaches(1)
		}
		ann.sees("bob")
		if cat.do("look"); slices.Contains(strings.Fields(cat.kinds()), "knight") {
			t.Errorf("a stranger shares their floor: %+v", cat.Objects)
		}
		bob.leave()
		ann.clearFloor()
		bob = bob.again(r.rooms.server)
		if bob.sees("ann"); bob.depth() != 2 || bob.Offer == nil {
			t.Fatalf("he is back with %+v", bob.Report)
		}
		bob.givesUp()
		bob.asks("/join ann", "only on its first floor")
		bob.until("the board", func() bool {
			bob.do("say /top daily")
			return containsAll(bob.heard(), "Alone: 1. cat (knight), floor 1", "Parties: 1. ann, bob, floor 2 in ")
		})
	})
}

func TestStartingRunsIsLimitedAndTheirRoomsGo(t *testing.T) {
	t.Parallel()
	s := spawn(t, t.TempDir(), append(freeSpeech, "--maps", draw(t, stairhead))...)
	ann := s.robot("ann")
	for runs := 0; ; runs++ {
		if ann.do("say /depths"); strings.Contains(ann.heard(), "still settling") {
			break
		} else if runs == 20 {
			t.Fatal("there is no limit")
		}
		ann.reaches(1)
		ann.givesUp()
	}
	eventually(t, "the floors to go", func() bool { return slices.Equal(s.rooms(), []string{"top"}) })
}

func TestTheScreensOfARun(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		titles := filepath.Join(t.TempDir(), "rules.toml")
		check(t, os.WriteFile(titles, []byte("[run]\ntitles = [{ depth = 1, name = 'the Keen' }]\n"), 0o600))
		s := serve(t, yard, func(s *host.Settings) { s.Rules = titles })
		ann, bob := open(s, "ann"), open(s, "bob").play()
		ann.WaitFor("Nobody has tried today's run")
		ann.play()
		ann.told("/daily"+enter, "Floor 1: ")
		ann.WaitFor("daily 0:0")
		ann.told("/giveup"+enter+"y", "Enter: again")
		ann.WaitFor("You are now ann the Keen.")
		bob.WaitFor("ann the Keen")
		ann.told(enter, "practice 0:0")
		dan := s.robot("dan")
		dan.until("her try to be saved", func() bool {
			dan.do("say /top daily")
			return strings.Contains(dan.heard(), "1. ann")
		})
		open(s, "cat").WaitFor("Today's run is led by ann (knight), floor 1.")
	})
}
