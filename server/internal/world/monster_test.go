package world

import (
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

func TestMonstersHitAsHardAsPromisedAfterAWindup(t *testing.T) {
	for glyph, want := range map[string][2]int{"s": {100, 10}, "w": {200, 20}, "g": {500, 30}} {
		s := newScene(t, "knight", "@"+glyph)
		m := s.monsters[0]
		s.until("a wind-up", func() bool { return m.Windup != nil })
		shown, cells := s.now, m.Windup.Cells
		s.until("a wound", func() bool { return s.me.HP < s.me.MaxHP })
		if got := [2]int{m.MaxHP, s.me.MaxHP - s.me.HP}; got != want || s.now-shown < 600 || !slices.Contains(cells, s.me.Cell) {
			t.Errorf("%s: HP and damage %v after %d ms on %v", glyph, got, s.now-shown, cells)
		}
	}
}

func TestSteppingOffAWindupAvoidsIt(t *testing.T) {
	s := newScene(t, "knight", "@s", "..")
	m := s.monsters[0]
	s.until("a wind-up", func() bool { return m.Windup != nil })
	s.do(rules.Step, grid.Down)
	s.wait(1000)
	if s.me.HP != s.me.MaxHP {
		t.Errorf("lost %d HP", s.me.MaxHP-s.me.HP)
	}
}

func TestAMonsterNoticesOnlyWhatItSees(t *testing.T) {
	s := newScene(t, "knight",
		"@#.g",
		".#..",
		"....")
	if s.wait(3000); s.monsters[0].mood != calm {
		t.Error("it saw through a wall")
	}
	s.do(rules.Step, grid.Down)
	s.do(rules.Step, grid.Down)
	s.do(rules.Step, grid.Right)
	s.until("a chase", func() bool { return s.monsters[0].mood == chasing })
}

func TestASkeletonChasesRoundWater(t *testing.T) {
	s := newScene(t, "knight",
		"@~~s",
		".~~.",
		"....")
	s.until("a wind-up", func() bool { return s.monsters[0].Windup != nil })
	s.expect(
		"@~~.",
		"s~~.",
		"....")
}

func TestASkeletonLinesUpToThrowAtWhatItCannotReach(t *testing.T) {
	s := newScene(t, "knight",
		"@~~..",
		".~~..",
		".~~.s")
	s.until("a bone", func() bool { return len(s.shots) > 0 })
	s.until("a wound", func() bool { return s.me.HP == s.me.MaxHP-10 })
}

func TestAWerewolfCallsItsPackAndLunges(t *testing.T) {
	s := newScene(t, "knight", "@...w#w")
	s.until("a leap", func() bool { return s.monsters[0].State == rules.Jumping })
	s.expect("@w...#w")
	if s.monsters[1].mood != chasing {
		t.Error("the one behind the wall did not answer the call")
	}
}

func TestAGolemLedAwayGoesHomeAndHeals(t *testing.T) {
	s := newScene(t, "knight", "g@......................")
	m := s.monsters[0]
	s.do(rules.Attack, grid.Left)
	for m.mood != returning {
		if s.wait(Tick); s.me.Cell.Distance(m.Cell) < 4 && s.do(rules.Step, grid.Right) != rules.Done {
			t.Fatal("it followed to the end")
		}
	}
	s.until("calm", func() bool { return m.mood == calm })
	if m.Cell != (grid.Cell{}) || m.HP != m.MaxHP {
		t.Errorf("it is on %v with %d HP", m.Cell, m.HP)
	}
}

func TestAPatrolKeepsItsSpeed(t *testing.T) {
	s := newScene(t, "knight", "+++", "[legend]", `P = { monster = "skeleton", patrol = [[26, 0], [2, 0]] }`, "+++",
		"@#P........................")
	m := s.monsters[0]
	s.until("the first step", func() bool { return m.Cell.X == 3 })
	start := s.now
	s.until("the far end", func() bool { return m.Cell.X == 26 })
	if took := s.now - start; took != 4800 { // 23 cells at 4.8 a second, to the tick
		t.Errorf("took %d ms", took)
	}
	s.until("the way back", func() bool { return m.Cell.X == 2 })
}

func TestAKillGivesExperienceAndTheMonsterRespawnsAnew(t *testing.T) {
	s := newScene(t, "knight", "@s")
	first := s.monsters[0].ID
	for range 4 {
		s.wait(s.me.Body.Cooled(rules.Attack) - s.now)
		s.do(rules.Attack, grid.Right)
	}
	if s.wait(1000); s.me.character.XP != 20 {
		t.Errorf("%d XP", s.me.character.XP)
	}
	s.expect("@.")
	s.until("a respawn", func() bool { return len(s.monsters) == 1 })
	if m := s.monsters[0]; m.ID <= first || m.HP != 100 {
		t.Errorf("id %d after %d, with %d HP", m.ID, first, m.HP)
	}
}

func TestFrostBreaksAWindup(t *testing.T) {
	s := newScene(t, "mage", "@.g")
	s.until("a wind-up", func() bool { return s.monsters[0].Windup != nil })
	s.do(rules.Skill, grid.Right)
	if s.wait(2000); s.me.HP != s.me.MaxHP || s.monsters[0].Windup != nil {
		t.Error("a frozen golem fought on")
	}
}

func TestStandingOnADenDoesNotStopARespawn(t *testing.T) {
	s := newScene(t, "knight", "@s.")
	s.hurt(&s.monsters[0].Object, &s.me.Object, 100)
	s.wait(1000)
	s.do(rules.Step, grid.Right)
	s.until("a respawn", func() bool { return len(s.monsters) == 1 })
	s.expect("s@.")
}
