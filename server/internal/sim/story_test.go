package sim

import (
	"fmt"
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
	shortestStory, longestStory = 15 * minute, 40 * minute
	shortestDuel                = minute / 2
	mostDeaths                  = 8
	// The slowest class takes at most this percent of the time of the fastest.
	classSpreadPercent = 135
)

// TestStory logs the figures in docs/performance.md.
func TestStory(t *testing.T) {
	t.Parallel()
	eachSeed(t, func(seed uint64) {
		var times []rules.Millis
		for _, class := range rules.Classes {
			took, challenger := playStory(t, seed, class)
			times = append(times, took)
			loseRecklessly(t, seed, challenger)
		}
		if 100*slices.Max(times) > classSpreadPercent*slices.Min(times) {
			t.Errorf("%v took %v ms, which is too uneven; -sim.seed was %d", rules.Classes, times, seed)
		}
	})
}

// playStory takes a new character through every quest. It returns how long that
// took, and the character as it was when it set out to slay the King.
func playStory(t *testing.T, seed uint64, class string) (took rules.Millis, challenger world.Character) {
	s := newSimulation(t, seed, maps.Builtin(), "")
	h, town := s.addHero(class), s.atlas.Maps.First().Name
	diary := fmt.Sprintf("%s, seed %d\n%-14s %7s %5s %5s %7s %6s", class, seed, "quest", "done at", "level", "gold", "potions", "deaths")
	defer func() { t.Log(diary) }()
	inTown := true
	for i, q := range s.atlas.Rules.Story.Quests {
		began := s.now
		if q.Kill == "king" {
			challenger = h.saved
		}
		if !s.await(longestQuest, func() bool { return h.quest > i }) {
			s.failf("%s is stuck on %q, in %s at %v", h, h.Me.Sheet.GetGoal(), h.Room, h.Me.Body.Cell)
		}
		diary += fmt.Sprintf("\n%-14s %7v %5d %5d %7d %6d", q.ID, time.Duration(s.now/1000)*time.Second,
			h.Me.Sheet.GetLevel(), h.Me.Sheet.GetGold(), h.potions, h.deaths)
		if inTown = inTown && q.Room == town; inTown && s.now > longestLesson {
			s.failf("%s is still learning the keys", h)
		}
		if q.Kill == "king" && s.now-began < shortestDuel {
			s.failf("%s slew the King in only %d ms", h, s.now-began)
		}
	}
	if s.now < shortestStory || s.now > longestStory || h.deaths > mostDeaths {
		s.failf("%s finished too soon, too late, or after too many deaths (%d)", h, h.deaths)
	}
	return s.now, challenger
}

// loseRecklessly fails unless the King slays a challenger who never dodges or drinks.
func loseRecklessly(t *testing.T, seed uint64, challenger world.Character) {
	s := newSimulation(t, seed, maps.Builtin(), "")
	h := s.addHero(challenger.Class)
	challenger.HP = 0 // unhurt
	h.saved, h.reckless = challenger, true
	s.await(longestQuest, func() bool { return h.dead || slices.Contains(h.saved.Quests, "king") })
	if king := s.atlas.Rules.Monsters["king"].Name; h.Me.KilledBy != king {
		s.failf("%s never dodged or drank, and yet was not slain by the %s", h, king)
	}
}

// A character saved in release 1 has done only the quests of the rules that every world gets,
// and has no key, flag or camp. It may stand anywhere, even behind what is now a locked door.
func TestACharacterFromRelease1CanGoOn(t *testing.T) {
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
