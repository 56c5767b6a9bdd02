package game

import (
	"slices"
	"testing"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/replay"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// One reel keeps its ground, and the other draws everything afresh each time. The painter has a like test of its own.
func TestTheQuickPathShowsWhatAFullRedrawDoes(t *testing.T) {
	t.Parallel()
	for name, recording := range map[string]*replay.Recording{"story": story(), "brawl": must(replay.Read(brawl(20_000)))} {
		for _, live := range []bool{false, true} {
			const w, h = 80, 24
			quick, plain := newReel(recording, 0, w, h, new(Preferences)), newReel(recording, 0, w, h, new(Preferences))
			kept := 0
			for at := rules.Millis(0); at < min(recording.Length, 60_000); at += 4 * reelStep {
				var pictures [2]*screen.Buffer
				for i, r := range []*reel{quick, plain} {
					r.run(at, time.Now().Add(time.Hour))
					if live {
						r.play.dark.horizon = nil
					}
					if r == plain {
						r.play.ground = ground{}
					} else if r.play.Me != nil && r.play.outlook() == r.play.ground.outlook {
						kept++
					}
					pictures[i] = screen.NewBuffer(w, h)
					r.draw(pictures[i], func(*screen.Buffer, screen.Rect) {})
				}
				for i := range w * h {
					if pictures[0].At(i%w, i/w) != pictures[1].At(i%w, i/w) {
						t.Fatalf("%s differs at %d,%d after %d ms:\n%s\n%s", name, i%w, i/w, at, pictures[0], pictures[1])
					}
				}
			}
			if kept == 0 {
				t.Errorf("in %s the ground was never kept", name)
			}
		}
	}
}

func TestOnlyTheStrangersOfACrowdWait(t *testing.T) {
	t.Parallel()
	step := func(id uint64) *proto.S_Frame {
		return &proto.S_Frame{Move: &proto.S_Move{Places: []*proto.Placement{{ObjectId: id, Position: wire.EncodePose(rules.Pose{Cell: grid.Cell{X: 2, Y: 1}, Facing: grid.Down})}}}}
	}
	for name, c := range map[string]struct {
		crowd, friend, pvp bool
		frame              *proto.S_Frame
		hurry              bool
		patience           time.Duration
	}{
		"a stranger in a crowd": {crowd: true, frame: step('b'), patience: crowdPatience},
		"a stranger alone":      {frame: step('b')},
		"a friend":              {crowd: true, friend: true, frame: step('b')},
		"an opponent":           {crowd: true, pvp: true, frame: step('b')},
		"a monster far off":     {crowd: true, frame: &proto.S_Frame{Move: &proto.S_Move{Steps: []uint64{'G'<<7 | 1<<2}}}, patience: crowdPatience},
		"a monster":             {crowd: true, frame: step('r')},
		"a notice":              {crowd: true, frame: &proto.S_Frame{Notices: []*proto.S_Notice{{Text: "Hm."}}}},
		"a warning":             {crowd: true, frame: &proto.S_Frame{Windups: []*proto.S_Windup{{ObjectId: 'r', LeftMs: 500, Cells: []*proto.Cell{{}}}}}, hurry: true},
		"nothing":               {frame: new(proto.S_Frame), patience: calmPatience},
	} {
		s := newScene(t, "@br.....G.", dots(10), dots(10))
		for x := 0; c.crowd && x <= maxNamed; x++ {
			s.frame(&proto.S_Frame{Spawn: &proto.S_Spawn{Objects: []*proto.ObjectInfo{
				{ObjectId: uint64(1000 + x), TemplateId: uint32(rules.Mage), Position: wire.EncodePose(rules.Pose{Cell: grid.Cell{X: x, Y: 2}})},
			}}})
		}
		if s.Map.PvP = c.pvp; c.friend {
			s.Party = []*proto.PartyMember{{Name: "bob"}}
		}
		s.advance()
		s.haste()
		s.frame(c.frame)
		s.advance()
		if hurry, patience := s.haste(); hurry != c.hurry || patience != c.patience {
			t.Errorf("%s: hurry is %v, and patience %v", name, hurry, patience)
		}
		if bob := s.Object('b'); c.patience == crowdPatience && bob.Shown != client.SpotOf(bob.Cell) {
			t.Errorf("%s: it glides", name)
		}
	}
}

func TestInACrowdANewcomerTakesTheRowOfOneWhoGoes(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@"+dots(crowd), dots(crowd+1))
	arrive := func(id uint64, x int) {
		s.frame(&proto.S_Frame{Spawn: &proto.S_Spawn{Objects: []*proto.ObjectInfo{
			{ObjectId: id, TemplateId: uint32(rules.Mage), Position: wire.EncodePose(rules.Pose{Cell: grid.Cell{X: x, Y: 1}})},
		}}})
	}
	for x := range crowd {
		arrive(uint64(1000+x), x)
	}
	s.height = 40
	s.picture()
	want := slices.Clone(s.panel.nearby)
	want[1] = 2000
	s.frame(&proto.S_Frame{Despawn: &proto.S_Despawn{ObjectIds: []uint64{1001}}})
	arrive(2000, 1)
	if s.picture(); !slices.Equal(s.panel.nearby, want) {
		t.Errorf("the list is %v; want %v", s.panel.nearby, want)
	}
}
