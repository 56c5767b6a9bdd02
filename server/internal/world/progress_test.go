package world

import (
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

func (s *scene) useItem(action rules.Action, item string) rules.Refusal {
	return s.give(s.me, rules.Intent{Action: action, Item: item})
}

func TestWhatAMapLaysOutIsPickedUpAndComesBack(t *testing.T) {
	s := newScene(t, "knight", "@$!.")
	for range 3 {
		s.do(rules.Step, grid.Right)
	}
	if c := s.me.character; c.Gold != s.Rules.Loot.Pile || c.count("potion") != 1 || len(s.objects) != 1 {
		t.Fatalf("%+v, with %d objects left", c, len(s.objects))
	}
	s.until("both back", func() bool { return len(s.objects) == 3 })
}

func TestHelpersShareAKillAndCannotTakeEachOthersDrop(t *testing.T) {
	s := newScene(t, "knight", "@s.", "...").still()
	bob := s.enter(Character{ID: 2, Name: "bob", Class: "knight", Place: Place{Cell: grid.Cell{X: 2}, Placed: true}})
	idler := s.enter(Character{ID: 3, Name: "cy", Class: "knight", Place: Place{Cell: grid.Cell{X: 1, Y: 1}, Placed: true}})
	for range 2 {
		s.wait(400)
		s.do(rules.Attack, grid.Right)
		s.give(bob, rules.Intent{Action: rules.Attack, Dir: grid.Left})
	}
	s.wait(500)
	if got := []int{s.me.character.XP, bob.character.XP, idler.character.XP}; !slices.Equal(got, []int{20, 20, 0}) {
		t.Errorf("XP %v", got)
	}
	var gold []bool
	for _, visit := range []struct {
		p        *Player
		to, back grid.Dir
	}{{idler, grid.Up, grid.Down}, {bob, grid.Left, grid.Right}, {s.me, grid.Right, grid.Left}} {
		s.give(visit.p, rules.Intent{Action: rules.Step, Dir: visit.to})
		s.give(visit.p, rules.Intent{Action: rules.Step, Dir: visit.back})
		gold = append(gold, visit.p.character.Gold > 0)
	}
	if !slices.Equal(gold, []bool{false, true, true}) {
		t.Errorf("who got gold: %v", gold)
	}
}

func TestTrading(t *testing.T) {
	s := newScene(t, "knight", "+++", "[legend]", `M = { npc = "Smith", sells = ["iron_weapon", "potion"] }`, "+++", "@..M")
	c, sword := &s.me.character, s.Rules.Items["iron_weapon"]
	c.Gold = sword.Price + 1
	refused := func(what string, action rules.Action, item string) {
		t.Helper()
		if before := c.Gold; s.useItem(action, item) != rules.Unavailable || c.Gold != before {
			t.Errorf("%s was allowed", what)
		}
	}
	refused("buying from afar", rules.Buy, "potion")
	s.do(rules.Step, grid.Right)
	refused("buying what is not on offer", rules.Buy, "leather")
	refused("selling what is not carried", rules.Sell, "potion")
	if s.useItem(rules.Buy, "iron_weapon"); c.Gold != 1 || c.Weapon != "iron_weapon" || s.me.Damage != 25+25*sword.Weapon/100 {
		t.Errorf("after buying: %+v", *c)
	}
	refused("buying without gold", rules.Buy, "potion")
	refused("selling what is worn", rules.Sell, "iron_weapon")
	s.useItem(rules.Use, "iron_weapon")
	if s.useItem(rules.Sell, "iron_weapon"); c.Gold != 1+s.Rules.Resale(sword) || len(c.Items) != 0 || s.me.Damage != 25 {
		t.Errorf("after selling: %+v", *c)
	}
}

func TestPotionsAndHealers(t *testing.T) {
	s := newScene(t, "knight", "+++", "[legend]", `H = { npc = "Healer", heals = true }`, "+++", "@H")
	s.me.character.Items, s.me.HP = []Stack{{"elixir", 1}, {"potion", 2}}, 100
	before := s.Snapshot(s.me)
	got := []rules.Refusal{s.useItem(rules.Use, ""), s.useItem(rules.Use, "")}
	if !slices.Equal(got, []rules.Refusal{rules.Done, rules.Unavailable}) || s.me.HP != 190 || s.me.character.count("potion") != 1 {
		t.Errorf("%v, %d HP, %v", got, s.me.HP, s.me.character.Items)
	}
	if before.count("potion") != 2 {
		t.Error("an earlier snapshot changed")
	}
	if s.do(rules.Step, grid.Right); s.me.HP != 200 {
		t.Errorf("the healer left %d HP", s.me.HP)
	}
}

func TestArmourSoftensBlowsAndDeathCostsGold(t *testing.T) {
	s := newScene(t, "mage", "@g")
	c := &s.me.character
	c.Gold, c.XP, c.Items, c.Armour = 100, 10, []Stack{{"plate", 1}}, "plate"
	s.refit(s.me)
	s.until("a wound", func() bool { return s.me.HP < 130 })
	if want := 100 + 30*s.Rules.Items["plate"].Armour/100; s.me.HP != want {
		t.Errorf("%d HP, want %d", s.me.HP, want)
	}
	s.until("death", func() bool { return s.me.State == rules.Dead })
	if c.Gold != 100-s.Rules.Player.DeathGoldPercent || c.XP != 10 || len(c.Items) != 1 {
		t.Errorf("after death: %+v", *c)
	}
}

func TestQuestsFollowOneAnother(t *testing.T) {
	s := newScene(t, "knight", "+++", "[legend]", `E = { npc = "Elder" }`, "+++", "E@..", "....")
	r := *s.Rules
	r.Story.Epilogue, r.Story.Quests = "The end", []rules.Quest{
		{ID: "a", Goal: "Talk", Room: "scene", Talk: "Elder", Gold: 5},
		{ID: "b", Goal: "Jump", Room: "scene", Do: "jump", Count: 2, Items: []string{"potion"}},
	}
	s.Retell(NewStory(&r, s.Maps))
	var goals []string
	for _, in := range []rules.Intent{
		{Action: rules.Jump, Dir: grid.Down}, {Action: rules.Step, Dir: grid.Left}, {Action: rules.Step, Dir: grid.Left},
		{Action: rules.Jump, Dir: grid.Right}, {Action: rules.Jump, Dir: grid.Left},
	} {
		s.give(s.me, in)
		goal, _ := s.Goal(s.me)
		goals = append(goals, goal)
	}
	c := s.me.character
	if want := []string{"Talk", "Jump (0/2)", "Jump (0/2)", "Jump (1/2)", "The end"}; !slices.Equal(goals, want) || c.Gold != 5 || c.count("potion") != 1 {
		t.Errorf("goals %q, character %+v", goals, c)
	}
	if len(NewStory(&r, maps.Builtin()).lines) != 0 {
		t.Error("a world without the quests' room has quests")
	}
}

func TestASaveOutlivesChangesToTheWorld(t *testing.T) {
	s := newScene(t, "knight", "@.#.")
	s.Events = nil
	p := s.enter(Character{ID: 2, Class: "mage", Place: Place{Cell: grid.Cell{X: 2}, Placed: true}, Items: []Stack{{"relic", 1}}, Weapon: "relic"})
	if after := s.Snapshot(p); !s.board.Walkable(p.Cell) || len(s.Events) != 2 || after.count("relic") != 1 || p.Damage != 34 {
		t.Errorf("on %v with %v, told %v", p.Cell, after.Items, s.Events)
	}
}

func TestAWindowsSizeChangesNoDrop(t *testing.T) {
	earned := func(view int) (gold []int, farMonsterMoved bool) {
		s := newScene(t, "knight", "@s#"+strings.Repeat(".", 34)+"s....")
		s.me.ViewX = view
		near, far := s.monsters[0], s.monsters[1]
		near.actAt = 1 << 40
		s.wait(10_000)
		for range 5 {
			s.dropFor(s.me, near, 1000, 100)
		}
		for _, l := range s.loot {
			gold = append(gold, l.gold)
		}
		return gold, far.actAt > 0
	}
	narrow, woke := earned(2)
	wide, wokeInWide := earned(40)
	if woke || !wokeInWide || !slices.Equal(narrow, wide) {
		t.Errorf("the drops were %v and %v; the far monster woke: %v and %v", narrow, wide, woke, wokeInWide)
	}
}
