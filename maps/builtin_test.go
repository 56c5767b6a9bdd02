package maps

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// haunts returns the cells on which a calm monster may be found, and perhaps a few more.
func haunts(m *Map, monster Monster) (cells []grid.Cell) {
	roam := builtinRules().Monsters[monster.Kind].Roam
	for _, c := range append([]grid.Cell{monster.Cell}, monster.Patrol...) {
		for y := c.Y - roam; y <= c.Y+roam; y++ {
			for x := c.X - roam; x <= c.X+roam; x++ {
				cells = append(cells, grid.Cell{X: x, Y: y})
			}
		}
	}
	return slices.DeleteFunc(cells, func(c grid.Cell) bool { return !m.Grid.Walkable(c) })
}

func hasPortal(m *Map, c grid.Cell) bool {
	return slices.ContainsFunc(m.Portals, func(p Portal) bool { return p.Cell == c })
}

func TestBuiltinPortalsLeadOnIntoSafety(t *testing.T) {
	t.Parallel()
	for _, from := range Builtin().Maps() {
		for _, portal := range from.Portals {
			to := Builtin().Map(portal.To)
			gate, _ := to.Find(portal.At)
			for _, d := range grid.Dirs() {
				if before := portal.Cell.Step(d, -1); !from.Grid.Walkable(before) || hasPortal(from, before) {
					continue
				}
				arrival := gate.Step(d, 1)
				if !to.Grid.Walkable(arrival) || hasPortal(to, arrival) {
					t.Errorf("going %v into %v of %s, a player cannot go straight on in %s", d, portal.Cell, from.Name, to.Name)
				}
				for _, monster := range to.Monsters {
					if wiring.Of(to).At(monster.Cell).When != nil {
						continue // it is not there yet
					}
					sight := builtinRules().Monsters[monster.Kind].Sight
					sees := func(c grid.Cell) bool { return c.Within(arrival, sight, sight) && to.Grid.InSight(c, arrival) }
					if slices.ContainsFunc(haunts(to, monster), sees) {
						t.Errorf("%s: the %s at %v can see those who arrive at %v", to.Name, monster.Kind, monster.Cell, arrival)
					}
				}
			}
		}
	}
}

func TestNothingInTownStartsAFight(t *testing.T) {
	t.Parallel()
	for _, monster := range Builtin().First().Monsters {
		if builtinRules().Monsters[monster.Kind].Sight > 0 {
			t.Errorf("the %s at %v attacks on sight", monster.Kind, monster.Cell)
		}
	}
}

func TestBuiltinTextFitsASmallScreen(t *testing.T) {
	t.Parallel()
	// At 80x24 speech gets four lines, and a shop has space for two above its wares.
	const maxGoal, maxWares, maxSpeech = 46, 7, 4 * 52
	check := func(who string, says []string) {
		length := 0
		for _, line := range says {
			length += len(line)
		}
		if length > maxSpeech {
			t.Errorf("%s says %d characters at once", who, length)
		}
	}
	for _, m := range Builtin().Maps() {
		for _, npc := range m.NPCs {
			if check(npc.Name, npc.Says); len(npc.Sells) > maxWares {
				t.Errorf("%s sells %d wares", npc.Name, len(npc.Sells))
			}
		}
	}
	for _, q := range builtinRules().Story.Quests {
		goal := q.Goal
		if q.Count > 1 {
			goal += fmt.Sprintf(" (%d/%[1]d)", q.Count)
		}
		if check(q.Talk, q.Says); len(goal) > maxGoal {
			t.Errorf("the goal %q is too long", goal)
		}
	}
}

var builtinRules = sync.OnceValue(func() *rules.Rules {
	tuning, err := rules.Load(Builtin().Rules(), nil)
	if err != nil {
		panic(err)
	}
	return tuning
})

func TestEachLargeMonsterHasAPicture(t *testing.T) {
	t.Parallel()
	for id, kind := range builtinRules().Monsters {
		if kind.Size > 1 && len(kind.Art) == 0 {
			t.Errorf("%s has no art", id)
		}
	}
}

func TestEachChiefLivesInOnePlace(t *testing.T) {
	t.Parallel()
	for _, m := range Builtin().Maps() {
		seen := map[string]bool{}
		for _, monster := range m.Monsters {
			if seen[monster.Kind] && len(builtinRules().Monsters[monster.Kind].Phases) > 0 && builtinRules().Monsters[monster.Kind].Steadfast {
				t.Errorf("%s has a second %s at %v", m.Name, monster.Kind, monster.Cell)
			}
			seen[monster.Kind] = true
		}
	}
}
