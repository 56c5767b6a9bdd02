package room

import (
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

func TestOnlyAStrangersStepWaitsForAPatientClient(t *testing.T) {
	t.Parallel()
	const usual = shortestInterval
	for name, c := range map[string]struct {
		patience uint32
		settings string
		party    int64
		from     int
		want     rules.Millis
	}{
		"a stranger":       {patience: 60, from: 5, want: usual + 60},
		"too much":         {patience: 1 << 20, from: 5, want: usual + maxPatience},
		"none":             {from: 5, want: usual},
		"one who comes up": {patience: 60, from: 3, want: usual},
		"a friend":         {patience: 60, party: 7, from: 5, want: usual},
		"an opponent":      {patience: 60, settings: "+++\npvp = true\n+++\n", from: 5, want: usual},
	} {
		s := newStage(t, roomOf(t, c.settings+"#@......#"), world.Character{})
		s.ann.player.Party = c.party
		q := Request{Party: c.party, To: world.Place{Room: s.world.ID, Cell: grid.Cell{X: c.from}, Placed: true}}
		q.Character = world.Character{ID: 2, Name: "bob", Class: "mage"}
		bob, err := s.Join(q, new(tape), 0)
		if err != nil {
			t.Fatal(err)
		}
		s.wait(500)
		s.Receive(s.ann, &proto.C_Play{PatienceMs: &c.patience, View: &proto.Viewport{X: 9, Y: 9}, Sync: 1, FramesRead: maxUnread}, s.now)
		s.wait(10)
		last := s.screen.last().GetTimeMs()
		s.Receive(bob, &proto.C_Play{Command: wire.EncodeCommand(1, rules.Command{Seq: 1, Clock: s.now, Intent: rules.Intent{Action: rules.Step, Dir: grid.Left}})}, s.now)
		for s.screen.last().GetMove() == nil && s.now < 2000 {
			s.wait(10)
		}
		if got := rules.Millis(s.screen.last().GetTimeMs() - last); got != c.want {
			t.Errorf("%s: the step came %d ms after the last frame, not %d", name, got, c.want)
		}
	}
}
