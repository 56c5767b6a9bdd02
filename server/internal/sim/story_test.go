package sim

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/test/slow"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/world"
)

// What the built-in world promises to a hero of any class.
const (
	minute = 60_000
	// A quest that takes longer is a grind, or cannot be done.
	longestQuest                = 4 * minute
	longestLesson               = minute
	shortestStory, longestStory = 38 * minute, 60 * minute
	shortestDuel                = minute / 2
	mostDeaths                  = 8
	// The slowest class takes at most this percent of the time of the fastest.
	classSpreadPercent = 135
)

var diary = flag.Bool("sim.diary", false, "log each quest of the story")

// TestStory logs the figures in docs/performance.md.
func TestStory(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	results := newTable(t, "minutes", "seconds with the King", "health bars lost", "potions", "deaths")
	var pairs, luckyPairs int
	play := func(seed uint64, classes ...string) []*hero {
		heroes, duel, challengers := playStory(t, seed, classes...)
		switch died := dieRecklessly(t, seed, challengers...); {
		case died:
		case len(heroes) == 1:
			t.Errorf("%v never dodged, and yet did not die before the King; -sim.seed was %d", classes, seed)
		default:
			luckyPairs++
		}
		for _, h := range heroes {
			results.add(fmt.Sprintf("%s, %d playing", h.saved.Class, len(heroes)), h.minutes(), float64(duel)/1000, h.wounds, float64(h.potions), float64(h.deaths))
		}
		return heroes
	}
	eachSeed(t, func(seed uint64) {
		var times []rules.Millis
		alone := map[string]*hero{}
		for _, class := range rules.Classes {
			alone[class] = play(seed, class)[0]
			times = append(times, alone[class].sim.now)
		}
		if slices.Min(times) < shortestStory || 100*slices.Max(times) > classSpreadPercent*slices.Min(times) {
			t.Errorf("%v took %v ms, which is too short or too uneven; -sim.seed was %d", rules.Classes, times, seed)
		}
		pairs++
		for _, h := range play(seed, rules.Classes[seed%3], rules.Classes[(seed+1)%3]) {
			if lone := alone[h.saved.Class]; h.sim.now >= lone.sim.now || h.wounds >= lone.wounds {
				t.Errorf("%s is no faster or no safer for company; -sim.seed was %d", h, seed)
			}
		}
	})
	// Two can raise each other, so now and then they outlast him.
	if t.Logf("%d of %d pairs outlive the King without dodging", luckyPairs, pairs); 5*luckyPairs > pairs {
		t.Error("that is more than one in five")
	}
}

func (h *hero) minutes() float64 { return float64(h.sim.now) / minute }

// finishStory fails unless a hero gets through every quest in time.
func (h *hero) finishStory() {
	s, limit := h.sim, rules.Millis(longestStory)
	if h.old { // with one skill and no talents
		limit += limit / 2
	}
	if !s.await(limit, func() bool { return h.quest == len(s.atlas.Rules.Story.Quests) }) {
		s.failf("%s is stuck on %q, in %s at %v", h, h.Me.Sheet.GetGoal(), h.Room, h.Me.Body.Cell)
	}
}

// TestTheFirstSkillIsEnough plays as one must with release 1's client, and logs the figures in docs/performance.md.
func TestTheFirstSkillIsEnough(t *testing.T) {
	skipUnlessBuilds(t)
	results := newTable(t, "minutes", "potions", "deaths")
	eachSeed(t, func(seed uint64) {
		for _, class := range rules.Classes {
			h := newSimulation(t, seed, maps.Builtin(), "").addHero(class)
			h.old = true
			h.finishStory()
			results.add(class, h.minutes(), float64(h.potions), float64(h.deaths))
		}
	})
}

// playStory takes new characters through every quest together, and returns too what they were as they came to the King.
func playStory(t *testing.T, seed uint64, classes ...string) (heroes []*hero, duel rules.Millis, challengers []world.Character) {
	s := newSimulation(t, seed, maps.Builtin(), "")
	heroes, town := s.addParty(classes...), s.atlas.Maps.First().Name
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
		if s.now > longestStory || duel < shortestDuel || h.deaths > mostDeaths {
			t.Errorf("%s of %v took %.1f minutes, %d s of them for the King, and died %d times; -sim.seed was %d", h, classes, h.minutes(), duel/1000, h.deaths, seed)
		}
	}
	return heroes, duel, challengers
}

// dieRecklessly reports whether all die who take on the King and never dodge, however much they drink.
func dieRecklessly(t *testing.T, seed uint64, challengers ...world.Character) bool {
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
	won := func(h *hero) bool { return slices.Contains(h.saved.Quests, "king") }
	unbeaten := func(h *hero) bool { return h.deaths == 0 }
	s.await(longestQuest, func() bool { return slices.ContainsFunc(heroes, won) || !slices.ContainsFunc(heroes, unbeaten) })
	return !slices.ContainsFunc(heroes, won) && !slices.ContainsFunc(heroes, unbeaten)
}

// A character saved in release 1 has done only the quests of the rules that every world gets,
// and has no key, flag or camp. It may stand anywhere, even behind what is now a locked door.
func TestACharacterFromRelease1CanGoOn(t *testing.T) {
	slow.Test(t)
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
