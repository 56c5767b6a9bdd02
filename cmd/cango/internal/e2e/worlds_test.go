package e2e

import (
	"archive/zip"
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// treasury has a chest, a flag to be had, and something that happens once.
const treasury = `+++
[legend]
"C" = { chest = ["potion"], gold = 50 }
"H" = { npc = "Hermit", talk = "hermit" }

[talk.hermit]
choices = [{ say = "I swear", when = "not me.sworn", sets = "me.sworn" }, { say = "I have sworn", when = "me.sworn" }]

[[on]]
when = "me.sworn"
gold = 7
once = true
+++
#C@H#
##.##`

// plunder takes all that the treasury has to give.
func (r *robot) plunder() {
	r.t.Helper()
	r.bump("goto 1 0", "You open the chest")
	r.bump("goto 3 0")
	r.do("choose 1")
}

// wantPlundered wants the treasury to have no more to give.
func (r *robot) wantPlundered(gold int64, potions int32) {
	r.t.Helper()
	r.do("look")
	r.waitKinds("chest+ npc")
	r.bump("goto 1 0", "You have had all")
	if r.bump("goto 3 0"); r.Offer == nil || r.Offer.Options[0] != "I have sworn" {
		r.t.Errorf("the Hermit offers %+v", r.Offer)
	}
	r.wantGoods(gold, potions)
}

func TestChestsAndFlagsOutlastARestart(t *testing.T) {
	eachRealm(t, map[string]string{"treasury": treasury}, func(t *testing.T, r *realm) {
		r.open()
		ann := r.robot("ann")
		ann.plunder()
		r.restart()
		ann.wantPlundered(57, 1)
		ann.leave()
		bob := r.robot("bob")
		bob.plunder()
		bob.wantGoods(57, 1)
	})
}

func TestARelease1SaveGainsChestsAndFlags(t *testing.T) {
	run := func(t *testing.T, flags func(data string) []string) {
		data, link := filepath.Join(copyOf(t, "release-1"), "data"), newProxy(t, "")
		args := append(flags(data), "--maps", draw(t, map[string]string{"cellar": treasury}), "--stop-warning", "0s")
		first := spawn(t, data, args...)
		link.lead(first.tcp)
		zoe := newRobot(t, link.addr, data, "Zoë", true)
		zoe.plunder()
		first.terminate()
		link.lead(spawn(t, data, args...).tcp)
		if zoe.wantPlundered(80+57, 2+1); zoe.Me.XP != 13 || zoe.Me.Items["iron_weapon"] != 1 {
			t.Errorf("she has %+v", zoe.Me)
		}
	}
	t.Parallel()
	t.Run("alone", func(t *testing.T) { run(t, func(string) []string { return nil }) })
	t.Run("cluster", func(t *testing.T) {
		c := newCluster(t, nil)
		run(t, func(data string) []string {
			wantText(t, (&server{t: t, data: data}).admin("copy", "--db", c.db), "Characters: ")
			return c.flags()
		})
	})
}

// beach has a monster of its own, walled in.
var beach = map[string]string{
	"world.toml": "title = \"The Errand\"\n[monster.crab]\nlike = \"rat\"\nname = \"Crab\"\nglyph = \"c\"\ncolour = \"red\"\n",
	"beach":      "+++\n[legend]\nc = { monster = \"crab\" }\nL = { lever = \"gate\" }\nG = { door = \"Gate\", when = \"gate\" }\n+++\n#L@.G.#c#",
}

// rewrite has a world.toml changed, broken in two ways and mended, while somebody plays.
func (r *realm) rewrite(save func(rules string)) {
	t, ann := r.t, r.robot("ann")
	ann.bump("move left", "The Gate opens")
	rules := strings.Replace(beach["world.toml"], "Crab", "Lobster", 1)
	save(rules)
	ann.waitKinds("door+ lever+ lobster")

	for broken, reason := range map[string]string{rules + "hp = \"many\"": "world.toml:7", "title = \"No crabs\"": `"crab"`} {
		save(broken)
		r.rooms.log.waitFor("last good version stays", strings.ReplaceAll(reason, `"`, `\"`))
		wantText(t, r.rooms.admin("status"), "rejected", reason)
		ann.do("look")
		ann.waitKinds("door+ lever+ lobster")
	}

	save(strings.NewReplacer("Errand", "Feast", "Crab", "Prawn").Replace(beach["world.toml"]) + "[class.knight]\nhp = 321\n[player]\nspeed = 20.0")
	ann.waitKinds("door+ lever+ prawn")
	ann.do("look")
	if ann.do("goto 5 0"); ann.Me.MaxHP != 321 {
		t.Errorf("she has %+v", ann.Me)
	}
	eventually(t, "nothing to be rejected", func() bool { return !strings.Contains(r.doors.admin("status"), "rejected") })
	r.doors.overSSH("bob").WaitFor("The Feast")
}

func TestWorldTomlReloadsWhilePeoplePlay(t *testing.T) {
	eachRealm(t, beach, func(_ *testing.T, r *realm) {
		r.open()
		r.rewrite(func(rules string) { r.rooms.save("world.toml", rules) })
	})
}

// zipOf is draw, into an archive.
func zipOf(t *testing.T, texts map[string]string) string {
	var packed bytes.Buffer
	archive, path := zip.NewWriter(&packed), filepath.Join(t.TempDir(), "world.zip")
	check(t, archive.AddFS(os.DirFS(draw(t, texts))))
	check(t, archive.Close())
	check(t, os.WriteFile(path, packed.Bytes(), 0o600))
	return path
}

func TestAZipReloadsWhilePeoplePlay(t *testing.T) {
	eachRealm(t, nil, func(t *testing.T, r *realm) {
		path := filepath.Join(r.maps, "beach.zip")
		save := func(rules string) {
			files := maps.Clone(beach)
			files["world.toml"] = rules
			check(t, os.Rename(zipOf(t, files), path))
		}
		save(beach["world.toml"])
		r.open("--maps", path)
		r.rewrite(save)
		r.rooms.save("beach.zip", "half of one")
		r.rooms.log.waitFor("last good version stays", "beach.zip", "archive")
		r.robot("cat").sees("Prawn")
	})
}

func TestNodesMayHaveOneWorldAsAFolderAndAsAZip(t *testing.T) {
	c := newCluster(t, beach)
	c.node()
	c.node("--doors-only", "--maps", zipOf(t, beach)).robot("ann").sees("Crab")
	for name, change := range map[string][2]string{"world.toml": {"red", "blue"}, "beach": {`when = "gate"`, `when = "not gate"`}} {
		other := maps.Clone(beach)
		other[name] = strings.Replace(other[name], change[0], change[1], 1)
		wantText(t, c.refusal("--maps", draw(t, other)), "maps, rules or version differ")
	}
}
