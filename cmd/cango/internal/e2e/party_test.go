package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// manor is a porch for two, a hall with a locked door between its camps, and a private pit with a killer in it.
var manor = map[string]string{
	"porch": `+++
start = true
capacity = 2
[legend]
">" = { portal = "hall", at = "<" }
"v" = { portal = "pit", at = "^" }
+++
#@.......>#
#........v#`,
	"hall": `+++
[legend]
"<" = { portal = "porch", at = ">" }
"z" = { camp = true }
"C" = { chest = ["key"] }
"D" = { door = "Door", key = "key" }
+++
#<......z..D.....z..#
##C##################`,
	"pit": `+++
private = true
[legend]
"^" = { portal = "porch", at = "v" }
"t" = { trap = 1000, every = "1s" }
+++
#^.$....t#
#........#`,
	"world.toml": "[item.key]\nname = 'Key'\nkind = 'key'",
}

func (r *robot) party() string {
	var members []string
	for _, m := range r.Party {
		members = append(members, fmt.Sprintf("%s %d/%d %s", m.Name, m.HP, m.MaxHP, m.Room))
	}
	return strings.Join(members, ", ")
}

func (r *robot) waitParty(want string) {
	r.t.Helper()
	r.until("the party to be "+want, func() bool { return r.party() == want })
}

func (r *robot) recruit(friend *robot) {
	r.t.Helper()
	r.asks("/invite "+friend.Me.Name, "You have invited")
	friend.hears(r.Me.Name + " invites you")
	friend.asks("/accept", "You are in a party with")
}

// eachPair runs a test on two friends who have come in by one server, and by two nodes.
func eachPair(t *testing.T, test func(t *testing.T, r *realm, ann, bob *robot)) {
	eachRealm(t, manor, func(t *testing.T, r *realm) {
		r.open()
		ann, bob := r.robot("ann"), r.rooms.robot("bob")
		ann.recruit(bob)
		ann.waitParty("bob 200/200 porch")
		test(t, r, ann, bob)
	})
}

func TestAPartyTalksAndJoinsUpButSkipsNoLock(t *testing.T) {
	eachPair(t, func(t *testing.T, r *realm, ann, bob *robot) {
		cat := r.robot("cat")
		ann.do("goto 9 0")
		ann.bump("goto 2 1", "You open the chest")
		ann.do("goto 19 0", "say /p over here", "say /call", "say /w cat psst")
		bob.hears("ann calls from hall")
		if heard := cat.hears("psst"); strings.Contains(heard, "over here") {
			t.Errorf("a stranger heard %q", heard)
		}
		cat.do("say /r what")
		ann.hears("cat: what")
		cat.asks("/join ann", "Walk there")
		bob.waitParty("ann 200/200 hall")
		for _, camp := range []int{8, 17} {
			bob.do("say /join ann")
			bob.until("the camp", func() bool { return bob.Room == "hall" && bob.Me.X == camp })
			if camp == 8 {
				bob.asks("/join ann", "as near to ann as any camp")
				bob.bump("goto 2 1", "You open the chest")
				bob.do("wait 200")
			}
		}
		bob.do("say /leave")
		ann.waitParty("")
	})
}

func TestAPartyHoldsFourAndLandsInOneCopy(t *testing.T) {
	eachPair(t, func(_ *testing.T, r *realm, ann, bob *robot) {
		cat, dan, eve := r.robot("cat"), r.robot("dan"), r.robot("eve")
		bob.asks("/invite eve", "You have invited")
		ann.recruit(cat)
		ann.recruit(dan)
		eve.hears("bob invites you")
		eve.asks("/accept", "party is full")
		cat.do("goto 9 0", "goto 1 0") // out of the second copy, and back into the first, which is full
		cat.sees("ann")
	})
}

func TestAPartyOutlastsARestart(t *testing.T) {
	eachRealm(t, manor, func(_ *testing.T, r *realm) {
		r.open()
		ann, bob := r.robot("ann"), r.robot("bob")
		ann.recruit(bob)
		r.balancer.cut()
		r.balancer.lead(r.doors.tcp)
		ann.do("look")
		ann.waitParty("bob 200/200 porch")
		r.restart()
		bob.do("look", "goto 9 1")
		ann.do("look")
		ann.waitParty("bob 200/200 pit")
		bob.leave()
		ann.hears("bob has left the game")
		ann.waitParty("bob 0/0 ")
		ann.asks("/join BOB", "bob is offline.")
	})
}

func TestTheFallenAreRaisedAndCannotSlipAway(t *testing.T) {
	eachPair(t, func(_ *testing.T, r *realm, ann, bob *robot) {
		fall := func() {
			ann.do("goto 8 0")
			ann.until("a fall", func() bool { return ann.Me.State == "downed" })
		}
		bob.do("goto 9 1", "goto 1 1")
		ann.do("goto 9 1", "goto 3 0")
		ann.sees("bob") // in the same private room
		fall()
		ann.asks("/stuck", "You are in a fight")
		bob.waitParty("ann 0/200 pit")
		bob.do("goto 7 1")
		ann.until("a helping hand", func() bool { return ann.Me.HP > 0 })
		ann.do("move left")
		bob.do("goto 2 1")
		fall()
		gold := ann.Me.Gold
		r.balancer.cut()
		bob.hears("ann has left the game")
		r.balancer.lead(r.doors.tcp)
		ann.hears("You left in a fight in pit")
		ann.wantGoods(gold*4/5, 0)
	})
}

func TestWalkingIsBlockedWhereSwappingIsNot(t *testing.T) {
	t.Parallel()
	s := serve(t, "#@..#")
	ann, bob := s.robot("ann"), s.robot("bob")
	ann.bump("move right")
	ann.bump("move right")
	ann.do("swap right")
	ann.wantAt(ann.Room, 2, 0)
	bob.do("look")
	bob.wantAt(bob.Room, 1, 0)
}

func TestRelease1sClientCanBeInAParty(t *testing.T) {
	t.Parallel()
	s := serve(t, "#@..#")
	old, bob := oldRobot(t, s.tcp, "ann"), s.robot("bob")
	bob.recruit(old)
	bob.do("say /p hello", "say /me waves")
	if heard := old.hears("bob: *waves*"); !strings.Contains(heard, "bob: (party) hello") || strings.Contains(heard, ": \n") {
		t.Errorf("it heard %q", heard)
	}
	old.do("turn right", "say /swap")
	old.until("to be past", func() bool { return old.Me.X == 2 })
}
