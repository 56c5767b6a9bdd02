package e2e

import (
	"slices"
	"strings"
	"testing"
)

// puzzle is a porch, and beyond it a private room with a crate, a lever and water.
var puzzle = map[string]string{
	"porch": `+++
start = true
[legend]
">" = { portal = "vault", at = "<" }
"z" = { camp = true }
+++
#@.~.#....#
#....z...>#`,
	"vault": `+++
private = true
forbid = ["jump", "teleport"]
[legend]
"<" = { portal = "porch", at = ">" }
"c" = { crate = true }
"L" = { lever = "gate" }
"G" = { door = "Gate", when = "gate" }
"z" = { camp = true }
+++
##L##########
#<@.c..######
##.##########
##.~.########
##G.....z...#`,
}

// enterVault walks from the porch's start, past its camp.
func (r *robot) enterVault() {
	r.t.Helper()
	r.do("goto 9 1")
	r.wantAt("vault", 2, 1)
}

func (r *robot) crateX() int {
	for _, o := range r.Objects {
		if o.Kind == "crate" {
			return o.X
		}
	}
	return -1
}

func (s *server) vaults() int {
	return len(slices.DeleteFunc(s.rooms(), func(room string) bool { return !strings.HasPrefix(room, "vault") }))
}

func TestEachPlayerHasAPrivateRoomUntilTheyLeave(t *testing.T) {
	eachRealm(t, puzzle, func(t *testing.T, r *realm) {
		r.open()
		ann, bob := r.robot("ann"), r.robot("bob")
		bob.enterVault()
		ann.enterVault()
		ann.do("goto 4 1", "say anybody there?")
		ann.do("say /w bob only me")
		if heard := bob.hears("only me"); strings.Contains(heard, "anybody") || bob.kinds() != "camp crate door lever" || bob.crateX() != 4 || ann.crateX() != 5 {
			t.Errorf("bob heard %q, and sees %+v; ann sees %+v", heard, bob.Objects, ann.Objects)
		}
		bob.asks("/join ann", "only their party can share")
		if n := r.rooms.vaults(); n != 2 {
			t.Errorf("there are %d vaults", n)
		}

		ann.do("goto 1 1")
		bob.leave()
		eventually(t, "the vaults to go", func() bool { return r.rooms.vaults() == 0 })
		if ann.enterVault(); ann.crateX() != 4 {
			t.Errorf("she came back to %+v", ann.Objects)
		}
	})
}

func TestADroppedLinkResumesInThePrivateRoom(t *testing.T) {
	eachRealm(t, puzzle, func(t *testing.T, r *realm) {
		r.open()
		ann := r.robot("ann")
		ann.enterVault()
		bob := r.doors.robot("bob")
		ann.bump("move up", "The Gate opens")
		ann.do("goto 4 1")
		id := ann.Me.ID
		// At once, and after her body has left the board for longer than an empty private room lasts.
		for _, away := range []string{"wait 0", "wait 9000"} {
			r.balancer.cut()
			bob.do(away)
			r.balancer.lead(r.doors.tcp)
			ann.do("look")
			if ann.wantAt("vault", 4, 1); ann.Me.ID != id || ann.crateX() != 5 || ann.kinds() != "camp crate door+ lever+" {
				t.Fatalf("she was object %d; after %q she has %+v", id, away, ann.Report)
			}
		}
	})
}

func TestStuckStartsAPrivateRoomAfreshAndThenLeavesIt(t *testing.T) {
	eachRealm(t, puzzle, func(t *testing.T, r *realm) {
		r.open()
		ann := r.robot("ann")
		afresh := func() {
			t.Helper()
			ann.do("say /stuck")
			ann.hears("All is as you found it")
			if ann.wantAt("vault", 2, 1); ann.crateX() != 4 || strings.Contains(ann.kinds(), "door+") {
				t.Fatalf("after /stuck she sees %+v", ann.Objects)
			}
		}
		leaveFor := func(x, y int) {
			t.Helper()
			ann.do("say /stuck")
			ann.until("the porch", func() bool { return ann.Room == "porch" })
			ann.wantAt("porch", x, y)
		}
		ann.enterVault()
		ann.do("goto 4 1", "move right")
		ann.bump("move right")
		afresh()
		ann.do("goto 4 1")
		afresh()
		leaveFor(5, 1)

		// A camp inside the room is no way out of it.
		ann.enterVault()
		ann.bump("move up")
		ann.do("goto 8 4")
		afresh()
		leaveFor(1, 0)
	})
}

func TestARoomForbidsJumpsAndTeleportsOnlyWithinIt(t *testing.T) {
	eachRealm(t, puzzle, func(t *testing.T, r *realm) {
		r.open()
		ann := r.robot("ann")
		ann.enterVault()
		ann.do("goto 2 3", "turn right")
		ann.bump("jump")
		ann.bump("teleport")
		ann.do("goto 1 1", "goto 4 0", "turn left", "jump", "turn right", "teleport")
		if ann.wantAt("porch", 4, 0); ann.Corrections != 0 {
			t.Errorf("she was corrected %d times", ann.Corrections)
		}
	})
}
