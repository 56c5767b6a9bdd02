package room

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
)

// framer builds one frame at a time, and reuses its buffers for the next.
type framer struct {
	frame    proto.S_Frame
	move     proto.S_Move
	me       proto.MyState
	position proto.PositionInfo
	empty    bool
	lastStep grid.ID
	encoded  []byte
}

func (f *framer) begin(now rules.Millis) {
	f.frame = proto.S_Frame{TimeMs: uint64(now)}
	f.move.Steps, f.move.Places = f.move.Steps[:0], nil
	f.empty, f.lastStep = true, 0
}

// add returns the frame, for something to be put in it.
func (f *framer) add() *proto.S_Frame {
	f.empty = false
	return &f.frame
}

func objectInfo(o *world.Object) *proto.ObjectInfo {
	info := &proto.ObjectInfo{
		ObjectId: uint64(o.ID), Name: o.Name, Level: int32(o.Level), TemplateId: uint32(o.Template),
		Position: wire.EncodePose(o.Pose), Hp: int32(o.HP), MaxHp: int32(o.MaxHP), Terrain: uint32(o.Terrain),
	}
	info.Glyph, info.Colour, info.Art = o.Look()
	info.Statuses, info.Trait, info.Title = uint32(o.Statuses), o.Trait, o.Title
	if chief, is := o.Chief(); is {
		info.Chief = &proto.Chief{Hint: chief.Hint}
		for _, phase := range chief.Phases {
			info.Chief.Phases = append(info.Chief.Phases, uint32(phase.Below))
		}
	}
	if o.Size > 1 {
		info.Size = uint32(o.Size)
	}
	if o.Step > 0 {
		info.Speed = 1000 / float32(o.Step)
	}
	return info
}

func (f *framer) spawn(s sighting) {
	o := s.object
	info := objectInfo(o)
	info.On, info.Downed = s.on, f.downed(o)
	if s.veiled {
		info = &proto.ObjectInfo{ObjectId: info.GetObjectId(), TemplateId: uint32(rules.Unseen), Position: wire.EncodePose(rules.Pose{Cell: o.Windup.Cells[0], Facing: grid.Down})}
	}
	if f.add().Spawn == nil {
		f.frame.Spawn = new(proto.S_Spawn)
	}
	f.frame.Spawn.Objects = append(f.frame.Spawn.Objects, info)
	if o.Windup != nil {
		f.windup(o)
	}
}

func (f *framer) downed(o *world.Object) *proto.Downed {
	fall, now := o.Fall(), rules.Millis(f.frame.TimeMs)
	if fall == nil {
		return nil
	}
	m := &proto.Downed{LeftMs: uint32(max(fall.DiesAt-now, 0)), RaiseMs: uint32(fall.Raise)}
	if fall.RaisedAt != 0 {
		m.RaiseLeftMs = uint32(max(fall.RaisedAt-now, 1))
	}
	return m
}

func (f *framer) despawn(id grid.ID) {
	if f.add().Despawn == nil {
		f.frame.Despawn = new(proto.S_Despawn)
	}
	f.frame.Despawn.ObjectIds = append(f.frame.Despawn.ObjectIds, uint64(id))
}

// compare is update for an object that not every viewer sees alike.
func (f *framer) compare(was, now sighting) {
	isThing := now.object.Template.Family() == rules.Thing
	switch {
	case was.object != now.object, was.veiled != now.veiled, now.veiled && was.windup != now.windup, was.on != now.on, was.edition != now.edition, isThing && was.pose != now.pose:
		f.spawn(now)
	case !now.veiled:
		f.update(was, now.object)
	}
}

// update adds what has changed about an object since it was sighted.
func (f *framer) update(was sighting, o *world.Object) {
	if was.object != o || was.edition != o.Edition {
		f.spawn(sight(o))
		return
	}
	if teleported := was.warps != o.Warps; teleported || was.pose != o.Pose {
		f.add().Move = &f.move
		if step, ok := wire.PackStep(o.ID-f.lastStep, was.pose, o.Pose); ok && !teleported {
			f.move.Steps, f.lastStep = append(f.move.Steps, step), o.ID
		} else {
			f.move.Places = append(f.move.Places,
				&proto.Placement{ObjectId: uint64(o.ID), Position: wire.EncodePose(o.Pose), Teleported: teleported})
		}
	}
	if int(was.hp) != o.HP {
		f.add().Hp = append(f.frame.Hp, &proto.S_ChangeHp{ObjectId: uint64(o.ID), Hp: int32(o.HP)})
	}
	if was.windup != o.Windup {
		f.windup(o)
	}
}

func (f *framer) windup(o *world.Object) {
	m := &proto.S_Windup{ObjectId: uint64(o.ID)}
	if o.Windup != nil {
		m.Breakable = o.Windup.Breakable()
		m.LeftMs = uint32(max(o.Windup.Lands-rules.Millis(f.frame.TimeMs), 0))
		for _, c := range o.Windup.Cells {
			m.Cells = append(m.Cells, wire.EncodeCell(c))
		}
	}
	f.add().Windups = append(f.frame.Windups, m)
}

func (f *framer) event(e world.Event) {
	frame, id := f.add(), uint64(e.Object)
	switch e.Kind {
	case world.Shown:
		frame.Skills = append(frame.Skills,
			&proto.S_Skill{ObjectId: id, Effect: proto.Effect(e.Effect), Position: wire.EncodePose(e.Pose), Radius: uint32(e.Radius)})
	case world.Hit:
		frame.Hits = append(frame.Hits, &proto.S_Hit{ObjectId: id, AttackerId: uint64(e.By), Damage: int32(e.Damage)})
	case world.Died:
		frame.Deaths = append(frame.Deaths, &proto.S_Die{ObjectId: id, KillerId: uint64(e.By)})
	case world.Ended:
		frame.Ending = &proto.S_Ending{Title: e.Text, Lines: e.Talk.Lines, Again: e.Talk.Again}
	case world.Told:
		frame.Notices = append(frame.Notices, &proto.S_Notice{Text: e.Text, Major: e.Major, Story: e.Story})
	}
}
