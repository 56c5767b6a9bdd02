package store

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/server/internal/world"
)

const christmas = 20261225

func TestARunIsKeptWhole(t *testing.T) {
	eachDatabase(t, func(t *testing.T, open func() *Store) {
		s := open()
		ann := create(t, s, "key", "ann")
		floor := world.FirstFloor(77, christmas, true)
		floor.Floor.Depth, floor.Floor.Kind = 4, "shop"
		ann.Run = &world.Run{
			Place: world.Place{Room: floor, Cell: grid.Cell{X: 3, Y: 4}, Placed: true},
			Self:  world.Character{XP: 5, Gold: 6, HP: 7, Items: []world.Stack{{Item: "potion", Count: 2}}, Talents: []string{"vortex"}, Done: []string{"slain 1,2"}},
			Boons: []string{"a"}, Offer: []string{"b", "c"}, Elapsed: 8, Company: []string{"ann", "bob"}, Counts: true, Over: true, Killer: "Rat",
		}
		ann.Depths = world.Depths{Best: 9, LastRun: 77, Daily: world.Try{Day: christmas, Run: 77, Depth: 4, Time: 10, Company: "ann, bob"}}
		s.Save(ann)
		check(t, s.Close())
		s = open()
		if got := get(s.Claim(t.Context(), ann.ID)); !reflect.DeepEqual(got.Run, ann.Run) || got.Depths != ann.Depths {
			t.Errorf("it is now %+v and %+v", got.Run, got.Depths)
		}
		check(t, s.Close())
	})
}

func TestTheBoardHasEachAccountsFirstTry(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		today := world.Floor{Seed: christmas, Daily: true}
		try := func(key, name string, first bool, reached world.Try) Record {
			r := create(t, s, key, name)
			if got := get(s.FirstTry(t.Context(), r, world.Floor{Seed: reached.Day, Daily: true})); got != first {
				t.Errorf("%s has a first try: %v", name, got)
			}
			r.Depths.Daily = reached
			s.Save(r)
			check(t, s.Flush())
			return r
		}
		ann := try("a", "ann", true, world.Try{Day: christmas, Run: 1, Depth: 2, Time: 50})
		try("a", "alias", false, world.Try{Day: christmas, Run: 2, Depth: 30})
		try("b", "bob", true, world.Try{Day: christmas, Run: 3, Depth: 5, Time: 900})
		try("c", "cat", true, world.Try{Day: christmas, Run: 4, Depth: 6, Time: 10, Company: "cat, dan"})
		try("d", "dan", true, world.Try{Day: christmas, Run: 4, Depth: 7, Time: 20, Company: "cat, dan"})
		try("b", "early", true, world.Try{Day: christmas - 1, Run: 5, Depth: 9})
		ann.Depths.Daily.Depth, ann.Depths.Daily.Time = 5, 800
		s.Save(ann)
		check(t, s.Flush())
		s.Release(ann.ID)
		check(t, s.Delete(t.Context(), ann.ID))

		board := func(day uint64, parties bool) (text string) {
			for _, row := range get(s.Board(t.Context(), day, parties, 10)) {
				text += fmt.Sprint(row.Name, ":", row.Depth, " ")
			}
			return text
		}
		if got := board(christmas, false) + "| " + board(christmas, true) + "| " + board(christmas-1, false); got != "ann:5 bob:5 | dan:7 | early:9 " {
			t.Errorf("the boards are %q", got)
		}
		if leader := get(s.Leader(t.Context(), christmas)); leader.Company != "cat, dan" {
			t.Errorf("the leader is %+v", leader)
		}
		if get(s.FirstTry(t.Context(), create(t, s, "a", "anew"), today)) || get(s.FirstTry(t.Context(), Record{Character: world.Character{ID: -1}}, today)) {
			t.Error("deleting a character has given a second try, or a guest has one")
		}
	})
}
