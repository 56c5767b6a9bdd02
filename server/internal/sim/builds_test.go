package sim

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

var allBuilds = flag.Bool("sim.builds", false, "play the story with several builds of each class, and try every talent")

func skipUnlessBuilds(t *testing.T) {
	t.Helper()
	if !*allBuilds {
		t.Skip("needs -sim.builds")
	}
}

// column returns the build that makes the same pick from every offer.
func column(pick int) [4]int { return [4]int{pick, pick, pick, pick} }

// alike reports whether the greatest of some figures is within a quarter of the least.
func alike(figures ...float64) bool { return 4*slices.Max(figures) <= 5*slices.Min(figures) }

// TestThreeBuildsOfEachClassFinishAlike logs the figures in docs/performance.md.
func TestThreeBuildsOfEachClassFinishAlike(t *testing.T) {
	skipUnlessBuilds(t)
	results := newTable(t, "minutes", "e", "c", "v", "dodges by leaping", "potions")
	for _, class := range rules.Classes {
		var names [3]string
		eachSeed(t, func(seed uint64) {
			var times []float64
			for pick := range names {
				h := newSimulation(t, seed, maps.Builtin(), "").addHero(class)
				h.build = column(pick)
				h.finishStory()
				names[pick], times = fmt.Sprint(class, " ", h.saved.Talents), append(times, h.minutes())
				results.add(names[pick], h.minutes(), float64(h.uses[rules.Skill]), float64(h.uses[rules.Skill2]), float64(h.uses[rules.Skill3]),
					float64(h.uses[rules.Teleport]+h.uses[rules.Jump]), float64(h.potions))
			}
			if !alike(times...) {
				t.Errorf("the %s's builds take %.1f minutes; -sim.seed was %d", class, times, seed)
			}
		})
		for i, a := range names {
			b := names[(i+1)%len(names)]
			differs := func(skill int) bool { return !alike(results.median(a, skill), results.median(b, skill)) }
			if !differs(1) && !differs(2) && !differs(3) {
				t.Errorf("%s and %s use each skill about as often", a, b)
			}
		}
	}
}

// talentTrials are two stretches of crowds and the last two chiefs.
var talentTrials = append([]trial{
	{"courtyard", "barracks", "keep", 36, 36, 28_000, "ember_weapon", "plate"},
	{"kennels", "foundry", "keep", 49, 23, 28_000, "ember_weapon", "plate"},
}, chiefTrials[3:]...)

// TestNoTalentIsAlwaysBest tries each beside the first of every other offer, and logs the figures in docs/performance.md.
// Each trial is two contests, for the least time and the fewest wounds.
func TestNoTalentIsAlwaysBest(t *testing.T) {
	skipUnlessBuilds(t)
	for _, class := range rules.Classes {
		t.Run(class, func(t *testing.T) {
			for tier, talents := range rules.Default().Classes[class].Talents {
				wins, allTimes, allWounds := make([]int, len(talents)), make([]float64, len(talents)), make([]float64, len(talents))
				for _, tr := range talentTrials {
					times, wounds := make([]float64, len(talents)), make([]float64, len(talents))
					for pick := range talents {
						var build [4]int
						build[tier] = pick
						times[pick], wounds[pick] = tr.mean(t, class, build)
						allTimes[pick] += times[pick]
						allWounds[pick] += wounds[pick]
					}
					wins[slices.Index(times, slices.Min(times))]++
					wins[slices.Index(wounds, slices.Min(wounds))]++
				}
				t.Logf("%v win %v contests, in %.0f s and for %.1f health bars", talents, wins, allTimes, allWounds)
				if slices.Max(wins) == 2*len(talentTrials) || !alike(allTimes...) {
					t.Error("one of those is always best, or far quicker than another")
				}
			}
		})
	}
}

// mean returns the seconds and the wounds that a trial costs a build, over the seeds.
func (tr trial) mean(t *testing.T, class string, build [4]int) (seconds, wounds float64) {
	eachSeed(t, func(seed uint64) {
		h := tr.begin(t, seed, class, build)
		if !tr.win(h, 3) {
			t.Errorf("%v did not finish %s; -sim.seed was %d", h.saved.Talents, tr.last, seed)
		}
		seconds += 60 * h.minutes()
		wounds += h.wounds
	})
	return seconds / float64(*seedCount), wounds / float64(*seedCount)
}
