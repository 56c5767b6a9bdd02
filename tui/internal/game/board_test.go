package game

import (
	"slices"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

func TestANumberKeepsAllItsDigits(t *testing.T) {
	t.Parallel()
	for _, above := range []string{"....$.....", "...$......", "..E.b.....", "..G.c$...."} {
		s := newScene(t, dots(10), dots(10), above, dots(10), "...r@.....", dots(10))
		s.move('r', 3, 3)
		s.frame(&proto.S_Frame{Hits: []*proto.S_Hit{{ObjectId: 'r', Damage: 150}}})
		s.want("-150")
	}
}

func TestANameNeitherCoversNorIsBroken(t *testing.T) {
	t.Parallel()
	s := newScene(t, "..G.........", "............", "...>......@.", ".....$......", ".....i......")
	s.want("Founder's Tomb", "gggg", "g▸", "$", "◢◣")
	s = newScene(t, "......$.......", ".....>......@.", "..............")
	s.want("Founder's Tomb", "$")
}

func TestTheGoalPointsAtWhatItMeans(t *testing.T) {
	t.Parallel()
	for row, want := range map[string]string{
		"@..E...": "& ◂◆", "@..Ei..": "◆▸& ◢◣", "..@Ei..": "▴◆", "@..>...": "()◂◆", "@......": "@▸. . ◆ . ",
	} {
		s := newScene(t, row)
		s.Me.Sheet.GoalCell = &proto.Cell{X: 3}
		s.want(want)
	}
}

func TestTheGoalFollowsAMonsterFromItsDen(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.......r..")
	s.Me.Sheet.GoalCell, s.Me.Sheet.GoalObjectId = &proto.Cell{X: 8}, 'r'
	s.move('r', 3, 0)
	s.want("@▸. . r▸◂◆. . . . ")
}

func TestSpeechHidesNoArrow(t *testing.T) {
	t.Parallel()
	s := newScene(t, append([]string{"@E.."}, slices.Repeat([]string{dots(4)}, 40)...)...)
	s.frame(&proto.S_Frame{Talk: &proto.S_Talk{ObjectId: 'E', Lines: []string{"Go south."}}})
	for _, y := range []int32{16, 40} { // under the box, and beyond it
		s.Me.Sheet.GoalCell = &proto.Cell{X: 2, Y: y}
		s.want("Go south.", "◆↓")
	}
}

func TestAnExitIsPlainToSeeWhenOnlyRemembered(t *testing.T) {
	t.Parallel()
	s := newScene(t, ">@"+dots(20))
	s.Map.Dark = true
	s.want("()")
	s.Me.Body.Cell.X = 12
	if style := s.styleOf("()"); style.Attr&screen.Faint != 0 || style.Fg != art.Violet {
		t.Errorf("it is drawn in %+v", style)
	}
}

func TestFriendsAreToldFromStrangersWithoutColour(t *testing.T) {
	t.Parallel()
	s := newScene(t, dots(12), "@...b....c..")
	s.Party = []*proto.PartyMember{{Name: "bob", Place: 2, Online: true}}
	s.move('c', 9, 0)
	stranger, friend := s.styleOf("K▸"), s.styleOf("K▸. . . . .")
	if friend.Fg != art.PartyColour(2) || friend.Attr == stranger.Attr || s.styleOf("bob").Attr == s.styleOf("cat").Attr {
		t.Errorf("a friend is %+v and a stranger %+v", friend, stranger)
	}
}

func TestArrowsToFriendsAndTheGoalKeepApart(t *testing.T) {
	t.Parallel()
	s, far := newScene(t, "@"+dots(90)), &proto.Cell{X: 80}
	s.Me.Sheet.GoalCell = far
	for i, name := range []string{"bob", "cat", "dan"} {
		s.Party = append(s.Party, &proto.PartyMember{Name: name, Place: uint32(i), Online: true, Hp: 1, Room: "yard", Cell: far, Downed: i == 2})
	}
	s.want("◆→", "bob→", "cat→", "dan down→")
	s.Events = append(s.Events, client.Event{Kind: client.Called, Text: "bob", Pose: rules.Pose{Cell: grid.Cell{X: 80}}})
	s.want("bob calls→")
	s.sparks.expire(s.now + callTime)
	s.wantNo("calls")
}

func TestTheFrozenAreShownSo(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.")
	s.Me.Body.Spans[rules.Stun].Until = s.Me.Clock(s.now) + 1500
	s.want("@✦", "You are frozen: 2s")
}

func TestNumbersDoNotRunTogether(t *testing.T) {
	t.Parallel()
	s := newScene(t, dots(14), dots(14), dots(14), "......r@......")
	s.frame(&proto.S_Frame{Hits: slices.Repeat([]*proto.S_Hit{{ObjectId: 'r', Damage: 229}}, 6)})
	s.want("-229")
	s.wantNo("9-")
}
