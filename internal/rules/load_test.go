package rules

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnOverrideChangesOnlyWhatItNames(t *testing.T) {
	r, err := Load(nil, []byte("[monster.skeleton]\nhp = 7\n[player]\nspeed = 10\n"))
	if err != nil {
		t.Fatal(err)
	}
	if s := r.Monsters["skeleton"]; s.HP != 7 || s.Damage != 10 || len(s.Attacks) != 2 || r.Player.Speed.Step() != 100 {
		t.Errorf("skeleton %+v, step %d", s, r.Player.Speed.Step())
	}
	if Default().Monsters["skeleton"].HP != 100 {
		t.Error("the built-in rules changed")
	}
}

func TestBadRulesSayWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"[player]\nsped = 3":                            `line 2: unknown key "sped"`,
		"[player]\nspeed = \"8\"":                       "line 2: player.speed must be a number, without quotes",
		"[player]\njump_ms = 1.5":                       "line 2: player.jump_ms must be a whole number",
		"[player]\nspeed =\u00a08":                      "line 2: this is a no-break space",
		"[story.quest]\nid = \"a\"":                     "line 1: story.quest must be a list",
		"[monster.rat]\ntype = 300":                     "line 2: monster.rat.type must be a whole number from 0 to 255",
		"[monster.rat]\ndrops = [\n{ item = \"hat\" }]": "line 3: monster.rat.drops.item must be an item of these rules; add an [item.hat]",
		"[player]\nspeed = 0":                           "line 2: player.speed must be from 1 to 20, not 0",
		"[player]\nspeed = nan":                         "player.speed must be",
		"[monster.ogre]\nhp = 5":                        `line 1: monster.ogre is new, so say which monster it fights like: add like = "rat"`,
		"[item.potoin]\nprice = 5":                      `or did you mean "potion"?`,
		"[class.knigt]\nhp = 5":                         `line 1: class.knigt is no class; did you mean "knight"?`,
		"[player]\nfight_ms = \"4s\"":                   "must be a whole number of milliseconds, without quotes",
		"[class.mage]\nattack = { shape = \"spiral\" }": "class.mage.attack.shape must be one of",
	} {
		if _, err := Load(nil, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAbsurdValuesAreClampedWithAWarning(t *testing.T) {
	levels := "levels = [" + strings.Repeat("5, ", 500) + "]"
	for _, c := range []struct {
		text, warning string
		got           func(*Rules) int
		want          int
	}{
		{"[class.mage]\nskill.percent = -100", "line 2: class.mage.skill.percent is -100, so 1 is used", func(r *Rules) int { return r.Classes["mage"].Skill.Damage(500) }, 5},
		{"[player]\n\nrespawn_ms = -5", "line 3: player.respawn_ms is -5, so 0 is used", func(r *Rules) int { return int(r.Player.Respawn) }, 0},
		{"[loot]\nDrop_MS = 99999999999", "line 2: loot.drop_ms is", func(r *Rules) int { return int(r.Loot.Drop) }, maxTime},
		{"[monster.rat]\nname = '" + strings.Repeat("é", 1<<20) + "'", "line 2: monster.rat.name is too long, so only its first 64", func(r *Rules) int { return len(r.Monsters["rat"].Name) }, 128},
		{"[player]\nhp_growth = 1000\n" + levels + "\n[class.mage]\nhp = 1000000", "line 5: class.mage.hp grows past", func(r *Rules) int { return Grow(r.Classes["mage"].HP, 1000, 501) }, maxAmount},
	} {
		r, err := Load(nil, []byte(c.text))
		if err != nil {
			t.Fatal(err)
		}
		if len(r.Warnings) != 1 || !strings.HasPrefix(r.Warnings[0].String(), c.warning) || c.got(r) != c.want {
			t.Errorf("%.50q gives %d and %q, want %d and %q", c.text, c.got(r), r.Warnings, c.want, c.warning)
		}
	}
	if warnings := Default().Warnings; len(warnings) > 0 {
		t.Errorf("the built-in rules: %q", warnings)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{1000, 8000, 64000} {
		var text []byte
		for i := range n {
			text = fmt.Appendf(text, "[item.i%d]\nname = 'Thing'\nheal = 5\n[[story.quest]]\nid = 'q%[1]d'\ngoal = 'Go'\nroom = 'town'\ndo = 'jump'\n", i)
		}
		b.Run(fmt.Sprint(n, " items and quests"), func(b *testing.B) {
			for b.Loop() {
				if _, err := Load(nil, text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAWorldLiesBetweenTheBuiltInRulesAndTheHosts(t *testing.T) {
	world := `title = "The Errand"
[monster.king_crab]
like = "crab"
size = 2
[monster.crab]
like = "skeleton"
name = "Crab"
glyph = "c"
colour = "red"
hp = 7
[item.bone_key]
name = "Bone Key"
kind = "key"
[story]
extend = true
[[story.quest]]
id = "key"
after = "meet"
goal = "Find the key"
until = "has bone_key"
[[story.quest]]
id = "rats"
count = 9
`
	r, err := Load([]byte(world), []byte("[monster.crab]\nhp = 8"))
	if err != nil {
		t.Fatal(err)
	}
	crab, king := r.Monsters["crab"], r.Monsters["king_crab"]
	if crab.HP != 8 || crab.Damage != 10 || crab.Type != 0 || king.Glyph != "c" || king.Size != 2 || r.Monsters["skeleton"].HP != 100 {
		t.Errorf("the crab is %+v, and its king %+v", crab, king)
	}
	q := r.Story.Quests
	if len(q) != len(Default().Story.Quests)+1 || q[1].ID != "key" || q[1].Written["until"] != (Place{World, 20}) || q[2].Count != 9 || q[2].Kill != "rat" {
		t.Errorf("the story begins with %+v", q[:3])
	}
}

func TestBadWorldsSayWhatIsWrong(t *testing.T) {
	const quest = "[[story.quest]]\nid = 'a'\ngoal = 'Go'\n"
	for text, want := range map[string]string{
		"[monster.a]\nlike = 'skelton'":                    `world.toml: line 2: monster.a is like "skelton", which is no monster; did you mean "skeleton"?`,
		"[monster.a]\nlike = 'b'\n[monster.b]\nlike = 'a'": "is like itself",
		"[monster.a]\nlike = 'rat'\nglyph = '龍'":           "line 3: monster.a.glyph must be one narrow",
		"[monster.a]\nlike = 'rat'\ncolour = 'puce'":       "line 3: monster.a.colour must be red, orange",
		"[item.a]\nname = 'A'":                             "line 1: item.a must be just one of",
		quest + "until = 'a or b'":                         `line 4: story.quest.until cannot be "a or b"`,
		quest + "until = 'gate'":                           "line 1: story.quest.room must be set",
		"[story]\nextend = true\n" + quest + "after = 'z'": "line 6: story.quest.after must be the id",
	} {
		if _, err := Load([]byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOneMistakeIsOneFault(t *testing.T) {
	const quest = "[[story.quest]]\nid = 'a'\ngoal = 'Go'\n"
	for text, want := range map[string]string{
		"[monster.grub]\nname = 'Grub'\nhp = 30\nspeed = 2":                     `add like = "rat"`,
		"[monster.grub]\nhp = 3\n[monster.a]\nlike = 'grub'":                    "monster.grub is new",
		"[monster.skelton]\nhp = 3":                                             `or did you mean "skeleton"?`,
		"[monster.grub]\nlikke = 'rat'":                                         `did you mean "like"?`,
		"[monster.grub]\nlike = 'ratt'":                                         `did you mean "rat"?`,
		"[monster.grub]\nlike = 'rat'\ncolor = 'red'":                           `did you mean "colour"?`,
		"[monster.rat]\nhp = 'lots'":                                            "must be a whole number",
		"[monster.rat]\nattacks = [5]":                                          "must be a table",
		"monster.grub = 5":                                                      "must be a table",
		"story.quest = [5]":                                                     "must be a table",
		"[player]\nlevels = [5, 'six']":                                         "must be a whole number",
		"[item.a]\nname = 'A'\nknid = 'key'":                                    `did you mean "kind"?`,
		quest + "unntil = 'me.a'":                                               `did you mean "until"?`,
		quest + "kill = 'rat'\nrom = 'a'":                                       `did you mean "room"?`,
		quest + "kill = 'rat'":                                                  `room must be set for the quest "a"`,
		quest + "until = 'hired'":                                               `did you mean "me.hired"?`,
		quest + "until = 'has wing and me.hired'":                               "write a list",
		quest + "until = 'me.a'\ngives = ['iron key']":                          `add an [item."iron key"]`,
		quest + "until = 'me.a'\ngives = ['wing']\n[items.wing]\nname = 'Wing'": `did you mean "item"?`,
		"[story]\nextnd = true\n[[story.quest]]\nid = 'rats'\ncount = 9":        `did you mean "extend"?`,
	} {
		if faults := Read([]byte(text), nil).Faults; len(faults) != 1 || !strings.Contains(faults[0].Text, want) {
			t.Errorf("%q: got %v, want only %q", text, faults, want)
		}
	}
}

func TestLinesThatLookAlikeAreWarnedOf(t *testing.T) {
	for titles, want := range map[[2]string]bool{
		{"The Cat", "The cat"}: true, {"The Cat", "TheCat!"}: true, {"The Cat", "The Catt"}: true, {"The Cat", "The Cta"}: true,
		{"The Cat", "The Cat"}: false, {"The Cat", "The Rat"}: false, {"The Mill", "The Well"}: false,
		{"Act 11", "Act 12"}: false, {"Act II", "Act III"}: false, {"?", "!"}: false,
	} {
		const quest = "[[story.quest]]\nid = '%d'\ngoal = 'Go'\nuntil = 'level 2'\nline = %q\n"
		r, err := Load(fmt.Appendf(nil, quest+quest, 1, titles[0], 2, titles[1]), nil)
		if err != nil {
			t.Fatal(err)
		}
		if warned := len(r.Warnings) == 1 && r.Warnings[0].Line == 10; warned != want {
			t.Errorf("%q: the warnings are %v", titles, r.Warnings)
		}
	}
}

func TestLevels(t *testing.T) {
	var r Rules
	r.Player.Levels = []int{10, 30}
	for xp, want := range map[int][3]int{0: {1, 0, 10}, 9: {1, 9, 10}, 10: {2, 0, 20}, 35: {3, 5, 0}} {
		if gained, needed := r.LevelProgress(xp); [3]int{r.Level(xp), gained, needed} != want {
			t.Errorf("%d XP: level %d, %d of %d; want %v", xp, r.Level(xp), gained, needed, want)
		}
	}
}
