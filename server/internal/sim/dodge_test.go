package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// dodge has a player wait for a skeleton's wind-up, and step aside at a time
// relative to when the blow falls on its screen. It fails unless that saves the
// player just when it should.
func dodge(t *testing.T, seed uint64, roundTrip, backdate, offset rules.Millis, wantHurt bool) {
	s := newSimulation(t, seed, parseWorld(t, map[string]string{"yard": "....\n.@.s\n....\n"}), "monster.skeleton.roam = 0")
	p := s.add("mage", weather{roundTrip: roundTrip})
	p.Backdate = backdate
	s.audit()
	var foe *client.Object
	warned := s.await(10_000, func() bool {
		if all := p.Objects(); len(all) > 0 {
			foe = all[0]
		}
		return foe != nil && slices.Contains(foe.Danger, p.Me.Body.Cell)
	})
	if !warned {
		s.failf("no wind-up was shown")
	}
	lands := p.seat.venue.origin + p.seat.venue.objects()[1].Windup.Lands
	s.after(foe.LandsAt-p.now()+offset+backdate, func() { p.try(rules.Step, grid.Up) })
	s.run(lands - s.now + s.atlas.Rules.Rewind.Monster + 3*world.Tick)
	if me := p.truth(); (me.HP < me.MaxHP) != wantHurt || me.Cell.Y != 0 {
		s.failf("a dodge %+d ms from the blow, with a round trip of %d+%d ms, left %d of %d HP at %v",
			offset, roundTrip, backdate, me.HP, me.MaxHP, me.Cell)
	}
}

func TestDodgeCountsIfInTimeOnScreen(t *testing.T) {
	t.Parallel()
	eachSeed(t, func(seed uint64) {
		some := rules.Millis(rand.New(rand.NewPCG(seed, 0)).IntN(100))
		for _, link := range []struct{ roundTrip, backdate rules.Millis }{{0, 0}, {100, 0}, {200, 0}, {400, 0}, {0, 200}} {
			for _, offset := range []rules.Millis{-1, -1 - some, 1, 1 + some} {
				dodge(t, seed, link.roundTrip, link.backdate, offset, offset > 0)
			}
		}
		// In time on screen, but past the rewind limit.
		dodge(t, seed, 700, 0, -1-some, true)
	})
}

func TestABlowFromBeyondTheWindowIsShown(t *testing.T) {
	t.Parallel()
	s := newSimulation(t, *firstSeed, parseWorld(t, map[string]string{"yard": "@............~s\n"}),
		"[monster.skeleton]\nroam = 0\nsight = 20\nattacks = [{ shape = 'rain', reach = 20, windup_ms = 900, recover_ms = 2000 }]")
	p := s.add("mage", weather{roundTrip: 100})
	p.view = &proto.Viewport{X: 4, Y: 4}
	if !s.await(10_000, func() bool { return len(p.Objects()) == 1 && slices.Contains(p.Objects()[0].Danger, p.Me.Body.Cell) }) || p.Me.HP < 130 {
		s.failf("no warning came before the blow")
	}
	if !s.await(1500, func() bool { return len(p.Objects()) == 0 }) {
		s.failf("the monster stays in view")
	}
}
