package sim

import (
	"fmt"
	"testing"

	"github.com/cango/cango/internal/rules"
)

// hexes has a hexer, whom nobody can reach, curse the whole yard with each status in turn.
const hexes = `
player.levels = [0, 0, 0, 0, 0, 0, 0, 0]
[monster.skeleton]
hp = 1000000
speed = 0.1
roam = 0
sight = 30
leash = 40
steadfast = true
attacks = [%s]`

const moatedYard = `
...........~~~
.....#.....~s~
@..........~~~
..#........~~~`

func TestStatusesAndDashesArePredictedOnASlowLink(t *testing.T) {
	t.Parallel()
	attacks := ""
	for _, status := range rules.Statuses[:rules.Haste+1] {
		attacks += fmt.Sprintf("{ shape = 'hall', reach = 20, status = %q, for_ms = 900, windup_ms = 300, recover_ms = 900, cooldown_ms = 4000 },", status)
	}
	yard := parseWorld(t, map[string]string{"yard": moatedYard})
	eachSeed(t, func(seed uint64) {
		for n, class := range rules.Classes {
			for _, roundTrip := range []rules.Millis{0, 150, 400} {
				s := newSimulation(t, seed+uint64(n), yard, fmt.Sprintf(hexes, attacks))
				p := s.add(class, weather{roundTrip: roundTrip})
				var felt rules.StatusSet
				p.play(keyPause, func() {
					felt |= p.Me.Body.Statuses(p.Me.Clock(p.now()))
					p.try([]rules.Action{rules.Step, rules.Step, rules.Step, rules.Jump, rules.Teleport, rules.Skill2, rules.Skill3}[s.rand.IntN(7)], s.anyDir())
				})
				if s.run(minute); p.Me.Corrections > 0 || felt != 1<<(rules.Haste+1)-1 {
					s.failf("at %d ms, %s was corrected %d times, and has felt %04b", roundTrip, p, p.Me.Corrections, felt)
				}
			}
		}
	})
}
