package rules

import (
	"strings"
	"testing"
)

func TestAnOverrideChangesOnlyWhatItNames(t *testing.T) {
	r, err := Load([]byte("[monster.skeleton]\nhp = 7\n[player]\nspeed = 10\n"))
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
		"[player]\nspeed = \"fast\"":                    "line 2:",
		"[player]\nspeed = 0":                           "player.speed must be from 1 to 20, not 0",
		"[player]\nspeed = nan":                         "player.speed must be",
		"[monster.ogre]\nhp = 5":                        "monster.ogre.name must be set",
		"[class.mage]\nattack = { shape = \"spiral\" }": "class.mage.attack.shape must be one of",
	} {
		if _, err := Load([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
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
