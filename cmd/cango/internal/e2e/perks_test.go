package e2e

import (
	"slices"
	"strings"
	"testing"
)

// armoury has everyone begin at level 9, beside an elite that drops gear, and a chest with a charm.
var armoury = map[string]string{
	"armoury": `+++
elites = 100
[legend]
"r" = { monster = "rat" }
"C" = { chest = ["ring"] }
+++
#C@r......#
###########`,
	"world.toml": `
player.levels = [0, 0, 0, 0, 0, 0, 0, 0]
monster.rat = { hp = 1, roam = 0, respawn_ms = 600000 }
item.ring = { name = "Ring", kind = "charm", perks = ["stout"] }`,
}

func TestTalentsAndGearAreSavedAndGiven(t *testing.T) {
	eachRealm(t, armoury, func(t *testing.T, r *realm) {
		r.open()
		ann := r.robot("ann")
		if rat := ann.Objects[len(ann.Objects)-1]; rat.Kind != "rat" || !strings.HasSuffix(rat.Name, " Rat") || len(ann.Me.Skills) != 3 {
			t.Fatalf("she has %q, beside %+v", ann.Me.Skills, rat)
		}
		for ann.Offer != nil && ann.Offer.Kind == "talent" {
			ann.do("choose 2")
		}
		ann.bump("move left", "You open the chest")
		ann.do("turn right", "attack", "wait 500", "move right", "skill 2")
		ann.wantAt("armoury", 8, 0)
		r.restart()
		ann.do("look")
		if perks := ann.Me.Perks; len(ann.Me.Gear) != 2 || !slices.Equal(perks[:4], []string{"riposte", "quake", "cleave", "stout"}) || ann.Offer != nil {
			t.Fatalf("after a restart she is %+v", ann.Me)
		}
		bob, found := r.robot("bob"), ann.Me.Gear[1]
		ann.do("use " + found.UID)
		ann.asks("/give bob "+found.UID, "You send "+found.Name)
		bob.until("the gift", func() bool { return len(bob.Me.Gear) == 1 })
		if got := bob.Me.Gear[0]; got.UID != found.UID || !slices.Equal(got.Perks, found.Perks) || len(ann.Me.Gear) != 1 {
			t.Errorf("%+v has come as %+v", found, got)
		}
	})
}

func TestRelease1sClientPicksATalentAndKnowsAnElite(t *testing.T) {
	t.Parallel()
	old := oldRobot(t, spawn(t, t.TempDir(), "--maps", draw(t, armoury)).tcp, "ann")
	if kinds := old.kinds(); kinds != "npc rat" {
		t.Errorf("it sees %q", kinds)
	}
	old.try("move left")
	old.until("more HP, from the charm", func() bool { return old.Me.MaxHP == 450 })
	old.do("say /choose 3", "turn right", "jump") // Pounce
	old.until("the rat to fall", func() bool { return old.Me.XP > 0 })
}

func TestTwoBotsFightARound(t *testing.T) {
	eachRealm(t, map[string]string{
		"pit": "+++\npvp = true\nrounds = true\n+++\n#@.#", "world.toml": "rounds = { wins = 1, countdown_ms = 300 }\nclass.knight.damage = 999",
	}, func(t *testing.T, r *realm) {
		r.open()
		ann, bob := r.robot("ann"), r.robot("bob")
		ann.until("the fight", func() bool { return ann.Match.Stage == "fight" })
		ann.until("the end", func() bool { ann.try("attack"); return ann.Match.Stage == "over" })
		if bob.hears("ann wins the match!"); bob.Match.Wins["ann"] != 1 || bob.Me.HP != bob.Me.MaxHP {
			t.Errorf("he is left with %+v", bob.Report)
		}
	})
}
