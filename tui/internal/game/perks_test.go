package game

import (
	"fmt"
	"testing"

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
		s.want("1 of 12 with perks", "junk fine", "25% less damage than Sword", "+ Keen: Cuts", "Enter use", "╰")
	})
}

func TestNineWaresCanAllBeRead(t *testing.T) {
	t.Parallel()
	eachSize(t, func(s *scene) {
		speech := &proto.S_Talk{Lines: []string{"No refunds."}}
		for i := range maxAnswers {
			speech.Wares = append(speech.Wares, &proto.ItemInfo{Name: fmt.Sprint("Ware", i+1), About: "rare, with two perks by lot"})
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
