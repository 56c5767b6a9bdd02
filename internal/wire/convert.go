package wire

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// This file keeps each encoder beside its decoder, so that protobuf types stay
// at the edge of both sides.

// maxClock is 35 years, and leaves room to add to any time.
const maxClock = 1 << 40

var skillActions = [...]rules.Action{
	proto.SkillType_SKILL_TYPE_ATTACK:   rules.Attack,
	proto.SkillType_SKILL_TYPE_CLASS:    rules.Skill,
	proto.SkillType_SKILL_TYPE_TELEPORT: rules.Teleport,
	proto.SkillType_SKILL_TYPE_JUMP:     rules.Jump,
	proto.SkillType_SKILL_TYPE_SECOND:   rules.Skill2,
	proto.SkillType_SKILL_TYPE_THIRD:    rules.Skill3,
}

var itemActions = [...]rules.Action{
	proto.ItemAction_ITEM_ACTION_USE:  rules.Use,
	proto.ItemAction_ITEM_ACTION_BUY:  rules.Buy,
	proto.ItemAction_ITEM_ACTION_SELL: rules.Sell,
}

// EncodeCommand returns cmd as it is sent.
func EncodeCommand(epoch uint32, cmd rules.Command) *proto.Command {
	m := &proto.Command{Epoch: epoch, Seq: cmd.Seq, ClockMs: uint64(cmd.Clock), SeenMs: uint64(max(cmd.Seen, 0))}
	dir := proto.MoveDir(cmd.Dir)
	if skill := slices.Index(skillActions[:], cmd.Action); skill > 0 {
		m.Intent = &proto.Command_Skill{Skill: &proto.C_Skill{Skill: proto.SkillType(skill), MoveDir: dir, TargetId: uint64(cmd.Target)}}
	} else if action := slices.Index(itemActions[:], cmd.Action); action > 0 {
		m.Intent = &proto.Command_Item{Item: &proto.C_Item{Action: proto.ItemAction(action), ItemId: cmd.Item}}
	} else if cmd.Action == rules.Step || cmd.Action == rules.Turn {
		m.Intent = &proto.Command_Move{Move: &proto.C_Move{MoveDir: dir, Turn: cmd.Action == rules.Turn, Swap: cmd.Swap}}
	}
	return m
}

// DecodeCommand checks what a client sent, and returns it as a command.
func DecodeCommand(m *proto.Command) (rules.Command, error) {
	cmd := rules.Command{Seq: m.GetSeq(), Clock: rules.Millis(m.GetClockMs()), Seen: rules.Millis(m.GetSeenMs())}
	if m.GetClockMs() > maxClock || m.GetSeenMs() > maxClock {
		return cmd, Violation("a command's time is out of range")
	}
	var dir proto.MoveDir
	switch intent := m.GetIntent().(type) {
	case *proto.Command_Move:
		dir, cmd.Action, cmd.Swap = intent.Move.GetMoveDir(), rules.Step, intent.Move.GetSwap()
		if intent.Move.GetTurn() {
			cmd.Action = rules.Turn
		}
	case *proto.Command_Skill:
		dir, cmd.Target = intent.Skill.GetMoveDir(), grid.ID(intent.Skill.GetTargetId())
		if skill := uint(intent.Skill.GetSkill()); skill < uint(len(skillActions)) {
			cmd.Action = skillActions[skill]
		}
	case *proto.Command_Item:
		if action := uint(intent.Item.GetAction()); action > 0 && action < uint(len(itemActions)) {
			cmd.Action, cmd.Item = itemActions[action], intent.Item.GetItemId()
			return cmd, nil
		}
	}
	if cmd.Action == 0 {
		return cmd, Violation("a command has no known intent")
	}
	if dir < proto.MoveDir_MOVE_DIR_UP || dir > proto.MoveDir_MOVE_DIR_RIGHT {
		return cmd, Violation("a command has no direction")
	}
	cmd.Dir = grid.Dir(dir)
	return cmd, nil
}

// EncodeKit returns k as it is sent.
func EncodeKit(k rules.Kit) *proto.Kit {
	attack, skill := k.Ability(rules.Attack), k.Ability(rules.Skill)
	m := &proto.Kit{
		StepMs: uint32(k.Step), JumpMs: uint32(k.Jump), SwingMs: uint32(k.Swing),
		AttackCooldownMs: uint32(attack.Cooldown), Reach: uint32(attack.Reach), AttackEffect: proto.Effect(attack.Effect),
		TeleportCooldownMs: uint32(k.Ability(rules.Teleport).Cooldown), TeleportCells: uint32(k.TeleportCells),
		SkillCooldownMs: uint32(skill.Cooldown), SkillName: skill.Name, SkillRadius: uint32(skill.Reach), SkillEffect: proto.Effect(skill.Effect),
	}
	for a := rules.Skill; a <= rules.Skill3; a++ {
		s := k.Ability(a)
		m.Skills = append(m.Skills, &proto.SkillInfo{
			Name: s.Name, About: s.About, CooldownMs: uint32(s.Cooldown), Reach: uint32(s.Reach), Effect: proto.Effect(s.Effect),
			Dash: s.Dash, Level: uint32(s.Level), Locked: s.Locked,
		})
	}
	return m
}

// DecodeKit is the reverse of EncodeKit. A skill that the server does not have is locked, and has no name.
func DecodeKit(m *proto.Kit) rules.Kit {
	k := rules.Kit{Step: rules.Millis(m.GetStepMs()), Jump: rules.Millis(m.GetJumpMs()), Swing: rules.Millis(m.GetSwingMs()), TeleportCells: int(m.GetTeleportCells())}
	k.Abilities = [...]rules.Ability{
		{Cooldown: rules.Millis(m.GetAttackCooldownMs()), Reach: int(m.GetReach()), Effect: rules.Effect(m.GetAttackEffect())},
		{Name: m.GetSkillName(), Cooldown: rules.Millis(m.GetSkillCooldownMs()), Reach: int(m.GetSkillRadius()), Effect: rules.Effect(m.GetSkillEffect())},
		{Locked: true}, {Locked: true}, {Cooldown: rules.Millis(m.GetTeleportCooldownMs())},
	}
	for i, s := range m.GetSkills()[:min(len(m.GetSkills()), 3)] {
		*k.Ability(rules.Skill + rules.Action(i)) = rules.Ability{
			Name: s.GetName(), About: s.GetAbout(), Cooldown: rules.Millis(s.GetCooldownMs()), Reach: int(s.GetReach()), Effect: rules.Effect(s.GetEffect()),
			Dash: s.GetDash(), Level: int(s.GetLevel()), Locked: s.GetLocked(),
		}
	}
	return k
}

// readyFields returns where m keeps the end of each ability's cooldown.
func readyFields(m *proto.MyState) [len(rules.Abilities)]*uint64 {
	return [...]*uint64{&m.AttackReadyMs, &m.SkillReadyMs, &m.SecondReadyMs, &m.ThirdReadyMs, &m.TeleportReadyMs}
}

// EncodeBody makes m hold b, with at for its position, and returns it.
func EncodeBody(m *proto.MyState, at *proto.PositionInfo, b rules.Body) *proto.MyState {
	*at = proto.PositionInfo{State: proto.CreatureState(b.Doing), MoveDir: proto.MoveDir(b.Facing), X: int32(b.Cell.X), Y: int32(b.Cell.Y)}
	*m = proto.MyState{Position: at, BusyUntilMs: uint64(b.BusyUntil)}
	for i, field := range readyFields(m) {
		*field = uint64(b.Ready[i])
	}
	for i := 0; i < len(b.Spans) && b.Spans != (rules.Body{}).Spans; i++ {
		m.Spans = append(m.Spans, &proto.Span{FromMs: uint64(b.Spans[i].From), UntilMs: uint64(b.Spans[i].Until)})
	}
	return m
}

// DecodeBody is the reverse of EncodeBody.
func DecodeBody(m *proto.MyState) rules.Body {
	pose := DecodePose(m.GetPosition())
	b := rules.Body{Cell: pose.Cell, Facing: pose.Facing, Doing: pose.State, BusyUntil: rules.Millis(m.GetBusyUntilMs())}
	for i, field := range readyFields(m) {
		b.Ready[i] = rules.Millis(*field)
	}
	for i, span := range m.GetSpans()[:min(len(m.GetSpans()), len(b.Spans))] {
		b.Spans[i] = rules.Span{From: rules.Millis(span.GetFromMs()), Until: rules.Millis(span.GetUntilMs())}
	}
	return b
}

// EncodePose returns p as it is sent.
func EncodePose(p rules.Pose) *proto.PositionInfo {
	return &proto.PositionInfo{
		State: proto.CreatureState(p.State), MoveDir: proto.MoveDir(p.Facing), X: int32(p.Cell.X), Y: int32(p.Cell.Y),
	}
}

// DecodePose is the reverse of EncodePose. A facing that is no direction becomes Down.
func DecodePose(m *proto.PositionInfo) rules.Pose {
	p := rules.Pose{Cell: grid.Cell{X: int(m.GetX()), Y: int(m.GetY())}, Facing: grid.Dir(m.GetMoveDir()), State: rules.State(m.GetState())}
	if p.Facing < grid.Up || p.Facing > grid.Right {
		p.Facing = grid.Down
	}
	return p
}

// EncodeCell returns c as it is sent.
func EncodeCell(c grid.Cell) *proto.Cell { return &proto.Cell{X: int32(c.X), Y: int32(c.Y)} }

// DecodeCell is the reverse of EncodeCell.
func DecodeCell(m *proto.Cell) grid.Cell { return grid.Cell{X: int(m.GetX()), Y: int(m.GetY())} }

// PackStep returns the change from one pose to another as one of S_Move's
// steps, if it can be one. gap is the object's id less that of the step before.
func PackStep(gap grid.ID, from, to rules.Pose) (step uint64, ok bool) {
	cells := from.Cell.Distance(to.Cell)
	if cells > 3 || from.Cell.Step(to.Facing, cells) != to.Cell {
		return 0, false
	}
	return uint64(gap)<<7 | uint64(to.State)<<4 | uint64(cells)<<2 | uint64(to.Facing-grid.Up), true
}

// StepGap returns the gap that PackStep was given.
func StepGap(step uint64) grid.ID { return grid.ID(step >> 7) }

// UnpackStep returns the pose that a step leads to from a cell.
func UnpackStep(step uint64, from grid.Cell) rules.Pose {
	facing := grid.Up + grid.Dir(step&3)
	return rules.Pose{Cell: from.Step(facing, int(step>>2&3)), Facing: facing, State: rules.State(step >> 4 & 7)}
}
