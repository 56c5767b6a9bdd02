package sim

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/world"
)

var allBuilds = flag.Bool("sim.builds", false, "play the story with several builds of each class, and try every talent")

// trial is a stretch of the story, from one quest to another, for a character who is about as the story would have left it.
type trial struct {
	first, last    string
	room           string
	x, y, xp       int
	weapon, armour string
}

var chiefTrials = []trial{
	{"fang", "fang", "forest", 36, 35, 1500, "iron_weapon", "leather"},
	{"abbot", "abbot", "crypt", 30, 36, 5000, "silver_weapon", "chain"},
	{"furnace", "furnace", "cavern", 46, 6, 16_000, "ember_weapon", "chain"},
	{"castellan", "castellan", "keep", 49, 8, 28_000, "ember_weapon", "plate"},
	{"king", "king", "throne", 17, 33, 32_000, "ember_weapon", "plate"},
}

// begin returns a hero at the start of a trial, with six potions.
func (tr trial) begin(t *testing.T, seed uint64, class string, build [4]int) *hero {
	s := newSimulation(t, seed, maps.Builtin(), "")
	h, quests := s.addHero(class), s.atlas.Rules.Story.Quests
	c := &h.saved
	c.XP, c.Weapon, c.Armour = tr.xp, tr.weapon, tr.armour
	c.Items = []world.Stack{{Item: "potion", Count: 6}, {Item: tr.weapon, Count: 1}, {Item: tr.armour, Count: 1}, {Item: "bone_key", Count: 1}}
	c.Place = world.Place{Room: world.RoomID{Map: tr.room}, Cell: grid.Cell{X: tr.x, Y: tr.y}, Placed: true}
	for _, q := range quests[:slices.IndexFunc(quests, func(q rules.Quest) bool { return q.ID == tr.first })] {
		c.Quests = append(c.Quests, q.ID)
	}
	for tier, pick := range build {
		c.Talents = append(c.Talents, s.atlas.Rules.Classes[class].Talents[tier][pick])
	}
	return h
}

// win reports whether a hero gets to the end of a trial, within some number of lives.
func (tr trial) win(h *hero, lives int) bool {
	h.sim.await(longestQuest*rules.Millis(lives), func() bool { return h.deaths == lives || slices.Contains(h.saved.Quests, tr.last) })
	return slices.Contains(h.saved.Quests, tr.last)
}

// TestEachChiefHasAnIdea logs the figures in docs/performance.md.
func TestEachChiefHasAnIdea(t *testing.T) {
	skipIfRacing(t)
	t.Parallel()
	eachSeed(t, func(seed uint64) {
		for n, tr := range chiefTrials {
			for _, class := range rules.Classes {
				build := [4]int{int(seed % 3), int(seed % 3), int(seed % 3), int(seed % 3)}
				h, plain := tr.begin(t, seed, class, build), tr.begin(t, seed, class, build)
				plain.plain = true
				won, plainWon := tr.win(h, 2), tr.win(plain, 2)
				t.Logf("%s, %s, seed %d: won %v in %d s with %d potions and %d deaths; a plain hero won %v with %d",
					tr.last, class, seed, won, h.sim.now/1000, h.potions, h.deaths, plainWon, plain.deaths)
				if lastThree := n >= len(chiefTrials)-3; !won || plainWon && lastThree {
					t.Errorf("that is wrong; -sim.seed was %d", seed)
				}
			}
		}
	})
}

func (h *hero) habits() string {
	var counts []int
	for _, a := range []rules.Action{rules.Skill, rules.Skill2, rules.Skill3, rules.Teleport, rules.Jump} {
		counts = append(counts, h.uses[a])
	}
	return fmt.Sprint(counts)
}

// TestThreeBuildsOfEachClassFinishAlike logs the figures in docs/performance.md.
func TestThreeBuildsOfEachClassFinishAlike(t *testing.T) {
	if !*allBuilds {
		t.Skip("needs -sim.builds")
	}
	for _, class := range rules.Classes {
		var times []rules.Millis
		for pick := range 3 {
			s := newSimulation(t, *firstSeed, maps.Builtin(), "")
			h := s.addHero(class)
			h.build = [4]int{pick, pick, pick, pick}
			if !s.await(longestStory, func() bool { return h.quest == len(s.atlas.Rules.Story.Quests) }) {
				s.failf("%s is stuck on %q, in %s at %v", h, h.Me.Sheet.GetGoal(), h.Room, h.Me.Body.Cell)
			}
			t.Logf("%s %v: %.1f minutes, %d potions, %d deaths; skills, and dodges by teleport and by jump: %s",
				class, h.saved.Talents, float64(s.now)/minute, h.potions, h.deaths, h.habits())
			times = append(times, s.now)
		}
		if 4*slices.Max(times) > 5*slices.Min(times) {
			t.Errorf("the %s's builds take %v ms", class, times)
		}
	}
}

// TestNoTalentIsAlwaysBest tries each beside the first of every other tier, against crowds and against chiefs.
func TestNoTalentIsAlwaysBest(t *testing.T) {
	if !*allBuilds {
		t.Skip("needs -sim.builds")
	}
	const seeds = 3
	trials := append([]trial{
		{"courtyard", "barracks", "keep", 36, 36, 28_000, "ember_weapon", "plate"}, {"kennels", "foundry", "keep", 49, 23, 28_000, "ember_weapon", "plate"},
	}, chiefTrials[3:]...)
	for _, class := range rules.Classes {
		for tier, talents := range rules.Default().Classes[class].Talents {
			best := map[string]int{}
			for _, tr := range trials {
				times, wounds := make([]int, len(talents)), make([]int, len(talents))
				for n := range seeds * len(talents) {
					var build [4]int
					build[tier] = n / seeds
					h := tr.begin(t, *firstSeed+uint64(n%seeds), class, build)
					h.sim.await(2*longestQuest, func() bool { return slices.Contains(h.saved.Quests, tr.last) })
					times[n/seeds], wounds[n/seeds] = times[n/seeds]+int(h.sim.now), wounds[n/seeds]+h.wounds
				}
				best[talents[slices.Index(times, slices.Min(times))]]++
				best[talents[slices.Index(wounds, slices.Min(wounds))]]++
			}
			t.Logf("%s: quickest or least hurt: %v", class, best)
			if len(best) == 1 {
				t.Error("that one is always best")
			}
		}
	}
}
