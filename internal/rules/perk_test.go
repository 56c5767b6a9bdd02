package rules

import (
	"strings"
	"testing"
)

func TestABadPerkIsNamedWithItsLineAndItsMend(t *testing.T) {
	t.Parallel()
	const head = "[perk.zap]\nname = 'Zap'\nabout = 'Zaps'\n"
	for text, want := range map[string]string{
		head:                              "line 1: perk.zap must be given stats, or on and do",
		head + "on = 'hit'":               `perk.zap.do must be set, to say what it does then`,
		head + "stats = { damag = 5 }":    `line 4: unknown key "damag"; did you mean "damage"?`,
		head + "stats = { speed = 5000 }": "line 4: perk.zap.stats.speed must be from -80 to 1000",
		head + "do = [{ shape = 'self' }]\non = 'kil'":                    `line 5: perk.zap.on cannot be "kil"; did you mean "kill"?`,
		head + "on = 'hit'\ndo = [{ shape = 'target', status = 'slow' }]": "line 5: perk.zap.do.for_ms must be set, to how long",
		head + "on = 'hit'\ndo = [{ shape = 'target', ground = 'fyre' }]": `line 5: perk.zap.do.ground names "fyre", which is no ground; did you mean "fire"?`,
		head + "on = 'hit'\ndo = [{ shape = 'self', summon = 'rat' }]":    "line 5: perk.zap.do.summon must be left out: only a monster summons",
		"[class.mage]\ntalents = [['chil']]":                              `line 2: class.mage.talents names "chil", which is no perk; did you mean "chill"?`,
		"[ground.fire]\ndo.ground = 'fire'":                               "line 2: ground.fire.do must be without ground and then",
		"[monster.golem]\nsize = 2\nart = ['xx']":                         "line 3: monster.golem.art must be 2 rows of 4 ASCII characters",
		"[monster.golem]\nphases = [{ below = 40 }, { below = 60 }]":      "line 2: monster.golem.phases.below must be from 1 to 39",
	} {
		if _, err := Load(nil, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %q", text, err, want)
		}
	}
}
