package client

import (
	"bytes"
	"strings"
	"testing"
	"unicode"

	"google.golang.org/protobuf/encoding/protodelim"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

func meadow() *wire.Map {
	const side = 8
	g := grid.New(side, side)
	for i := range side * side {
		g.Set(grid.Cell{X: i % side, Y: i / side}, grid.Floor)
	}
	return &wire.Map{Grid: g, PvP: true}
}

// visit is frames that use every field, with escape sequences in all their text.
func visit() []*proto.S_Frame {
	const words = "a\x1b[2Jb"
	at := func(x int32) *proto.PositionInfo { return &proto.PositionInfo{X: x, Y: 1} }
	object := func(id uint64, kind rules.Template) *proto.ObjectInfo {
		return &proto.ObjectInfo{ObjectId: id, Name: words, TemplateId: uint32(kind), Position: at(int32(id)), Speed: 5, Hp: 9, MaxHp: 9}
	}
	items := []*proto.ItemInfo{{Name: words, About: words}}
	return []*proto.S_Frame{
		{
			Enter: &proto.S_EnterGame{
				Player: object(1, rules.Knight), Room: words, Epoch: 1,
				Kit: &proto.Kit{StepMs: 125, Reach: 1, TeleportCells: 4, SkillName: words},
			},
			Spawn: &proto.S_Spawn{Objects: []*proto.ObjectInfo{object(2, rules.Skeleton), object(3, rules.NPC), object(4, rules.Arrow)}},
		},
		{
			TimeMs: 100, Sync: 1,
			Move:    &proto.S_Move{Steps: []uint64{2<<7 | 1<<2 | 1}, Places: []*proto.Placement{{ObjectId: 4, Position: at(7)}}},
			Hp:      []*proto.S_ChangeHp{{ObjectId: 2, Hp: 1}},
			Windups: []*proto.S_Windup{{ObjectId: 2, LeftMs: 600, Cells: []*proto.Cell{{X: 1, Y: 1}}}},
			Me:      &proto.MyState{Ack: 1, Position: at(1), KilledBy: words, Sheet: &proto.Sheet{Goal: words, Items: items}},
		},
		{
			Skills:   []*proto.S_Skill{{ObjectId: 2, Effect: proto.Effect_EFFECT_WHIRL, Radius: 2}},
			Hits:     []*proto.S_Hit{{ObjectId: 1, AttackerId: 2, Damage: 5}},
			Deaths:   []*proto.S_Die{{ObjectId: 2, KillerId: 1}},
			Notices:  []*proto.S_Notice{{Text: words}},
			Talk:     &proto.S_Talk{ObjectId: 3, Lines: []string{words}, Wares: items},
			Overview: &proto.S_Overview{Objects: []*proto.ObjectInfo{object(3, rules.NPC)}},
			Despawn:  &proto.S_Despawn{ObjectIds: []uint64{4}},
		},
		// An object that comes twice, and moves twice.
		{
			Spawn: &proto.S_Spawn{Objects: []*proto.ObjectInfo{{ObjectId: 5, TemplateId: uint32(rules.Golem)}, object(5, rules.Golem)}},
			Move:  &proto.S_Move{Steps: []uint64{2<<7 | 1<<2, 1 << 2}},
		},
		{Leave: &proto.S_LeaveGame{Reason: words}},
	}
}

// FuzzReplica plays on through whatever frames a server sends.
func FuzzReplica(f *testing.F) {
	var seed []byte
	for _, frame := range visit() {
		var err error
		if seed, err = wire.Append(seed, frame); err != nil {
			f.Fatal(err)
		}
		f.Add(bytes.Clone(seed), uint8(len(seed)))
	}
	roomMap := meadow()
	f.Fuzz(func(t *testing.T, frames []byte, pause uint8) {
		r, in := NewReplica(func(*proto.C_Play) {}), bytes.NewReader(frames)
		reading := protodelim.UnmarshalOptions{MaxSize: int64(len(frames) + 1)}
		for now := rules.Millis(1); ; now += rules.Millis(pause) {
			frame := new(proto.S_Frame)
			if reading.UnmarshalFrom(in, frame) != nil {
				return
			}
			if r.Apply(frame, roomMap, now); r.Me == nil {
				continue
			}
			for action := rules.Step; action <= rules.Use; action++ {
				if wait, ok := r.Wait(action, now); ok && wait == 0 {
					r.Do(rules.Intent{Action: action}, now)
				}
			}
			r.Glide(now, nil)
			checkObjects(t, r)
			checkText(t, r)
			r.Events = nil
		}
	})
}

func checkObjects(t *testing.T, r *Replica) {
	for _, o := range r.Objects() {
		if r.Object(o.ID) != o || o.Facing < grid.Up || o.Facing > grid.Right {
			t.Fatalf("%+v is out of order, or faces nowhere", o)
		}
	}
	g := r.Map.Grid
	for i := range g.Width() * g.Height() {
		c := grid.Cell{X: i % g.Width(), Y: i / g.Width()}
		if o := r.CreatureAt(c); r.board.Occupant(c) != 0 && (o == nil || o.Nearest(c) != c) {
			t.Fatalf("%v is blocked by %+v, which is not there", c, o)
		}
	}
	if len(r.Me.saved) > maxSaved {
		t.Fatalf("%d moves are saved", len(r.Me.saved))
	}
}

func checkText(t *testing.T, r *Replica) {
	me := r.Me
	shown := []string{r.Room, r.Halted, me.Name, me.KilledBy, me.Kit.Ability(rules.Skill).Name, me.Sheet.GetGoal()}
	items := me.Sheet.GetItems()
	for _, e := range r.Events {
		shown, items = append(append(shown, e.Text), e.Talk.GetLines()...), append(items, e.Talk.GetWares()...)
	}
	for _, item := range items {
		shown = append(shown, item.GetName(), item.GetAbout())
	}
	for _, o := range append(r.Overview, r.Objects()...) {
		shown = append(shown, o.Name)
	}
	if all := strings.Join(shown, " "); strings.ContainsFunc(all, unicode.IsControl) {
		t.Fatalf("a control character is in %q", all)
	}
}

func TestAServerCannotSpawnWithoutEnd(t *testing.T) {
	t.Parallel()
	r, frame := NewReplica(func(*proto.C_Play) {}), visit()[0]
	for id := range uint64(maxObjects) {
		frame.Spawn.Objects = append(frame.Spawn.Objects, &proto.ObjectInfo{ObjectId: 100 + id})
	}
	if r.Apply(frame, meadow(), 1); len(r.Objects()) != maxObjects {
		t.Errorf("%d objects are kept", len(r.Objects()))
	}
}
