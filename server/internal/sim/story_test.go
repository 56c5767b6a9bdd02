package sim

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/world"
)

// What the built-in world promises to a hero of any class.
const (
	minute = 60_000
	// A quest that takes longer is a grind, or cannot be done.
	longestQuest                = 4 * minute
	longestLesson               = minute
	shortestStory, longestStory = 35 * minute, 60 * minute
	shortestDuel                = minute / 2
	mostDeaths                  = 8
	// The slowest class takes at most this percent of the time of the fastest.
	classSpreadPercent = 135
)

var diary = flag.Bool("sim.diary", false, "log each quest of the story")

// TestStory logs the figures in docs/performance.md.
func TestStory(t *testing.T) {
	skipIfRacing(t)
	t.Parallel()
	eachSeed(t, func(seed uint64) {
		var times []rules.Millis
		alone := map[string]*hero{}
		for _, class := range rules.Classes {
			alone[class] = playStory(t, seed, class)[0]
			times = append(times, alone[class].sim.now)
		}
		if slices.Min(times) < shortestStory || 100*slices.Max(times) > classSpreadPercent*slices.Min(times) {
			t.Errorf("%v took %v ms, which is too short or too uneven; -sim.seed was %d", rules.Classes, times, seed)
		}
		for _, h := range playStory(t, seed, rules.Classes[seed%3], rules.Classes[(seed+1)%3]) {
			if lone := alone[h.saved.Class]; h.sim.now >= lone.sim.now || h.potions >= lone.potions {
				h.sim.failf("%s is no faster or no safer for company", h)
			}
		}
	})
}

// playStory takes new characters through every quest together, and then shows that they could not have beaten the King without care.
func playStory(t *testing.T, seed uint64, classes ...string) []*hero {
	s := newSimulation(t, seed, maps.Builtin(), "")
	heroes, town := s.addParty(classes...), s.atlas.Maps.First().Name
	var challengers []world.Character
	var duel rules.Millis
	inTown := true
	for i, q := range s.atlas.Rules.Story.Quests {
		began := s.now
		for _, h := range heroes {
			if q.Kill == "king" {
				challengers = append(challengers, h.saved)
			}
		}
		for _, h := range heroes {
			if !s.await(longestQuest, func() bool { return h.quest > i }) {
				s.failf("%s is stuck on %q, in %s at %v", h, h.Me.Sheet.GetGoal(), h.Room, h.Me.Body.Cell)
			}
		}
		if h := heroes[0]; *diary {
			t.Logf("%-14s at %7v: level %d, %d gold, %d potions, %d falls", q.ID, time.Duration(s.now/1000)*time.Second,
				h.Me.Sheet.GetLevel(), h.Me.Sheet.GetGold(), h.potions, h.falls)
		}
		inTown = inTown && q.Room == town
		if inTown && s.now > longestLesson {
			s.failf("%v are still learning the keys", classes)
		}
		if q.Kill == "king" {
			duel = s.now - began
		}
	}
	for _, h := range heroes {
		t.Logf("%v, seed %d: the %s takes %.1f minutes, %d s of it the King, with %d potions, %d falls and %d deaths",
			classes, seed, h.saved.Class, float64(s.now)/minute, duel/1000, h.potions, h.falls, h.deaths)
		if s.now > longestStory || duel < shortestDuel || h.deaths > mostDeaths {
			s.failf("%s finished too late, slew the King too soon, or died too often", h)
		}
	}
	loseRecklessly(t, seed, challengers...)
	return heroes
}

// loseRecklessly fails unless the King slays challengers who never dodge or drink.
func loseRecklessly(t *testing.T, seed uint64, challengers ...world.Character) {
	s := newSimulation(t, seed, maps.Builtin(), "")
	var classes []string
	for _, c := range challengers {
		classes = append(classes, c.Class)
	}
	heroes := s.addParty(classes...)
	for i, h := range heroes {
		challengers[i].HP = 0 // unhurt
		h.saved, h.reckless = challengers[i], true
	}
	h := heroes[0]
	s.await(longestQuest, func() bool { return h.dead || slices.Contains(h.saved.Quests, "king") })
	if king := s.atlas.Rules.Monsters["king"].Name; h.Me.KilledBy != king {
		s.failf("%s never dodged or drank, and yet was not slain by the %s", h, king)
	}
}

// A character saved in release 1 has done only the quests of the rules that every world gets,
// and has no key, flag or camp. It may stand anywhere, even behind what is now a locked door.
func TestACharacterFromRelease1CanGoOn(t *testing.T) {
	skipIfRacing(t)
	t.Parallel()
	old := rules.Default().Story.Quests
	for _, save := range []struct {
		next, room string
		x, y       int
	}{
		{"tombs", "crypt", 69, 38}, {"novice", "crypt", 71, 37}, {"abbot", "crypt", 30, 36}, {"abbot", "crypt", 26, 36},
		{"drain", "crypt", 12, 36}, {"sexton_again", "crypt", 9, 22}, {"brick", "crypt", 12, 7}, {"galleries", "cavern", 7, 21},
		{"furnace", "cavern", 49, 5}, {"chapel", "keep", 7, 37}, {"ossuary", "cavern", 70, 36}, {"home", "throne", 17, 33},
	} {
		s := newSimulation(t, *firstSeed, maps.Builtin(), "")
		h := s.addHero("knight")
		h.saved.XP, h.saved.Place = 40_000, world.Place{Room: world.RoomID{Map: save.room}, Cell: grid.Cell{X: save.x, Y: save.y}, Placed: true}
		for _, q := range old[:slices.IndexFunc(old, func(q rules.Quest) bool { return q.ID == save.next })] {
			h.saved.Quests = append(h.saved.Quests, q.ID)
		}
		if !s.await(2*longestQuest, func() bool { return slices.Contains(h.saved.Quests, save.next) }) {
			s.failf("saved as %v, %s is stuck on %q, in %s at %v", save, h, h.Me.Sheet.GetGoal(), h.Room, h.Me.Body.Cell)
		}
	}
}
