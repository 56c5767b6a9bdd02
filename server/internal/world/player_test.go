package world

import (
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

func TestMoves(t *testing.T) {
	for _, c := range []struct {
		action        rules.Action
		before, after string
	}{
		{rules.Step, "@..", ".@."},
		{rules.Step, "@#.", "@#."},
		{rules.Step, "@~.", "@~."},
		{rules.Step, "@g.", "@g."},
		{rules.Step, "..@", "..@"},
		{rules.Jump, "@...", "..@."},
		{rules.Jump, "@~..", ".~@."},
		{rules.Jump, "@#..", "@#.."},
		{rules.Jump, "@~~.", "@~~."},
		{rules.Jump, "@.g.", "@.g."},
		{rules.Teleport, "@.....", "....@."},
		{rules.Teleport, "@~g~..", ".~g~@."},
		{rules.Teleport, "@..~g.", "..@~g."},
		{rules.Teleport, "@.#...", ".@#..."},
		{rules.Teleport, "@~~~~.", "@~~~~."},
	} {
		s := newScene(t, "archer", c.before).still()
		refusal := s.do(c.action, grid.Right)
		s.expect(c.after)
		if blocked := c.before == c.after; (refusal == rules.Blocked) != blocked {
			t.Errorf("%s: refusal %q", c.before, refusal)
		}
	}
}

func TestTeleportCooldownIsSpentOnlyOnLanding(t *testing.T) {
	s := newScene(t, "mage", "#@.........")
	got := []rules.Refusal{s.do(rules.Teleport, grid.Left), s.do(rules.Teleport, grid.Right)}
	s.wait(2900)
	got = append(got, s.do(rules.Teleport, grid.Right))
	s.wait(100)
	got = append(got, s.do(rules.Teleport, grid.Right))
	if want := []rules.Refusal{rules.Blocked, rules.Done, rules.Cooldown, rules.Done}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	s.expect("#........@.")
}

func TestASecondPlayerStartsBesideTheFirst(t *testing.T) {
	s := newScene(t, "knight", ".#@..")
	bob := s.enter(Character{Name: "bob", Class: "mage"})
	s.expect(".#@@.")
	if s.give(bob, rules.Intent{Action: rules.Step, Dir: grid.Left}) != rules.Blocked || bob.Facing != grid.Left {
		t.Error("the loser of a cell must turn in place")
	}
}

func TestBlows(t *testing.T) {
	for _, c := range []struct {
		name, class string
		action      rules.Action
		rows        []string
		want        []int
	}{
		{"a strike hits the cell ahead", "knight", rules.Attack, []string{"g@gg"}, []int{0, 25, 0}},
		{"a whirl hits all round, but not through walls", "knight", rules.Skill, []string{"g#@.gg", "..g..."}, []int{0, 50, 0, 50}},
		{"an arrow crosses water and stops at the first foe", "archer", rules.Attack, []string{"@..~~...gg"}, []int{19, 0}},
		{"an arrow hits point blank", "archer", rules.Attack, []string{"@g"}, []int{19}},
		{"an arrow stops at a wall", "archer", rules.Attack, []string{"@..#g"}, []int{0}},
		{"an arrow falls at the end of its reach", "archer", rules.Attack, []string{"@...........g"}, []int{0}},
		{"a volley pierces three lanes", "archer", rules.Skill, []string{"...g.", "@.g.g", "....g", "..g.."}, []int{53, 53, 53, 53, 0}},
		{"a bolt flies 8 cells and bursts", "mage", rules.Attack, []string{"@.......gg.g"}, []int{34, 17, 0}},
	} {
		s := newScene(t, c.class, c.rows...).still()
		s.do(c.action, grid.Right)
		s.wait(1000)
		if got := s.wounds(); !slices.Equal(got, c.want) || len(s.shots) > 0 {
			t.Errorf("%s: wounds %v, want %v; %d shots still fly", c.name, got, c.want, len(s.shots))
		}
	}
}

func TestPlayersHurtEachOtherOnlyWithPvP(t *testing.T) {
	for pvp, want := range map[string]int{"false": 130, "true": 115} {
		s := newScene(t, "knight", "+++", "pvp = "+pvp, "+++", "@.")
		bob := s.enter(Character{Name: "bob", Class: "mage"})
		if s.do(rules.Attack, grid.Right); bob.HP != want {
			t.Errorf("pvp = %s: bob has %d HP, want %d", pvp, bob.HP, want)
		}
	}
}

func TestANewcomerIsSafeForThreeSecondsOrUntilActing(t *testing.T) {
	for _, acts := range []bool{false, true} {
		s := newScene(t, "knight", "#.s#")
		s.Leave(s.me)
		s.me, _ = s.Enter(Character{Class: "knight"}, Carry{}, Place{}, 0)
		if acts {
			s.do(rules.Turn, grid.Left)
		}
		s.until("a wound", func() bool { return s.me.HP < s.me.MaxHP })
		if early := s.now < 3000; early != acts {
			t.Errorf("acts=%v: first hurt at %d ms", acts, s.now)
		}
	}
}

func TestDeathNamesTheKillerAndLeadsToTheStart(t *testing.T) {
	s := newScene(t, "mage", "@.g")
	s.do(rules.Step, grid.Right)
	s.until("death", func() bool { return s.me.State == rules.Dead })
	if s.me.KilledBy != "Stone Golem" || s.do(rules.Step, grid.Left) != rules.Deceased {
		t.Errorf("killed by %q, or the dead can walk", s.me.KilledBy)
	}
	s.until("the respawn", func() bool { return s.me.Leaving })
	next := s.Snapshot(s.me)
	s.Leave(s.me)
	if p := s.enter(next); p.Cell != (grid.Cell{}) || p.HP != 130 {
		t.Errorf("respawned on %v with %d HP", p.Cell, p.HP)
	}
}
