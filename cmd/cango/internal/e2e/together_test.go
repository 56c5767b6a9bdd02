//go:build unix

package e2e

import (
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

const arrowUp, arrowDown = "\x1b[A", "\x1b[B"

// pitfall has a killer at the end of its first row.
const pitfall = `+++
[legend]
"t" = { trap = 1000, every = "1s" }
+++
#@....t#
#......#
########
########`

// befriend has p invite a friend, by way of Tab.
func (p *player) befriend(friend *player) {
	p.server.t.Helper()
	p.WaitFor("/invite NAME starts a party")
	p.Type("/inv\t\t" + enter)
	friend.WaitFor("invites you to a party. Type /accept")
	friend.Type("/acc\t" + enter)
	p.WaitFor("Party")
	friend.WaitFor("Party")
}

func TestFriendsTalkCallAndFindEachOther(t *testing.T) {
	t.Parallel()
	s := serve(t, "#@"+strings.Repeat(".", 32)+"#")
	ann, bob := s.overSSH("ann").play(), s.overTCP("bob").play()
	ann.befriend(bob)
	bob.Type("/me waves" + enter + "/p this way" + enter + "D")
	ann.WaitFor("* bob waves")
	ann.WaitFor("[party] bob: this way")
	ann.WaitFor("bob→")
	bob.WaitFor("←ann")
	bob.Type("b")
	ann.WaitFor("bob calls→")
	bob.told(enter+"so"+arrowUp+arrowUp, "Say: /me waves")
	bob.told(arrowDown+arrowDown, "Say: so")
	bob.Type(ctrlC)
	ann.WaitFor("offline")
	ann.told("/help"+enter, "/invite NAME      ask someone")
}

func TestTheDownedAreRaisedOrGiveUp(t *testing.T) {
	eachClient(t, func(t *testing.T, open realClient) {
		s, plain := serve(t, pitfall), usual("NO_COLOR=1")
		plain.ascii = true
		ann, bob := open(s, "ann", plain).play(), s.overTCP("bob").play()
		ann.befriend(bob)
		ann.resize(40, 12)
		bob.waitAt("@", 1, 1)
		ann.Type("D")
		ann.Wait("the time left", regexp.MustCompile(`(?s)@_.*You are down\. +\d+s \.{10}`).MatchString)
		bob.Wait("the time left", regexp.MustCompile(`(?s)K_.*ann is down\. Stand beside them\. +\d+s`).MatchString)
		ann.Type("  ddyy" + enter + "ow" + enter)
		bob.WaitFor("ann: ow")
		bob.Type("D")
		ann.Wait("the bar", regexp.MustCompile(`Being raised +\d+s #+\.`).MatchString)
		bob.Wait("the bar", regexp.MustCompile(`Stay close\. +\d+s ■+·`).MatchString)
		bob.WaitFor("You haul ann up.")
		bob.press("A", "@", 1, 1)
		if raw := string(ann.Raw()) + string(bob.Raw()); strings.Contains(raw, "died") || strings.Contains(raw, "slain") {
			t.Error("one who was only down was said to be dead")
		}

		bob.WaitFor("Stand beside them.") // she got up on the trap
		ann.told("q", "To leave now is to die.")
		ann.told("g", "Press y to give up")
		ann.told("y", "You died")
		ann.WaitFor("You were slain by Trap.")
		bob.WaitFor("ann has died.")
		if i := strings.IndexFunc(string(ann.Raw()), func(r rune) bool { return r > unicode.MaxASCII }); i >= 0 {
			t.Errorf("the terminal was sent %.20q", ann.Raw()[i:])
		}
	})
}

func TestWalkingIntoAPlayerTwiceTradesPlaces(t *testing.T) {
	eachDoor(t, func(t *testing.T, open door) {
		s := serve(t, corridor)
		ann := open(s, "ann").play()
		s.robot("bob")
		ann.waitAt("K", 2, 2)
		ann.told("d", "Once more to trade places.")
		ann.press("d", "@", 2, 2)
		ann.waitAt("K", 1, 2)
	})
}

func TestThePitWarnsOfLeavingAndSaysWhereTheDeadWake(t *testing.T) {
	t.Parallel()
	s := serve(t, "+++\npvp = true\n+++\n#@.#\n####")
	ann := s.overSSH("ann").play()
	bob := s.robot("bob")
	bob.do("attack") // which ends his protection
	ann.holdUntil(" ", "You hit bob")
	ann.told("q", "Your body stays 5 s, and can die.")
	bob.until("a win", func() bool {
		bob.try("attack")
		return strings.Contains(ann.Text(), "You died")
	})
	ann.WaitFor("You will wake here")
}

func TestAShopOpensAmidManyEffects(t *testing.T) {
	t.Parallel()
	s := serve(t, "+++\n[legend]\nM = { npc = 'Smith', sells = ['potion'] }\n+++\n#M@......#\n###......#")
	ann := s.raw().enter()
	ann.send(play, &proto.C_Play{View: &proto.Viewport{X: 20, Y: 12}, Sync: 1})
	ann.framesUntil(1)
	var crowd []*robot
	for _, name := range strings.Fields("bob cat dan eve fay gus hal ivy") {
		crowd = append(crowd, s.robot(name))
		ann.ping()
	}
	// She reads nothing meanwhile, so the effects pile up until no more are kept.
	const swings = 10
	for range swings {
		ann.ping()
		for _, r := range crowd {
			r.until("a swing", func() bool { return r.try("attack") == "" })
		}
	}
	step := rules.Command{Intent: rules.Intent{Action: rules.Step, Dir: grid.Left}, Seq: 1, Clock: rules.Millis(ann.entered.GetClockMs())}
	ann.send(play, &proto.C_Play{Command: wire.EncodeCommand(ann.entered.GetEpoch(), step), Sync: 2})
	effects, wares := 0, 0
	for _, f := range ann.framesUntil(2) {
		effects, wares = effects+len(f.GetSkills()), wares+len(f.GetTalk().GetWares())
	}
	if effects >= swings*len(crowd) || wares != 1 {
		t.Errorf("%d effects came, and %d wares; want some effects dropped, and the shop open", effects, wares)
	}
}
