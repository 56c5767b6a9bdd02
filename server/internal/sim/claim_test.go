package sim

import (
	"fmt"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

var preys = []rules.Template{rules.Monster, rules.Player}

func TestHitsOnScreenCount(t *testing.T) {
	t.Parallel()
	eachSeed(t, func(seed uint64) {
		for _, prey := range preys {
			for _, backdate := range []rules.Millis{0, 150} {
				a := newAmbush(t, seed, prey, weather{roundTrip: 50, jitter: 40, stallEvery: 10_000}, "")
				a.knight.Backdate = backdate
				a.lurk()
				if a.run(ambushTime); a.counted == 0 {
					a.failf("no blow counted")
				}
			}
		}
	})
}

func TestFalseClaimsDoNotCount(t *testing.T) {
	t.Parallel()
	eachSeed(t, func(seed uint64) {
		for _, prey := range preys {
			a := newAmbush(t, seed, prey, weather{roundTrip: 100}, "")
			a.lie()
			a.run(ambushTime)
		}
	})
}

func TestNoRewindAcrossTeleport(t *testing.T) {
	t.Parallel()
	yard := parseWorld(t, map[string]string{"yard": "+++\npvp = true\n+++\n#@........#\n"})
	for flight, wantHurt := range map[rules.Action]bool{rules.Step: true, rules.Teleport: false} {
		s := newSimulation(t, *firstSeed, yard, "player.protection_ms = 0")
		knight, mage := s.add("knight", weather{roundTrip: 100}), s.add("mage", weather{})
		mage.saved.Cell, mage.saved.Placed = grid.Cell{X: 2}, true
		s.run(1000)
		mage.try(flight, grid.Right)
		knight.try(rules.Attack, grid.Right)
		s.run(500)
		if hurt := mage.Me.HP < mage.truth().MaxHP; hurt != wantHurt {
			s.failf("one who fled by action %d was hurt: %v, want %v", flight, hurt, wantHurt)
		}
	}
}

// TestHitShare logs the table in docs/performance.md.
func TestHitShare(t *testing.T) {
	t.Parallel()
	share := func(prey rules.Template, roundTrip rules.Millis, tuning string) (percent float64, seen int) {
		counted := 0
		eachSeed(t, func(seed uint64) {
			a := newAmbush(t, seed, prey, weather{roundTrip: roundTrip}, tuning)
			a.lurk()
			a.run(ambushTime / 2)
			seen, counted = seen+a.seen, counted+a.counted
		})
		return 100 * float64(counted) / float64(seen), seen
	}
	table := "| Round trip | Monsters, rewind | Monsters, none | Players, rewind | Players, none |\n|---|---|---|---|---|"
	for _, roundTrip := range []rules.Millis{0, 100, 200, 400} {
		table += fmt.Sprintf("\n| %d ms |", roundTrip)
		for _, prey := range preys {
			with, swings := share(prey, roundTrip, "")
			without, swingsWithout := share(prey, roundTrip, noRewind)
			table += fmt.Sprintf(" %.0f%% of %d | %.0f%% of %d |", with, swings, without, swingsWithout)
			if roundTrip == 200 && !(with > without) {
				t.Errorf("at 200 ms %.0f%% of hits count with rewind and %.0f%% without; -sim.seed was %d", with, without, *firstSeed)
			}
		}
	}
	t.Log("\n" + table)
}
