package game

import (
	"regexp"
	"slices"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

func TestTheTargetGoesWhenItIsOffScreen(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@r"+dots(60))
	s.frame(&proto.S_Frame{Hits: []*proto.S_Hit{{ObjectId: 'r', AttackerId: myID, Damage: 1}}})
	s.want("30/30")
	s.move('r', 30, 0)
	s.wantNo("30/30")
}

func TestLossesAreNotGreen(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]screen.Color{
		"You lost 12 gold.": art.Red, "-5 gold": art.Red, "+9 XP, -5 gold": art.Red, "-1 Potion": art.Red, "+5 gold": art.Green,
	} {
		s := newScene(t, "@.")
		s.frame(&proto.S_Frame{Notices: []*proto.S_Notice{{Text: text}}})
		if got := s.styleOf(text).Fg; got != want {
			t.Errorf("%q is in colour %d", text, got)
		}
	}
}

func TestEveryWindowShowsCooldownsAndTheParty(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{40, 12}, {60, 20}, {66, 18}, {80, 24}, {160, 48}} {
		s := newScene(t, "@.")
		s.width, s.height = size[0], size[1]
		s.Me.Body.Ready[rules.Skill-rules.Attack], s.Me.Body.Ready[rules.Teleport-rules.Attack] = s.Me.Clock(s.now)+5000, s.Me.Clock(s.now)+3000
		s.Party = []*proto.PartyMember{
			{Name: "bob", Online: true, Hp: 50, MaxHp: 100, RoomTitle: "Mine"}, {Name: "cat"}, {Name: "dan", Online: true, Downed: true},
		}
		s.want("5s", "3s", "bob", "■■·", "cat", "offline", "dan", "down")
		if s.layout.board.W >= 56 { // a narrower row has no space for it
			s.want("Mine")
		}
	}
}

func TestTheMapShowsHealthAndNames(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@...E"+dots(20)+"b"+dots(10), dots(36))
	s.Party = []*proto.PartyMember{{Name: "bob", Online: true}}
	s.keys("m")
	s.Overview = s.Objects()
	s.want("HP 120/200", "&Elder", "•bob")
}

func TestListsHideNoChat(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"i", "n"} {
		for _, size := range [][2]int{{40, 12}, {80, 24}} {
			s := newScene(t, "@.")
			s.width, s.height = size[0], size[1]
			s.Me.Sheet.Items = slices.Repeat([]*proto.ItemInfo{{Name: "Potion"}}, 30)
			s.Me.Sheet.Journal = slices.Repeat([]*proto.QuestLine{{Title: "Soup", Done: 2}}, 30)
			s.log.add("bob:", "look behind you", art.White)
			s.log.add("bob:", "too late", art.White)
			s.keys(key)
			s.want("bob: look behind you", "bob: too late", "Esc close", map[string]string{"i": "Potion", "n": "is finished"}[key])
		}
	}
}

func TestTheHelpFitsAndOffersOnlyWhatTheServerHas(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@b.")
	s.keys("?")
	s.want("walk in twice", "your goal", "Any key closes", "╰")
	s.wantNo("…")

	s = newScene(t, "@b.")
	s.Welcome.Features, s.Me.Sheet.Items, s.log = nil, []*proto.ItemInfo{{Name: "Potion"}}, log{}
	s.toldOfParties = false
	for _, keys := range []string{"b", "i", "g?"} {
		s.keys(keys)
		for _, word := range []string{"party", "give", "twice"} {
			s.wantNo(word)
		}
	}
}

func TestLeavingAFightTakesAY(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.")
	s.width, s.height, s.Me.Sheet.Fighting = 40, 12, true
	for range 3 {
		if s.press(tea.Key{Code: 'q'}) {
			t.Fatal("q alone has left")
		}
	}
	s.want("Your body stays 5 s, and can die.", "Press y to leave anyway.")
	s.Me.Fall = new(client.Fall)
	s.want("To leave now is to die.")
	if !s.press(tea.Key{Code: 'y'}) {
		t.Error("y has not left")
	}
}

func TestNoGoalSaysWhichWayToRun(t *testing.T) {
	t.Parallel()
	// Where a run ends depends on which side of the last person the player stands.
	for _, q := range rules.Default().Story.Quests {
		if regexp.MustCompile(`Shift\+[WASD]`).MatchString(q.Goal) {
			t.Errorf("the goal %q does", q.Goal)
		}
	}
}

func TestTheLogComesBackToThePresent(t *testing.T) {
	t.Parallel()
	for _, end := range []func(*scene){
		func(s *scene) { s.keys("\x1b") },
		func(s *scene) { s.frame(&proto.S_Frame{Deaths: []*proto.S_Die{{ObjectId: myID}}}) },
		func(s *scene) { s.react(client.Event{Kind: client.Arrived}) },
	} {
		s := newScene(t, "@.")
		for range 20 {
			s.log.add("", "Chatter", art.White)
		}
		s.press(tea.Key{Code: tea.KeyPgUp})
		s.want("PgDn")
		end(s)
		s.wantNo("PgDn")
	}
}

func TestALongGoalGoesOnWithThreeDotsInASCII(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.")
	s.width, s.height, s.prefs.plainTerminal, s.Me.Sheet.Goal = 40, 12, true, "Go west, face Pip's pond and press x"
	s.want("Pip's...", "...pond and press x")
}

func TestThePotionsCountdownWakesAnIdleScreen(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.")
	s.Me.SheetAt, s.Me.Sheet.PotionWaitMs = s.now, 2300
	if wait := s.panel.update(s.play) - s.now; wait != 300 {
		t.Errorf("the panel next changes in %d ms, not 300", wait)
	}
}

func TestANewRoomIsListedAtOnce(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@b.")
	f := &proto.S_Frame{Me: &proto.MyState{Hp: 1, Sheet: s.Me.Sheet}, Spawn: new(proto.S_Spawn)}
	f.Enter = &proto.S_EnterGame{Room: "cellar", Player: &proto.ObjectInfo{ObjectId: myID}, Kit: new(proto.Kit)}
	for i := range maxNamed + 1 {
		f.Spawn.Objects = append(f.Spawn.Objects, &proto.ObjectInfo{ObjectId: uint64(1000 + i), TemplateId: uint32(rules.Rat), Hp: 1, MaxHp: 1})
	}
	s.Apply(f, s.Map, s.Now())
	if s.advance(); len(s.panel.nearby) <= maxNamed {
		t.Errorf("the list has %v", s.panel.nearby)
	}
}
