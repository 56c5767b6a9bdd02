package world

import (
	"reflect"
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// delver has much that a run must neither use nor touch.
var delver = Character{
	ID: 1, Name: "ann", Class: "knight", XP: 30_000, Gold: 700, HP: 99, Items: []Stack{{"ember_weapon", 1}}, Weapon: "ember_weapon",
	Talents: []string{"vortex"}, Done: []string{"a chest"}, Place: Place{Room: RoomID{Map: "scene"}, Cell: grid.Cell{X: 1}, Placed: true},
}

const (
	floorLegend = `[legend]
">" = { stair = "shop" }
C = { chest = ["bone_key"], gold = 10 }
H = { npc = "Nurse", heals = true }
M = { npc = "Pedlar", sells = ["potion"] }`
	runRules = keyRules + "\n[run]\nitems = []\nxp_percent = 100\nstair_percent = 10\nraised_percent = 25\nhealing_percent = 50\ngold = 30\ngold_growth = 50\ngear_percent = 0"
)

func floorOf(t *testing.T, rows ...string) Setup {
	return groundOf(t, append(wiredText(floorLegend, rows...), runRules)...)
}

// resume returns a scene in which a character has just entered where it goes next.
func resume(t *testing.T, g Setup, c Character) *scene {
	var id grid.ID
	s := &scene{Room: New(Config{ID: c.Next().Room, Setup: g, Seed: 1, NextID: func() grid.ID { id++; return id }}, 0), t: t}
	s.me = s.arriving(c)
	return s
}

func (s *scene) arriving(c Character) *Player {
	p, err := s.Enter(c, Carry{Facing: grid.Right}, c.Next(), s.now)
	if err != nil {
		s.t.Fatal(err)
	}
	p.ViewX, p.ViewY, p.protectedUntil = 20, 12, 0
	return p
}

func onRun(c Character, g Setup) Character {
	c.Run = NewRun(FirstFloor(7, 20261225, true), true, g.Rules)
	return c
}

func delving(t *testing.T, rows ...string) *scene {
	g := floorOf(t, rows...)
	return resume(t, g, onRun(delver, g))
}

// reenter has me leave, and come back to a room that has been made anew.
func (s *scene) reenter() *scene { return resume(s.t.(*testing.T), s.Setup, s.Snapshot(s.me)) }

func (s *scene) runner(x, y int) *Player {
	c := onRun(Character{ID: 2, Name: "bob", Class: "archer"}, s.Setup)
	c.Run.Place = Place{Room: s.ID, Cell: grid.Cell{X: x, Y: y}, Placed: true}
	return s.arriving(c)
}

func TestARunStartsFromNothingAndLeavesTheCharacterAlone(t *testing.T) {
	s := delving(t, "@$s").still()
	if c := s.me.Character(); s.me.Level != 1 || s.me.HP != 200 || s.me.Damage != 25 || c.Gold != 0 || len(s.me.Perks()) != 0 {
		t.Fatalf("she starts as %+v", c)
	}
	s.walk("d")
	s.slayAll()
	saved := s.Snapshot(s.me)
	if saved.Run.Self.XP != 20 || saved.Run.Self.Gold != 15 {
		t.Errorf("the run has %+v", saved.Run.Self)
	}
	if saved.Run, saved.Depths, saved.Revision = nil, (Depths{}), 0; !reflect.DeepEqual(saved, delver) {
		t.Errorf("she has become %+v", saved)
	}
}

func TestAFloorThatStartsAfreshPaysNothingTwice(t *testing.T) {
	s := delving(t, "HM.C.", "@$$..", "....s").still()
	haveAll := func() {
		s.me.HP = 50
		s.walk("wddd")
		s.walk("w")
		s.walk("aa")
		s.give(s.me, rules.Intent{Action: rules.Buy, Item: "potion"})
		s.walk("a")
		s.slayAll()
		s.wait(2 * s.Rules.Loot.Respawn)
	}
	haveAll()
	first := *s.me.Character()
	if first.Gold != 20 || first.XP != 20 || first.count("potion") != 1 || s.me.HP != 200 || len(s.monsters) != 0 {
		t.Fatalf("with %d HP she has %+v", s.me.HP, first)
	}
	s = s.reenter()
	haveAll()
	s.hears("has done all that can be done", "sold out")
	if c := s.me.Character(); c.Gold != 20 || c.XP != 20 || c.count("potion") != 1 || s.me.HP != 50 {
		t.Errorf("with %d HP she now has %+v", s.me.HP, c)
	}
}

func TestLeavingKeepsTheWoundsTheTimeAndThePlace(t *testing.T) {
	s := delving(t, "@....")
	s.walk("ddd")
	s.me.HP = 60
	s.wait(20_000)
	elapsed := s.me.Run().Elapsed
	if s = s.reenter(); s.me.HP != 60 || s.me.Run().Elapsed != elapsed || elapsed < 20_000 || s.me.Cell.X != 3 {
		t.Errorf("she is back on %v with %d HP, at %d ms of %d", s.me.Cell, s.me.HP, s.me.Run().Elapsed, elapsed)
	}
}

func TestStuckCostsTimeAndThenEndsTheRun(t *testing.T) {
	s := delving(t, "@...s").still()
	s.slayAll()
	s.walk("dd")
	s.wait(10_000)
	before := s.me.Run().Elapsed
	if s.Unstick(s.me, s.now); s.me.Cell.X != 0 || s.me.Run().Elapsed != before+s.Rules.Run.Stuck || len(s.monsters) != 0 {
		t.Fatalf("she is on %v at %d ms, with %d monsters", s.me.Cell, s.me.Run().Elapsed, len(s.monsters))
	}
	if s.Unstick(s.me, s.now); !s.me.Run().Over || s.me.Destination != delver.Place {
		t.Errorf("she is bound for %v", s.me.Destination)
	}
}

func TestHealingIsScarceInARun(t *testing.T) {
	s := delving(t, "@.")
	s.me.HP = 10
	mend := blow{by: &s.me.Object, kind: &rules.AttackKind{Friends: true, Heal: 10}}
	s.wait(20_000)
	if s.affect(mend, &s.me.Object); s.me.HP != 10 {
		t.Errorf("out of a fight she has come to %d HP", s.me.HP)
	}
	s.me.fightUntil = s.now + Tick
	if s.affect(mend, &s.me.Object); s.me.HP != 20 {
		t.Errorf("in a fight she has come to %d HP", s.me.HP)
	}
	if s.gainXP(s.me, 60); s.me.HP != 20+24 {
		t.Errorf("a level has brought her to %d HP", s.me.HP)
	}
}

func TestAStairBringsABoonAndTakesTheKey(t *testing.T) {
	s := delving(t, "C@>")
	s.walk("a")
	s.me.HP = 100
	s.wait(5000)
	s.walk("d")
	try := s.Snapshot(s.me).Depths.Daily
	s = s.reenter()
	if f, c := s.ID.Floor, s.me.Character(); f.Depth != 2 || f.Kind != "shop" || len(c.Items)+len(c.Done) != 0 || c.Gold != 10 || s.me.HP != 120 {
		t.Fatalf("on %+v, with %d HP, she has %+v", f, s.me.HP, c)
	}
	if try.Day != 20261225 || try.Depth != 2 || try.Time < 5000 || try.Company != "" {
		t.Errorf("her try is %+v", try)
	}
	pick := s.Pick(s.me)
	if s = s.reenter(); pick.Kind != "boon" || len(pick.Perks) != 3 || !reflect.DeepEqual(s.Pick(s.me), pick) {
		t.Fatalf("she was offered %v, and then %v", pick, s.Pick(s.me))
	}
	s.Choose(s.me, pick.ID, 2, s.now)
	s.Choose(s.me, pick.ID, 3, s.now)
	if s = s.reenter(); !slices.Equal(s.me.Perks(), pick.Perks[1:2]) || s.Pick(s.me).Perks != nil {
		t.Errorf("she has %v, and is offered %v", s.me.Perks(), s.Pick(s.me))
	}
}

func TestEveryBoonIsOfferedOnceAndOnlyWhenItCanWork(t *testing.T) {
	g := floorOf(t, "@")
	c := onRun(delver, g)
	c.Run.Room.Floor.Depth = 1000
	s := resume(t, g, c)
	for pick := s.Pick(s.me); pick.Kind == "boon"; pick = s.Pick(s.me) {
		s.Choose(s.me, pick.ID, 1, s.now)
	}
	usable := slices.DeleteFunc(g.Rules.Affixes("boon"), func(id string) bool {
		perk := g.Rules.Perks[id]
		return perk.On == "skill2" || perk.On == "skill3" || perk.Class != "" && perk.Class != c.Class
	})
	if got := slices.Sorted(slices.Values(s.me.Boons())); !slices.Equal(got, usable) || len(usable) < 40 {
		t.Errorf("she has taken %v of %v", got, usable)
	}
}

func TestAPartyGoesDownTogether(t *testing.T) {
	s := delving(t, "@>........")
	bob := s.runner(9, 0)
	s.walk("d")
	s.hears("ann is on the stair")
	s.walk("a")
	if s.wait(2 * s.Rules.Run.Muster); bob.Leaving {
		t.Fatal("stepping off the stair has not called it off")
	}
	s.walk("d")
	if s.wait(s.Rules.Run.Muster - 2*Tick); bob.Leaving {
		t.Fatal("he was not given his time")
	}
	s.hurt(&bob.Object, &Object{Name: "Rat"}, 999)
	s.wait(Tick)
	saved := s.Snapshot(bob)
	if bob.Destination != s.me.Destination || saved.Run.Self.HP != 37 || saved.Run.Over || saved.Depths.Daily.Company != "ann, bob" {
		t.Errorf("he fell, and is left with %+v and %+v", saved.Run, saved.Depths)
	}
}

func TestARunIsPaidForOnce(t *testing.T) {
	s := delving(t, "@>")
	for range 3 {
		s.walk("d")
		s = s.reenter()
	}
	s.hurt(&s.me.Object, &Object{Name: "Rat"}, 999)
	s = s.reenter() // at once, as after a crash
	lines := s.Events[slices.IndexFunc(s.Events, func(e Event) bool { return e.Kind == Ended })].Talk.Lines
	want := []string{
		"Slain by Rat. Level 1, and empty-handed.", "You keep 135 gold.", "That is your best yet. You are now ann the Damp.",
		"That try is on the board: /top daily. Any more are practice.",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("the summary is %q", lines)
	}
	if s = s.reenter(); s.me.Character().Gold != 835 || s.me.Level != 12 || s.me.Title != "the Damp" || s.ID.IsFloor() {
		t.Errorf("in %v she has %+v", s.ID, s.me.Character())
	}
}

func TestAFriendWhoIsBusyIsAskedAndNotDragged(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(*scene)
		goes    bool
	}{
		"free":     {func(*scene) {}, true},
		"fighting": {func(s *scene) { s.me.fightUntil = s.now + 1000 }, false},
		"idle":     {func(s *scene) { s.wait(s.Rules.Company.Idle) }, false},
		"shopping": {func(s *scene) { s.walk("d") }, false},
		"shopped":  {func(s *scene) { s.walk("daaa") }, true},
		"building": {func(s *scene) { s.SetBuilding(s.me, true, s.now) }, false},
	} {
		s := resume(t, floorOf(t, "...@M"), Character{ID: 1, Name: "ann", Class: "knight", Place: Place{Room: RoomID{Map: "scene"}}})
		c.prepare(s)
		if s.Summon(s.me, Summons{Room: FirstFloor(7, 1, true), By: "bob"}, s.now); s.me.Leaving != c.goes {
			t.Errorf("%s: she goes: %v", name, s.me.Leaving)
		} else if !c.goes {
			s.hears("bob has gone below. /daily follows.")
		}
	}
}

func TestGiftsWaitUntilARunIsOver(t *testing.T) {
	s := delving(t, "@$")
	s.walk("d")
	s.SendGift(s.me, Gift{Receiver: 2, To: "bob", Item: "gold", Count: 1}, s.now)
	s.Deliver(s.me, Delivery{Parcels: []Parcel{{From: "bob", Goods: Goods{Item: "potion", Count: 1}}}}, s.now)
	s.hears("stays there", "It waits upstairs.")
	if c := s.Snapshot(s.me); len(c.Mail.Outbox)+len(c.Mail.Receipts) > 0 || c.Run.Self.Gold != 15 || len(c.Run.Self.Items) != 0 {
		t.Errorf("she has %+v and %+v", c.Mail, c.Run.Self)
	}
}

func TestAFloorThatStartsAfreshKeepsOpenWhatAChestOpened(t *testing.T) {
	g := groundOf(t, wiredText(floorLegend+"\nK = { chest = [], gold = 1, sets = 'gate' }", "K@=>")...)
	s := resume(t, g, onRun(delver, g))
	s.walk("a")
	if s = s.reenter(); !s.signal("gate").on {
		t.Error("the gate is shut for good")
	}
}

func TestTheMarkerLeadsThroughALock(t *testing.T) {
	g := groundOf(t, wiredText(floorLegend+"\nB = { door = 'Bottom Gate', when = 'not gate' }", "#L####L###", "@..=....B>", "##########")...)
	s := resume(t, g, onRun(delver, g))
	for _, want := range []struct {
		goal string
		x    int
		keys string
	}{{"Pull the lever", 1, "dw"}, {"Pull the lever", 6, "dddddw"}, {"Choose a stair", 9, ""}} {
		if goal, mark := s.Goal(s.me); goal != want.goal || mark.Cell.X != want.x {
			t.Fatalf("the goal is %q on %v; want %v", goal, mark.Cell, want)
		}
		s.walk(want.keys)
	}
}

func TestAGuardThatHasStrayedIsStillTheGoal(t *testing.T) {
	s := delving(t, "@$.s").still()
	guard := &s.monsters[0].Object
	for x := 1; x <= 3; x++ {
		if goal := s.floorGoal(Mark{grid.Cell{X: x}, guard, true}); goal != "Slay those who bar the way" {
			t.Errorf("with it in column %d, the goal is %q", x, goal)
		}
	}
}

func TestAStairThatOpensIsTheWayDown(t *testing.T) {
	g := groundOf(t, wiredText(floorLegend+"\nS = { stair = 'rest', when = 'gate' }", "#L###", "@...S")...)
	s := resume(t, g, onRun(delver, g))
	s.walk("dw")
	s.hears("The way down opens")
}

func TestAFriendsPracticeSpendsNobodysTry(t *testing.T) {
	s := newScene(t, "knight", "@.")
	if s.Summon(s.me, Summons{Room: FirstFloor(7, 1, true), By: "bob", Ask: true}, s.now); s.me.Leaving {
		t.Error("she is dragged along")
	}
	s.hears("/daily follows.")
}

func TestATollIsPaidOnce(t *testing.T) {
	const toll = "\nN = { npc = 'Keeper', talk = 'toll' }\n[talk.toll]\nsays = ['Well?']\nchoices = [{ say = 'Pay.', gold = -5, sets = 'gate' }]"
	g := groundOf(t, wiredText(floorLegend+toll, "N@=>")...)
	c := onRun(delver, g)
	c.Run.Self.Gold = 5
	s := resume(t, g, c)
	s.walk("a")
	s.Choose(s.me, 0, 1, s.now)
	if s = s.reenter(); !s.signal("gate").on {
		t.Error("the bar is down again")
	}
}

func TestOneKeyDoesForAParty(t *testing.T) {
	g := groundOf(t, append(wiredText(floorLegend+"\nK = { door = 'Locked Door', key = 'bone_key' }", "##C#####", "..@K...>", "########"), runRules)...)
	s := resume(t, g, onRun(delver, g))
	bob := s.runner(0, 1)
	s.walk("wdddd")
	s.wait(2 * doorTime)
	if goal, _ := s.Goal(bob); !s.things[grid.Cell{X: 3, Y: 1}].on || goal != "Choose a stair" {
		t.Errorf("he is shut out, or told to %q", goal)
	}
}

func TestOnlyAStepOntoAStairStartsARun(t *testing.T) {
	for leap, row := range map[rules.Action]string{rules.Teleport: ".@...D.", rules.Jump: ".@.D."} {
		s := resume(t, groundOf(t, wiredText("[legend]\nD = { stair = 'daily' }", row)...), delver)
		s.do(leap, grid.Right)
		if s.hears("step off the stair"); s.me.Leaving {
			t.Fatalf("%v has started a run", leap)
		}
		s.wait(1000)
		if s.walk("ad"); !s.me.Destination.Room.Floor.Daily {
			t.Errorf("she is bound for %v", s.me.Destination)
		}
	}
}
