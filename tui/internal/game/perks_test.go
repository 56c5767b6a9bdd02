package game

import (
	"fmt"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// eachSize runs a test on a server with perks, in the smallest window and the usual one.
func eachSize(t *testing.T, test func(s *scene)) {
	t.Helper()
	for _, size := range [][2]int{{40, 12}, {80, 24}} {
		s := newScene(t, "@E.G..", dots(6))
		s.Welcome.Features = append(s.Welcome.Features, proto.Feature_FEATURE_PERKS)
		s.width, s.height = size[0], size[1]
		test(s)
	}
}

func TestGearIsComparedWithWhatIsWorn(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		s.Me.Sheet.Bag, s.Me.Sheet.Items = 12, []*proto.ItemInfo{
			{Name: "Keen Axe", TemplateId: uint32(rules.Weapon), Power: 20, Rarity: "fine", Junk: true, Perks: []*proto.PerkInfo{{Name: "Keen", About: "Cuts"}}},
			{Name: "Sword", TemplateId: uint32(rules.Weapon), Power: 45, Equipped: true},
		}
		s.keys("i")
		s.want("1 of 12 with perks", "junk fine", "+20% damage, down from +45%", "+ Keen: Cuts", "Enter wear", "╰")
		s.keys("s")
		s.want("Enter take off")
	})
}

func TestALongBagSaysThatThereIsMore(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@")
	s.Welcome.Features = append(s.Welcome.Features, proto.Feature_FEATURE_PERKS)
	s.Me.Sheet.Items = []*proto.ItemInfo{{Name: "Potion", TemplateId: uint32(rules.Potion)}}
	for range 10 {
		s.Me.Sheet.Items = append(s.Me.Sheet.Items, &proto.ItemInfo{Name: "Axe", TemplateId: uint32(rules.Weapon)})
	}
	s.keys("i")
	s.want("↓ 4 more")
}

func TestNineWaresCanAllBeRead(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		speech := &proto.S_Talk{Lines: []string{"No refunds."}}
		for i := range maxAnswers {
			speech.Wares = append(speech.Wares, &proto.ItemInfo{Name: fmt.Sprint("Ware", i+1), About: "rare, random perks"})
		}
		s.talk.hear('E', speech)
		s.want("1 Ware1", "@")
		s.keys("\t\t")
		s.want("9 Ware9", "@")
	})
}

func TestTheEndingWaitsForTheFightAndOutlastsHeldKeys(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		s.Me.Sheet.Fighting = true
		s.frame(&proto.S_Frame{Ending: &proto.S_Ending{Title: "Soup", Lines: []string{"It is still on."}}})
		s.wantNo("The End")
		s.Me.Sheet.Fighting = false
		s.want("The End")
		s.keys("d e")
		s.want("The End", "Soup", "It is still on.", "ann, level")
		s.keys("\r")
		s.wantNo("The End")
	})
}

func TestTheDeadOfARoundWatchIt(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		m := &proto.Match{Stage: stageWaiting}
		s.Me.Sheet.Match, s.Me.SheetAt = m, s.now
		s.want("Waiting for a second player")
		m.Stage, m.LeftMs, m.Round, m.Wins = stageCountdown, 300_000, 2, 3
		m.Scores = []*proto.Score{{Name: "bob", Wins: 1, Standing: true}, {Name: "ann"}}
		s.want("Round 2", "██████")
		m.Stage, s.Me.Body.Doing = stageFight, rules.Dead
		s.want("next round", "bob 1", "†ann", "@†")
		s.wantNo("You died")
	})
}

func TestABreakableBlowSaysSo(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		o := s.Object('G')
		o.Chief, o.Art, o.HP = &proto.Chief{Phases: []uint32{50}, Hint: "Duck"}, []string{"[TT]", "/||>"}, 800
		s.want("Golem ■", "■│■", "Duck", "[TT]", "/||>")
		s.frame(&proto.S_Frame{Windups: []*proto.S_Windup{{ObjectId: 'G', Cells: []*proto.Cell{{X: 2}}, LeftMs: 60_000, Breakable: true}}})
		s.want("??", "with a skill")
	})
}

func TestAChiefsBarAndHintStayTrueAndClear(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		o := s.Object('G')
		o.Chief, o.Art, o.HP, o.Statuses = &proto.Chief{Hint: "Duck"}, []string{"[TT]", "/||>"}, 400, 1<<rules.Guarded
		s.tip = passing{"Once more", never}
		s.want("Golem ■", "■·", "· ", "Duck")
		for y := range 6 {
			s.move('G', 3, y-3)
			s.sparks.announce("Kneel, all of you, and hear the word", s.now)
			s.want("/||>", "@")
		}
		s.frame(&proto.S_Frame{Spawn: &proto.S_Spawn{Objects: []*proto.ObjectInfo{{ObjectId: 'G', Name: "Golem", Hp: 900, MaxHp: 900, Chief: new(proto.Chief)}}}})
		if top, _, _ := strings.Cut(s.picture().String(), "\n"); !strings.Contains(top, "Golem ■") || strings.Contains(top, "·") {
			t.Errorf("healed, it has the bar %q", top)
		}
	})
}

func TestAFreshKeyReopensATalkThatWasAnswered(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@E")
	s.pad.Release(&s.prefs.keys, tea.Key{Code: 'd'})
	s.talk.hear('E', new(proto.S_Talk))
	s.Me.Sheet.Offer = &proto.Offer{Id: 1, ObjectId: 'E', Title: "Elder", Options: []string{"That is all"}}
	s.pad.Press(&s.prefs.keys, tea.Key{Code: 'd'}, s.now-1000)
	s.advance()
	s.keys("1")
	s.Me.Sheet.Offer = nil
	if s.advance(); len(s.sent) != 0 {
		t.Fatal("a held key has reopened it")
	}
	s.pad.Release(&s.prefs.keys, tea.Key{Code: 'd'})
	s.keys("d")
	if s.advance(); len(s.sent) != 1 {
		t.Errorf("a fresh key has sent %v", s.sent)
	}
}

func TestWaresLineUpAndSayWhatIsWeaker(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		s.Me.Sheet.Items = []*proto.ItemInfo{{ItemId: "silver", TemplateId: uint32(rules.Weapon), Power: 45, Equipped: true}}
		s.talk.hear('E', &proto.S_Talk{Wares: []*proto.ItemInfo{
			{Name: "Iron Sword", TemplateId: uint32(rules.Weapon), Power: 20},
			{Name: "Crate of royal arms", Price: 5000, About: "rare, with a long story and an end"},
		}})
		s.want("  weaker", "Crate of royal arms 5000 gold", "an end")
		if s.width == 80 {
			s.want("Iron Sword             weaker")
		}
	})
}

func TestThePitsPanelKeepsEveryScore(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@b")
	s.Welcome.Features = append(s.Welcome.Features, proto.Feature_FEATURE_PERKS)
	s.Party = []*proto.PartyMember{{Name: "bob", Online: true}}
	s.Me.Sheet.Match = &proto.Match{Stage: stageFight, Wins: 3, Scores: []*proto.Score{{Name: "ann", Wins: 2}, {Name: "bob", Wins: 1}}}
	s.frame(&proto.S_Frame{Hits: []*proto.S_Hit{{ObjectId: 'b', AttackerId: myID, Damage: 1}}})
	s.want("★★·", "★··", "200/200", "Potion    not here")
}

func TestTheInventoryKeepsNounsAndWastesNoRows(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		s.Me.Sheet.Items = []*proto.ItemInfo{
			{Name: "Potion"}, {Name: "Elixir"}, {Name: "Soup"}, {Name: "Bread"},
			{ItemId: "gtl54ew7", Name: "Flickering Restless Kingsplitter", TemplateId: uint32(rules.Weapon), Rarity: "rare"}, {Name: "Key 2", ItemId: "key2"},
		}
		s.keys("i")
		if s.want("Potion", "Bread", "Kingsplitter"); s.width == 40 {
			s.want("item 1 of 6")
		}
		for keys, want := range map[string]string{"wwg": "Flickering Restless Kingsplitter", "wg": "key2"} {
			s.overlay = &inventory{play: s.play}
			if s.keys(keys); !strings.HasSuffix(s.chat.field.Value(), " "+want) {
				t.Errorf("it offers %q", s.chat.field.Value())
			}
			s.keys("\x1b")
		}
	})
}

func TestTheTalentBoxStaysWhileAnotherWaits(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		s.keys("t")
		for id := range uint32(2) {
			s.Me.Sheet.NextTalentLevel, s.Me.Sheet.TalentOffer = 9, &proto.Offer{Id: id + 1, Title: "Pick", Options: []string{"Quake"}}
			s.want("1 Quake")
			s.wantNo("Next at")
			s.keys("1")
		}
		s.Me.Sheet.TalentOffer = nil
		s.wantNo("t closes")
	})
}

func TestAnOnlookerGlimpsesAnOfferAndThenHasANote(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		s.onlooker = true
		s.Me.Body.BusyUntil = s.Me.Clock(s.now) - ponderTime
		for id := range uint32(2) {
			s.Me.Sheet.TalentOffer = &proto.Offer{Id: id + 1, Kind: "boon", Options: []string{"Quake"}}
			s.want("ann is offered a boon", "1 Quake")
			s.talk.hear('E', &proto.S_Talk{Lines: []string{"Mind the step."}})
			s.wantNo("Quake")
			s.want("Mind the step.")
			s.talk.dismiss(s.play)
			s.want("1 Quake")
			s.glimpse.until -= glimpseTime
			s.wantNo("Quake")
			s.want("ann has a boon to pick")
		}
		s.Me.Sheet.TalentOffer = nil
		s.wantNo("to pick")
	})
}
