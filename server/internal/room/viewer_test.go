package room

import (
	"bytes"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protodelim"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// tape is a sink that keeps its frames.
type tape struct{ frames []*proto.S_Frame }

func (t *tape) Frame(encoded []byte) {
	f := new(proto.S_Frame)
	if err := protodelim.UnmarshalFrom(bytes.NewReader(encoded), f); err != nil {
		panic(err)
	}
	t.frames = append(t.frames, f)
}

func roomOf(t *testing.T, text string) *Room {
	t.Helper()
	m, err := maps.Parse("hall.map", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	all, err := maps.NewWorld(m)
	if err != nil {
		t.Fatal(err)
	}
	atlas, err := NewAtlas(all, nil)
	if err != nil {
		t.Fatal(err)
	}
	var id grid.ID
	return New(atlas, world.RoomID{Map: "hall"}, 1, func() grid.ID { id++; return id })
}

func TestAViewerNeedsNoPlayer(t *testing.T) {
	r := roomOf(t, "#@...$............s#")
	var fixed, following tape
	spot := &world.Object{Pose: rules.Pose{Cell: grid.Cell{X: 17}}}
	still := r.AddViewer(&fixed, spot, 2, 2, 0)
	for now := rules.Millis(0); now < 10_000; now += world.Tick {
		r.Advance(now)
	}
	if f := fixed.frames; len(f) != 1 || f[0].GetEnter().GetRoom() != "hall" || f[0].GetMe() != nil || len(f[0].GetSpawn().GetObjects()) != 1 {
		t.Fatalf("a fixed eye should see one sleeping skeleton, and got %v", f)
	}
	r.RemoveViewer(still)

	m, err := r.Join(Request{Snapshot: Snapshot{Character: world.Character{ID: 1, Name: "ann", Class: "mage"}}}, new(bystander), 10_000)
	if err != nil {
		t.Fatal(err)
	}
	v := r.AddViewer(&following, &m.player.Object, 3, 3, 10_000)
	r.Advance(10_000)
	step := wire.EncodeCommand(1, rules.Command{Seq: 1, Intent: rules.Intent{Action: rules.Step, Dir: grid.Right}})
	r.Receive(m, &proto.C_Play{Command: step}, 10_100)
	r.Advance(10_100)
	f := following.frames
	if len(f) != 2 || f[0].GetSpawn().GetObjects()[0].GetName() != "ann" || len(f[1].GetMove().GetSteps()) != 1 || f[1].GetSpawn().GetObjects()[0].GetName() != "Gold" {
		t.Errorf("an eye on ann should see her, her step and then the gold, and got %v", f)
	}
	if r.Acknowledge(v, 2); v.unread != 0 || len(fixed.frames) != 1 {
		t.Errorf("%d frames are unread, and the removed viewer has %d", v.unread, len(fixed.frames))
	}
}
