package world

import (
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// ogre is a chief with 1,000 HP that is worth 100 XP, and always drops a coat.
const ogre = `world.toml
[monster.ogre]
like = "skeleton"
name = "Ogre"
hp = 1000
xp = 100
steadfast = true
drops = [{ item = "leather", percent = 100 }]
[[story.quest]]
id = "ogre"
goal = "Slay it"
room = "scene"
kill = "ogre"`

const ogres = "[legend]\nO = { monster = 'ogre' }\nK = { monster = 'king', level = 12 }\nH = { npc = 'Hermit' }\nt = { trap = 5 }\n1 = { portal = 'scene' }"

// ally returns a member of my party.
func (s *scene) ally(x, y int) *Player {
	p := s.friendAt(x, y)
	s.me.Party, p.Party = 7, 7
	return p
}

func (s *scene) strike(p *Player, damage int) { s.hurt(&s.monsters[0].Object, &p.Object, damage) }

func (s *scene) wantXP(p *Player, xp int) {
	s.t.Helper()
	if p.character.XP != xp {
		s.t.Errorf("the player on %v has %d XP, want %d", p.Cell, p.character.XP, xp)
	}
}

func (s *scene) dropped(p *Player, item string) bool {
	return slices.ContainsFunc(s.loot, func(l *loot) bool { return l.owner == p.character.ID && l.item == item })
}

func TestAPartyShares(t *testing.T) {
	s := wired(t, ogres, "O@"+strings.Repeat(".", 30), ogre).still()
	near, idle, far, stranger := s.ally(2, 0), s.ally(3, 0), s.ally(30, 0), s.friendAt(9, 0)
	s.wait(60_000)
	for _, p := range []*Player{near, far, stranger} {
		s.give(p, rules.Intent{Action: rules.Turn, Dir: grid.Up})
	}
	s.strike(s.me, 1000)
	for p, shares := range map[*Player]bool{s.me: true, near: true, idle: false, far: false, stranger: false} {
		if c := p.character; (c.XP == 100) != shares || (c.XP == 0) == shares || len(c.Quests) > 0 != shares || s.dropped(p, "leather") != shares {
			t.Errorf("on %v she is %+v", p.Cell, c)
		}
	}
}

func TestStrangersEarnByTheirPart(t *testing.T) {
	s := wired(t, ogres, "O@...", strings.Replace(ogre, "true", "false", 1)).still()
	fair, slight := s.friendAt(2, 0), s.friendAt(3, 0)
	s.strike(s.me, 700)
	s.strike(fair, 200)
	s.strike(slight, 20)
	s.wait(10_000)
	s.strike(s.me, 700)
	s.wantXP(s.me, 100)
	s.wantXP(fair, 100)
	s.wantXP(slight, 12)
	if len(slight.character.Quests) != 1 || s.dropped(slight, "leather") || !s.dropped(fair, "leather") {
		t.Errorf("for one small blow she is %+v", slight.character)
	}
}

func TestALatecomerTakesNothingFromOneWhoKeepsAtIt(t *testing.T) {
	for _, keepsAtIt := range []bool{true, false} {
		s := wired(t, ogres, "O@.", ogre).still()
		for range 2 {
			s.wait(400)
			s.strike(s.me, 10)
		}
		if !keepsAtIt {
			s.wait(10_000)
		}
		s.strike(s.friendAt(2, 0), 5000)
		s.wantXP(s.me, map[bool]int{true: 100, false: 10}[keepsAtIt])
	}
}

func TestNobodyIsLiftedThroughTheGameInOneFight(t *testing.T) {
	for _, inParty := range []bool{true, false} {
		s := wired(t, ogres, "K@.").still()
		veteran := s.friendAt(2, 0)
		if s.gainXP(veteran, 30_000); inParty {
			s.me.Party, veteran.Party = 7, 7
		}
		s.strike(veteran, 9000)
		s.strike(s.me, 19)
		s.strike(s.me, 19)
		s.wait(30_000)
		s.strike(veteran, 1_000_000)
		if s.me.Level != 2 && (inParty || s.me.Level != 1) || s.dropped(s.me, "kings_weapon") || !s.dropped(veteran, "kings_weapon") {
			t.Errorf("in a party: %v; she is of level %d, with %d XP", inParty, s.me.Level, s.me.character.XP)
		}
	}
}

func TestHelpingABeginnerPaysAVeteran(t *testing.T) {
	s := wired(t, "", "s@.").still()
	veteran := s.ally(2, 0)
	s.gainXP(veteran, 20_000)
	s.strike(veteran, 1000)
	s.wantXP(s.me, 20)
	s.wantXP(veteran, 20_000+55) // as for a skeleton of level 6, halfway to 11
}

func TestAPartySharesATalk(t *testing.T) {
	s := wired(t, ogres, "H@..", "world.toml\n[[story.quest]]\nid = 'q'\ngoal = 'Ask'\nroom = 'scene'\ntalk = 'Hermit'\nsays = ['Yes?']\nxp = 5")
	friend := s.ally(3, 0)
	s.walk("a")
	s.wantXP(friend, 5)
	s.hears("Hermit: Yes?")
}

func TestAChiefGrowsWithItsFoesAndShrinksAgain(t *testing.T) {
	s := wired(t, ogres, "O@.", ogre).still()
	chief, other := s.monsters[0], s.friendAt(2, 0)
	s.strike(s.me, 100)
	s.strike(other, 100)
	if s.wait(Tick); chief.HP != 1200 || chief.MaxHP != 1500 {
		t.Errorf("against two it has %d of %d HP", chief.HP, chief.MaxHP)
	}
	s.Leave(other)
	if s.wait(Tick); chief.HP != 800 || chief.MaxHP != 1000 {
		t.Errorf("against one it has %d of %d HP", chief.HP, chief.MaxHP)
	}
}

func TestAChiefTurnsOnWhoeverIsLeft(t *testing.T) {
	for _, lose := range []func(*scene){func(s *scene) { s.Leave(s.me) }, func(s *scene) { s.hurt(&s.me.Object, &s.monsters[0].Object, 999) }} {
		s := wired(t, ogres, "O@..........", ogre)
		chief, other := s.monsters[0], s.friendAt(11, 0)
		s.strike(s.me, 100)
		s.strike(other, 100)
		lose(s)
		if s.wait(2000); chief.target != other || chief.HP > chief.MaxHP*9/10 {
			t.Errorf("it is after %v, with %d of %d HP", chief.target, chief.HP, chief.MaxHP)
		}
	}
}

func TestAChiefTurnsOnAPartyMemberWhoHasNotStruck(t *testing.T) {
	s := wired(t, ogres, "O@..........", ogre)
	chief, friend := s.monsters[0], s.ally(11, 0)
	s.strike(s.me, 100)
	s.hurt(&s.me.Object, &chief.Object, 999)
	if s.wait(6000); chief.target != friend || chief.HP != 900 {
		t.Errorf("it is after %v, with %d HP", chief.target, chief.HP)
	}
}

func TestAKnightDrawsAMonsterOffAFriend(t *testing.T) {
	s := wired(t, ogres, "O...@", ogre).still()
	mage := s.enter(Character{ID: 2, Name: "bob", Class: "mage", Place: Place{Cell: grid.Cell{X: 1}, Placed: true}})
	for _, blow := range []struct {
		by, target *Player
		then       rules.Millis
	}{{mage, mage, 0}, {s.me, s.me, 3000}, {mage, s.me, 1100}, {mage, mage, 0}} {
		if s.strike(blow.by, 1); s.monsters[0].target != blow.target {
			t.Errorf("at %d ms it is after the %s", s.now, s.monsters[0].target.character.Class)
		}
		s.wait(blow.then)
	}
}

// fallen is me, downed with 100 gold, and a friend three cells off.
func fallen(t *testing.T) (*scene, *Player) {
	s := wired(t, "", "s@....").still()
	friend := s.ally(4, 0)
	s.pay(s.me, 100)
	s.hurt(&s.me.Object, &s.monsters[0].Object, 999)
	return s, friend
}

func (s *scene) wantFate(want string) {
	s.t.Helper()
	got := map[[2]bool]string{{true, false}: "downed", {false, true}: "dead", {false, false}: "up"}[[2]bool{s.me.Downed(), s.me.Dead()}]
	if gold := s.me.character.Gold; got != want || (gold == 80) != (want == "dead") {
		s.t.Errorf("at %d ms she is %s with %d gold, want %s", s.now, got, gold, want)
	}
}

func TestAFriendRaisesTheFallen(t *testing.T) {
	s, friend := fallen(t)
	step := func(d grid.Dir) { s.give(friend, rules.Intent{Action: rules.Step, Dir: d}) }
	s.hears("ann is down to the west!")
	step(grid.Left)
	step(grid.Left)
	s.wait(1500)
	step(grid.Right) // and so must begin again
	s.wait(19_000)
	step(grid.Left)
	s.wait(1900)
	s.wantFate("downed")
	s.wait(300)
	s.wantFate("up")
	if refusal := s.do(rules.Step, grid.Down); s.me.HP != 80 || refusal != rules.Blocked {
		t.Errorf("she has %d HP, and a step is %v", s.me.HP, refusal)
	}
}

func TestTheFallenDie(t *testing.T) {
	for name, end := range map[string]func(*scene, *Player){
		"in time":                 func(s *scene, _ *Player) { s.wait(20_000) },
		"on giving up":            func(s *scene, _ *Player) { s.GiveUp(s.me, s.now) },
		"when left alone":         func(s *scene, friend *Player) { s.Leave(friend) },
		"with the last who stood": func(s *scene, friend *Player) { s.hurt(&friend.Object, &s.monsters[0].Object, 999) },
	} {
		t.Run(name, func(t *testing.T) {
			s, friend := fallen(t)
			if s.Unstick(s.me, s.now); s.me.Leaving || s.do(rules.Step, grid.Right) != rules.Deceased {
				t.Error("she got away")
			}
			s.wantFate("downed")
			end(s, friend)
			s.wait(Tick)
			s.wantFate("dead")
		})
	}
}

func (s *scene) swapWith(d grid.Dir) rules.Refusal {
	return s.give(s.me, rules.Intent{Action: rules.Step, Dir: d, Swap: true})
}

func TestTradingPlaces(t *testing.T) {
	s := wired(t, "", "@..")
	other := s.friendAt(1, 0)
	if s.do(rules.Step, grid.Right) != rules.Blocked || s.swapWith(grid.Right) != rules.Done || other.Cell.X != 0 || other.Body.Cell.X != 0 || s.me.Cell.X != 1 {
		t.Fatalf("they are on %v and %v", s.me.Cell, other.Cell)
	}
	if s.swapWith(grid.Left) != rules.Done || s.swapWith(grid.Right) != rules.Blocked {
		t.Error("a player can be moved just twice in a moment")
	}
	if s.wait(shovePause); s.swapWith(grid.Right) != rules.Done {
		t.Error("and then again after a pause")
	}
}

func TestNobodyIsShovedIntoHarm(t *testing.T) {
	for row, setting := range map[string]string{"t@..": "", "1@..": "", "s.......@..": "", ".@..": "pvp = true\n"} {
		s := wired(t, setting+ogres, row)
		s.walk("a")
		if s.friendAt(s.me.Cell.X+1, 0); s.swapWith(grid.Right) != rules.Blocked {
			t.Errorf("%s: they traded places", row)
		}
	}
}

func TestAnIdlePlayerCannotBeWalkedAway(t *testing.T) {
	s := wired(t, "", ".@..........", "............")
	idle := s.friendAt(0, 0)
	for range 10 {
		s.wait(shovePause)
		if s.swapWith(grid.Left) == rules.Done {
			s.walk("sddw")
		}
	}
	if idle.Cell.X != maxShove {
		t.Errorf("they are on %v", idle.Cell)
	}
}

func TestArrivalsLeaveLanesToEveryone(t *testing.T) {
	s := visit(t, "town", 25, 23)
	for id := range int64(120) {
		s.enter(Character{ID: id + 2, Name: "bob", Class: "mage"})
	}
	for _, p := range s.players {
		for _, npc := range s.npcs {
			_, open := s.finder.Path(p.Cell, npc.Cell, s.open, 0)
			if _, ever := s.finder.Path(p.Cell, npc.Cell, s.board.Walkable, 0); ever && !open {
				t.Fatalf("there is no way from %v to the %s", p.Cell, npc.Name)
			}
		}
	}
}

func TestAPotionAndAFightOutlastAPortal(t *testing.T) {
	s := wired(t, "", "s@").still()
	s.hurt(&s.me.Object, &s.monsters[0].Object, 150)
	s.me.character.adjust("potion", 2)
	s.do(rules.Use, 0)
	next := wired(t, "", "@.")
	p, err := next.Enter(s.Snapshot(s.me), s.me.Carry(s.now, s.now), Place{}, 0)
	if err != nil || next.give(p, rules.Intent{Action: rules.Use}) != rules.Unavailable || !p.Fighting(7000) || p.Fighting(8000) {
		t.Errorf("she is %+v: %v", p, err)
	}
}

func TestFrostFreezesAPlayerInThePit(t *testing.T) {
	s := newScene(t, "mage", wiredText("pvp = true\n", "@...")...)
	other := s.friendAt(2, 0)
	s.do(rules.Skill, grid.Right)
	step := rules.Intent{Action: rules.Step, Dir: grid.Right}
	if s.wait(2100); s.give(other, step) != rules.Busy {
		t.Error("he is not frozen")
	}
	if s.wait(200); s.give(other, step) != rules.Done {
		t.Error("he has not thawed")
	}
}

func TestAMeetingSkipsNoLock(t *testing.T) {
	const front = "[legend]\nz = { camp = true }\nD = { door = 'Bone Door', key = 'bone_key' }\nY = { door = 'Crack', looks = 'wall' }"
	for _, c := range []struct {
		row   string
		key   bool
		wantX int
	}{
		{"@..z..D..z...", false, 3}, {"@..z..D..z...", true, 9}, {"@..z..=..z..L", true, 3}, {"@..z..Y..z...", true, 3},
		{"@.....D......", true, 0}, {"@..z.~~~.z...", false, 9},
	} {
		s := wired(t, front, c.row, keyRules)
		if c.key {
			s.me.character.adjust("bone_key", 1)
		}
		to, found := Meeting(s.Maps, s.Rules, &s.me.character, Place{}, Place{Room: s.ID, Cell: grid.Cell{X: 11}})
		if !found || to.Cell.X != c.wantX {
			t.Errorf("%s, with a key: %v: the meeting is at %+v", c.row, c.key, to)
		}
	}
}

func TestAMeetingInTheBuiltInWorld(t *testing.T) {
	s := visit(t, "town", 25, 23)
	for _, m := range s.Maps.Maps() {
		friend := Place{Room: RoomID{Map: m.Name}, Cell: m.Start}
		if to, found := Meeting(s.Maps, s.Rules, &s.me.character, Place{}, friend); !found || !m.Grid.Walkable(to.Cell) {
			t.Errorf("%s: the meeting is at %+v", m.Name, to)
		}
	}
}

func TestOneWhoLeftIsToldHowTheyDied(t *testing.T) {
	s := wired(t, "", "s@").still()
	s.pay(s.me, 100)
	s.me.Away = true
	s.hurt(&s.me.Object, &s.monsters[0].Object, 999)
	next := wired(t, "", "@.")
	if p := next.enter(s.Snapshot(s.me)); p.character.Obituary != "" {
		t.Error("she would be told again")
	}
	next.hears("slain by Skeleton. You lost 20 gold.")
}
