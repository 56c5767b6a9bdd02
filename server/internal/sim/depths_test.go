package sim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/test/slow"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/room"
)

const (
	// A delver who spends longestFloor on one is stuck, and no run of the built-in world goes past deepestRun.
	longestFloor, deepestRun = 15 * minute, 40
	// safeFloors kill nobody who has had practice.
	safeFloors = 2
	// The figures of fewer than manySeeds are too rough to judge, and so are those of a row with fewer than manyRuns.
	manySeeds, manyRuns = 50, 20
)

// delve plays a run until it is over, or has got past a depth.
func delve(t *testing.T, atlas *room.Atlas, seed uint64, depth int, kind temper, classes ...string) []*delver {
	s := serve(t, seed, atlas, 1)
	party := s.addDelvers(kind, classes...)
	for slices.ContainsFunc(party, func(d *delver) bool { return len(d.diary) <= depth && !d.finished() }) {
		s.run(1000)
		for _, d := range party {
			if d.diary == nil {
				s.failf("%s has not been let into the Depths", d)
			}
			if !d.finished() && d.page().time > longestFloor {
				s.failf("%s is stuck on %q at %v, with the marker at %v, on %+v", d, d.Me.Sheet.GetGoal(), d.Me.Body.Cell, d.marker, d.page().Floor)
			}
		}
	}
	return party
}

func (d *delver) finished() bool { return d.diary != nil && d.Me.Sheet.GetRun() == nil }

// TestEveryFloorCanBeFinished follows the marker through every theme and past every boss, with delvers who cannot die.
func TestEveryFloorCanBeFinished(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	const depth, pairDepth = 35, 10
	atlas := newAtlas(t, maps.Builtin(), "[monsters]\nhp_growth = 15\ndamage_growth = 0\n[player]\nhp_growth = 1000")
	eachSeed(t, func(seed uint64) {
		one, other := rules.Classes[seed%3], rules.Classes[(seed+1)%3]
		diary := delve(t, atlas, seed, depth, random, one)[0].diary
		for _, theme := range atlas.Rules.Floors.Themes {
			boss := atlas.Rules.Monsters[theme.Boss].Name
			if len(diary) <= depth || !slices.ContainsFunc(diary, func(p *page) bool { return p.boss == boss }) {
				t.Fatalf("the %s reached floor %d, and should have got past %s; -sim.seed was %d", one, len(diary), boss, seed)
			}
		}
		for _, d := range delve(t, atlas, seed, pairDepth, random, one, other) {
			if len(d.diary) <= pairDepth {
				t.Errorf("%s of a pair reached only floor %d; -sim.seed was %d", d, len(d.diary), seed)
			}
		}
	})
}

// outing is one delver's run.
type outing struct {
	temper
	class string
	diary []*page
}

// TestTheDepths logs the figures in docs/performance.md.
func TestTheDepths(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	atlas := newAtlas(t, maps.Builtin(), "")
	var outings []*outing
	eachSeed(t, func(seed uint64) {
		t.Run("by", func(t *testing.T) { // a group for each seed, since a parallel test keeps its memory until its group ends
			for _, kind := range []temper{good, random, novice} {
				for _, class := range rules.Classes {
					o := &outing{temper: kind, class: class}
					outings = append(outings, o)
					t.Run(kind.name+"_"+class, func(t *testing.T) {
						t.Parallel()
						o.diary = delve(t, atlas, seed, deepestRun, kind, class)[0].diary
						if depth := len(o.diary); depth > deepestRun || depth <= safeFloors && kind != novice {
							t.Errorf("the run ended on floor %d; -sim.seed was %d", depth, seed)
						}
					})
				}
			}
		})
	})
	outings = slices.DeleteFunc(outings, func(o *outing) bool { return o.diary == nil })
	judgeRuns(t, outings)
	judgeFloors(t, outings)
	judgeBosses(t, outings)
}

// expect fails if a figure from many seeds is out of its bounds.
func expect(t *testing.T, what string, figure, least, most float64) {
	t.Helper()
	if *seedCount >= manySeeds && (figure < least || figure > most) {
		t.Errorf("%s is %.2f, and should be from %v to %v", what, figure, least, most)
	}
}

func judgeRuns(t *testing.T, outings []*outing) {
	const depth, minutes = 0, 1
	runs := newTable(t, "depth", "minutes")
	for _, o := range outings {
		last := o.diary[len(o.diary)-1]
		for _, row := range []string{o.name, o.name + " " + o.class} {
			runs.add(row, float64(len(o.diary)), float64(last.began+last.time)/minute)
		}
	}
	if len(runs) < 3*(1+len(rules.Classes)) { // only some were asked for
		return
	}
	for _, kind := range []temper{good, random, novice} {
		var means []float64
		for _, class := range rules.Classes {
			row := kind.name + " " + class
			depths := runs.sorted(row, depth)
			at := func(percent int) float64 { return depths[len(depths)*percent/100] }
			means = append(means, runs.mean(row, depth))
			t.Logf("%s: mean depth %.1f; percentiles 10, 25, 75 and 90: %v, %v, %v, %v", row, runs.mean(row, depth), at(10), at(25), at(75), at(90))
		}
		expect(t, "the deepest class's mean depth over the shallowest's, "+kind.name, slices.Max(means)/slices.Min(means), 1, 1.3)
	}
	for _, class := range rules.Classes {
		expect(t, "a good "+class+"'s mean depth over a random one's", runs.mean("good "+class, depth)/runs.mean("random "+class, depth), 1.15, 2)
	}
	expect(t, "a good run's depth", runs.median(good.name, depth), 10, 14)
	expect(t, "a good run's minutes", runs.median(good.name, minutes), 24, 36)
	expect(t, "a novice's minutes", runs.median(novice.name, minutes), 8, 13)
}

// judgeFloors goes by the good delvers.
func judgeFloors(t *testing.T, outings []*outing) {
	const seconds, level, potions = 0, 1, 3
	floors, deaths := newTable(t, "seconds", "level", "gold", "potions", "health bars lost"), table{}
	name := func(depth int) string { return fmt.Sprintf("floor %2d", depth) }
	for _, o := range outings {
		for i, p := range o.diary {
			if o.temper != good {
				break
			}
			stretch, died := fmt.Sprint((p.Depth-1)/rules.BossEvery), 100.0
			if i+1 < len(o.diary) {
				next := o.diary[i+1]
				floors.add(name(p.Depth), float64(p.time)/1000, float64(next.level), float64(next.gold), float64(next.potions), p.wounds)
				died = 0
			}
			deaths.add(stretch, died)
		}
	}
	for depth := 1; len(floors[name(depth)]) >= manyRuns; depth++ {
		expect(t, name(depth)+"'s seconds", floors.median(name(depth), seconds), 80, 160)
		expect(t, "the potions left after "+name(depth), floors.median(name(depth), potions), 0, 4)
	}
	for i, depth := range []int{2, 6} {
		if floors[name(depth)] != nil {
			gained := float64(rules.Default().Player.SkillLevels[i])
			expect(t, "the level after "+name(depth), floors.median(name(depth), level), gained, gained+1)
		}
	}
	for i, before := 0, 0.0; len(deaths[fmt.Sprint(i)]) >= manyRuns*rules.BossEvery; i++ {
		rate := deaths.mean(fmt.Sprint(i), 0)
		t.Logf("a floor from %d to %d ends %.1f%% of the good runs that reach it", i*rules.BossEvery+1, (i+1)*rules.BossEvery, rate)
		expect(t, "that percent", rate, before, 100)
		before = rate
	}
}

func judgeBosses(t *testing.T, outings []*outing) {
	duels, byClass := table{}, newTable(t, "seconds")
	for _, o := range outings {
		for _, p := range o.diary[:len(o.diary)-1] {
			if o.temper == good && p.Depth%rules.BossEvery == 0 {
				row, seconds := fmt.Sprintf("floor %2d, %s", p.Depth, p.boss), float64(p.duel)/1000
				duels.add(row, seconds)
				byClass.add(row+", "+o.class, seconds)
			}
		}
	}
	for row := range duels {
		if len(duels[row]) >= manyRuns {
			expect(t, "the fight of "+row, duels.median(row, 0), 40, 90)
		}
	}
}
