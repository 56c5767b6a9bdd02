package world

import (
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

func (s *scene) reload(lines ...string) {
	for _, d := range s.dens {
		d.kind = s.Rules.Monsters[d.Name] // undoes still, which would look like a change of the rules
	}
	s.Reload(groundOf(s.t, lines...), s.now)
	s.still()
}

func (s *scene) ids() (ids []grid.ID) {
	for _, l := range s.Near(nil, grid.Cell{}, 99, 99) {
		ids = append(ids, l.ID)
	}
	slices.Sort(ids)
	return ids
}

// ransacked is a room with a dead monster, a wounded one, a pile that is taken and a drop that is not.
func ransacked(t *testing.T, lines ...string) *scene {
	s := newScene(t, "knight", lines...).still()
	s.do(rules.Step, grid.Right)
	for s.monsters[0].State != rules.Dead {
		s.wait(500)
		s.do(rules.Attack, grid.Right)
	}
	s.wait(1000)
	s.hurt(&s.monsters[0].Object, &s.me.Object, 7)
	return s
}

func TestAReloadLeavesAloneWhatIsTheSame(t *testing.T) {
	rows := []string{"+++", "[legend]", `H = { npc = "Hermit" }`, "+++", "@$s..g.$H"}
	s := ransacked(t, rows...)
	before := s.ids()
	s.reload(append(rows, ".........")...)
	if s.wait(1000); !slices.Equal(s.ids(), before) || !slices.Equal(s.wounds(), []int{7}) || s.me.Cell.X != 1 {
		t.Errorf("there were %v, and are %v with wounds %v", before, s.ids(), s.wounds())
	}
	s.until("the dead to return in their own time", func() bool { return len(s.monsters) == 2 })
}

func TestAReloadReplacesWhatDiffers(t *testing.T) {
	s := ransacked(t, "@$s..g.$.")
	s.reload("@$w..g..$")
	s.expect(".@w..g...")
	var piles []int
	for _, l := range s.loot {
		if l.owner == 0 && !l.taken {
			piles = append(piles, l.Cell.X)
		}
	}
	if !slices.Equal(s.wounds(), []int{7, 0}) || !slices.Equal(piles, []int{8}) {
		t.Errorf("the wounds are %v, and the piles on %v", s.wounds(), piles)
	}
}

func TestAWallMovesADropAndAMonsterAside(t *testing.T) {
	s := ransacked(t, "@$s..g...")
	s.move(&s.monsters[0].Object, grid.Cell{X: 7})
	s.reload("@$#..g.#.", ".........")
	s.expect(".@#..g.#.", ".........")
	drop := s.loot[slices.IndexFunc(s.loot, func(l *loot) bool { return l.owner != 0 })]
	if !drop.OnBoard || !s.board.Walkable(drop.Cell) || !slices.Equal(s.wounds(), []int{7}) {
		t.Errorf("the drop is on %v, and the wounds are %v", drop.Cell, s.wounds())
	}
}

func TestNobodyIsLeftShutIn(t *testing.T) {
	for name, c := range map[string]struct{ drawn, want string }{
		"a wall on them, beside a pocket": {"@.###.#", ".@###.#"},
		"walls round them":                {"@.##.#.", ".@##.#."},
		"a moat that can be jumped":       {"@..~.#.", "...~@#."},
		"a smaller map":                   {"@.", ".@"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, "mage", "@......")
			for range 4 {
				s.do(rules.Step, grid.Right)
			}
			saved := s.Snapshot(s.me)
			s.reload(c.drawn)
			s.expect(c.want)
			s.Leave(s.me)
			s.enter(saved) // as one who was away at the time
			s.expect(c.want)
		})
	}
}

func TestStuckIsNoEscapeFromAFight(t *testing.T) {
	leaves := func(s *scene) bool { s.Unstick(s.me, s.now); return s.me.Leaving }
	s := newScene(t, "knight", "@....s")
	s.until("the chase", func() bool { return s.monsters[0].mood == chasing })
	if leaves(s) {
		t.Fatal("it worked with a skeleton on its way")
	}
	s.until("a wound", func() bool { return s.me.HP < s.me.MaxHP })
	s.hurt(&s.monsters[0].Object, &s.me.Object, 999)
	if s.wait(s.Rules.Player.Fight - Tick); leaves(s) {
		t.Fatal("it worked just after a fight")
	}
	if s.wait(Tick); !leaves(s) || s.me.Destination != (Place{Room: s.ID}) {
		t.Errorf("out of a fight it led to %+v", s.me.Destination)
	}

	// One that can only glare across the water must not hold a player for ever.
	s = newScene(t, "knight", "@~~~g")
	s.until("the chase", func() bool { return s.monsters[0].cutOff })
	if !leaves(s) {
		t.Error("a golem that cannot get there stopped it")
	}
}
