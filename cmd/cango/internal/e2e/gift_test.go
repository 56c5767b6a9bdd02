package e2e

import (
	"fmt"
	"testing"

	"github.com/cango/cango/internal/test/termtest"
)

// giftShop has two piles of gold on the way to a merchant.
var giftShop = map[string]string{
	"shop": "+++\nstart = true\n[legend]\nM = { npc = \"Pedlar\", sells = [\"potion\", \"iron_weapon\"] }\n+++\n" +
		"#..M...#\n#@$$...#\n#......#",
}

// freeSpeech lets bots give as fast as they can.
var freeSpeech = []string{"--max-chat", "60000", "--max-chat-burst", "1000"}

func TestGiftsReachAnyoneOrAreRefusedWithAReason(t *testing.T) {
	eachRealm(t, giftShop, func(t *testing.T, r *realm) {
		r.open(append([]string{"--rules", richRules(t)}, freeSpeech...)...)
		ann := r.robot("ann")
		ann.do("goto 3 1", "buy potion", "buy potion", "buy iron_weapon")
		bob := r.rooms.traveller("bob")
		ann.asks("/give BOB Potion 2", "You send Potion x2 to bob.")
		bob.hears("ann has sent you Potion x2.")
		bob.wantGoods(0, 2)

		guest := r.rooms.withKey("gus", nil).play()
		guest.Type("/give ann gold 1\r")
		guest.WaitFor("Guests have no account")
		for command, answer := range map[string]string{
			"bob": "/give NAME ITEM [COUNT]", "nobody gold": "no character of that name", "ann gold": "to yourself", "gus gold": "gus is a guest",
			"bob gold 0": "whole number", "bob gold -5": "whole number", "bob gold 1.5": "whole number", "bob gold 99999999999999999999": "whole number",
			"bob 0 gold": "whole number", "bob 2 iron swords": "You have only 1.", "bob gold 5000": "only 1880 gold", "bob moon cheese": "nothing of that name", "bob iron sword": "Take it off",
		} {
			ann.asks("/give "+command, answer)
		}
		bob.asks("/ignore ann", "You will not hear")
		ann.asks("/give bob gold", "bob takes no gifts from you")
		bob.asks("/unignore ann", "again")
		r.rooms.admin("mute", "bob", "spam")
		bob.asks("/give ann potion", "You are muted")

		bob.leave()
		ann.asks("/give bob 80 gold", "You send 80 gold")
		r.restart()
		bob = bob.again(r.rooms.server)
		bob.hears("ann has sent you 80 gold.")
		bob.wantGoods(80, 2)
		ann.wantGoods(1800, 0)
	})
}

func TestAGiftToADeletedCharacterComesBack(t *testing.T) {
	eachRealm(t, giftShop, func(t *testing.T, r *realm) {
		r.open("--rules", richRules(t))
		ann, key := r.robot("ann"), termtest.NewSigner(t)
		ann.do("goto 3 1")
		bob := r.rooms.withKey("bob", key).play()
		bob.Type("qy")
		check(t, bob.exit())
		ann.asks("/give bob gold 500", "You send")
		bob = r.rooms.withKey("root", key)
		bob.WaitFor("▸ bob")
		bob.Type("\x1b[3~")
		bob.WaitFor("Delete bob for ever?")
		bob.Type("y")
		ann.hears("Your gift to bob has come back: 500 gold.")
		ann.wantGoods(2000, 0)
	})
}

// Each kill comes at another moment of the gifts' way, which takes about half a second.
func TestNoKillLosesOrDoublesAGift(t *testing.T) {
	eachRealm(t, giftShop, func(t *testing.T, r *realm) {
		r.open(append([]string{"--rules", richRules(t)}, freeSpeech...)...)
		ann := r.doors.traveller("ann")
		ann.do("goto 3 1", "buy potion", "buy potion", "buy potion", "buy potion", "buy potion", "buy potion", "goto 6 2")
		ann.savedBy(r.doors)
		bob := r.rooms.traveller("bob")
		pauses := []int{0, 100, 200, 350, 500, 900}
		if r.rooms != r.doors {
			pauses = pauses[:4] // for each waits out a lease
		}
		for round, pause := range pauses {
			for range 3 {
				ann.asks("/give bob gold 10", "You send")
				ann.do("wait 40")
			}
			ann.asks("/give bob potion", "You send")
			ann.do(fmt.Sprint("wait ", pause))
			switch {
			case r.rooms == r.doors:
				r.rooms.kill()
				r.open(r.flags...)
			case round%2 == 0:
				r.doors.kill()
				r.doors = r.replace(r.doors)
			default:
				r.rooms.kill()
				r.rooms = r.replace(r.rooms)
			}
			ann.balancer.lead(r.doors.tcp)
			bob.balancer.lead(r.rooms.tcp)
			// Parcels are taken in order, so none is on its way once this one has come.
			ann.until("a gift to be sent", func() bool {
				ann.try("say /give bob gold 1")
				return containsAll(ann.heard(), "You send")
			})
			bob.until("the last gift", func() bool { return (bob.Me.Gold+ann.Me.Gold)%10 == 0 })
			t.Logf("after a kill at %d ms, bob has %d gold and %v", pause, bob.Me.Gold, bob.Me.Items)
			bob.wantGoods(1880-ann.Me.Gold, 6-ann.Me.Items["potion"])
		}
	})
}

// replace starts a node like one that has ended, with a data folder of its own.
func (r *realm) replace(old *process) *process {
	data := r.t.TempDir()
	return start(r.t, data, cango(r.t, append(old.cmd.Args[1:], "--data", data)...))
}
