package replay

import (
	"maps"
	"slices"

	pb "google.golang.org/protobuf/proto"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// scene is what the frames so far add up to, from which a Writer makes a fresh start.
type scene struct {
	roster  *proto.S_Chat
	view    *proto.Viewport
	enter   *proto.S_EnterGame
	leave   *proto.S_LeaveGame
	me      *proto.MyState
	sheet   *proto.Sheet
	objects map[uint64]*figure
	// What holds a time is kept with when it came, so that none has to be worked out again.
	enterAt, meAt, sheetAt rules.Millis
}

type figure struct {
	info             *proto.ObjectInfo
	windup           *proto.S_Windup
	infoAt, windupAt rules.Millis
}

// take applies a frame, and keeps parts of it.
func (s *scene) take(f *proto.S_Frame, now rules.Millis) {
	if leave := f.GetLeave(); leave != nil {
		s.leave = leave
	}
	if enter := f.GetEnter(); enter != nil {
		*s = scene{roster: s.roster, view: s.view, enter: enter, enterAt: now, objects: map[uint64]*figure{}}
	}
	if s.leave != nil {
		return
	}
	s.takeObjects(f, now)
	if me := f.GetMe(); me != nil {
		if kit := me.GetKit(); kit != nil {
			s.enter.Kit = kit
		}
		if sheet := me.GetSheet(); sheet != nil {
			s.sheet, s.sheetAt = sheet, now
		}
		me.Kit, me.Sheet, s.me, s.meAt = nil, nil, me, now
	}
}

func (s *scene) takeObjects(f *proto.S_Frame, now rules.Millis) {
	for _, id := range f.GetDespawn().GetObjectIds() {
		delete(s.objects, id)
	}
	for _, info := range f.GetSpawn().GetObjects() {
		s.objects[info.GetObjectId()] = &figure{info: info, infoAt: now}
	}
	var id uint64
	for _, step := range f.GetMove().GetSteps() {
		id += uint64(wire.StepGap(step))
		if o := s.objects[id]; o != nil {
			o.info.Position = wire.EncodePose(wire.UnpackStep(step, wire.DecodePose(o.info.GetPosition()).Cell))
		}
	}
	for _, m := range f.GetMove().GetPlaces() {
		if o := s.objects[m.GetObjectId()]; o != nil {
			o.info.Position = m.GetPosition()
		}
	}
	for _, m := range f.GetHp() {
		if o := s.objects[m.GetObjectId()]; o != nil {
			o.info.Hp = m.GetHp()
		}
	}
	for _, m := range f.GetWindups() {
		if o := s.objects[m.GetObjectId()]; o != nil {
			o.windup, o.windupAt = m, now
		}
	}
}

// describe gives the messages that bring a new replica to this scene, each with the time that it holds for.
func (s *scene) describe(now rules.Millis, put func(at rules.Millis, kind byte, m pb.Message)) {
	put(s.enterAt, frameRecord, &proto.S_Frame{Enter: s.enter})
	if s.sheet != nil {
		put(s.sheetAt, frameRecord, &proto.S_Frame{Me: &proto.MyState{Sheet: s.sheet}})
	}
	if s.me != nil {
		put(s.meAt, frameRecord, &proto.S_Frame{Me: s.me})
	}
	standing := new(proto.S_Spawn)
	ids := slices.Sorted(maps.Keys(s.objects))
	for _, id := range ids {
		if o := s.objects[id]; o.info.GetDowned() != nil {
			put(o.infoAt, frameRecord, &proto.S_Frame{Spawn: &proto.S_Spawn{Objects: []*proto.ObjectInfo{o.info}}})
		} else {
			standing.Objects = append(standing.Objects, o.info)
		}
	}
	put(now, frameRecord, &proto.S_Frame{Spawn: standing})
	for _, id := range ids {
		if o := s.objects[id]; len(o.windup.GetCells()) > 0 {
			put(o.windupAt, frameRecord, &proto.S_Frame{Windups: []*proto.S_Windup{o.windup}})
		}
	}
	if s.leave != nil {
		put(now, frameRecord, &proto.S_Frame{Leave: s.leave})
	}
	s.describeViewer(now, put)
}

// describeViewer gives what outlasts a room.
func (s *scene) describeViewer(now rules.Millis, put func(at rules.Millis, kind byte, m pb.Message)) {
	if s.roster != nil {
		put(now, chatRecord, s.roster)
	}
	if s.view != nil {
		put(now, viewRecord, s.view)
	}
}
