package sim

import (
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/test/slow"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server/internal/world"
)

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
	slow.Test(t)
	t.Parallel()
	const lives = 2
	results, wins, plainWins := newTable(t, "seconds", "potions", "deaths"), map[string]int{}, map[string]int{}
	eachSeed(t, func(seed uint64) {
		for n, tr := range chiefTrials {
			for _, class := range rules.Classes {
				build := column(int(seed % 3))
				h, plain := tr.begin(t, seed, class, build), tr.begin(t, seed, class, build)
				plain.plain = true
				if tr.win(h, lives) {
					wins[tr.last]++
				} else {
					t.Errorf("the %s knows the idea of %s, and lost; -sim.seed was %d", class, tr.last, seed)
				}
				results.add(tr.last+", "+class, 60*h.minutes(), float64(h.potions), float64(h.deaths))
				if !tr.win(plain, lives) {
					continue
				}
				plainWins[tr.last]++
				if lastThree := n >= len(chiefTrials)-3; lastThree {
					t.Errorf("a plain %s beat %s; -sim.seed was %d", class, tr.last, seed)
				}
			}
		}
	})
	t.Logf("wins with the idea: %v; by a plain hero: %v", wins, plainWins)
}
