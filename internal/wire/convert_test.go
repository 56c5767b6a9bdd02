package wire

import (
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

func TestCommandsRoundTrip(t *testing.T) {
	t.Parallel()
	for action := rules.Step; action <= rules.Jump; action++ {
		for _, dir := range grid.Dirs() {
			want := rules.Command{Intent: rules.Intent{Action: action, Dir: dir}, Seq: 7, Clock: maxClock, Seen: 900}
			if action == rules.Attack {
				want.Target = 42
			}
			m := EncodeCommand(3, want)
			if got, err := DecodeCommand(m); got != want || err != nil || m.GetEpoch() != 3 {
				t.Errorf("%+v was sent as %v, and came back as %+v, %v", want, m, got, err)
			}
		}
	}
}

func TestBadCommandsAreViolations(t *testing.T) {
	t.Parallel()
	skill := func(s proto.SkillType, d proto.MoveDir) *proto.Command {
		return &proto.Command{Intent: &proto.Command_Skill{Skill: &proto.C_Skill{Skill: s, MoveDir: d}}}
	}
	for reason, commands := range map[string][]*proto.Command{
		"out of range":    {{ClockMs: maxClock + 1}, {SeenMs: 1 << 63}},
		"no known intent": {{}, skill(0, 1), skill(7, 1), skill(-1, 1)},
		"no direction":    {skill(1, 0), skill(1, 5), skill(1, -1), skill(1, 257), {Intent: &proto.Command_Move{}}},
	} {
		for _, m := range commands {
			_, err := DecodeCommand(m)
			wantViolation(t, err, reason)
		}
	}
}

func TestKitsAndBodiesRoundTrip(t *testing.T) {
	t.Parallel()
	for _, class := range rules.Classes {
		want := rules.Default().Build(rules.Default().Classes[class], 5, 0, 0, nil).Kit
		if got := DecodeKit(EncodeKit(want)); got != want {
			t.Errorf("%+v came back as %+v", want, got)
		}
	}
	want := rules.Body{
		Cell: grid.Cell{X: 1, Y: 2}, Facing: grid.Left, Doing: rules.Jumping,
		BusyUntil: 5, Ready: [...]rules.Millis{6, 7, 8, 9, 10}, Spans: [...]rules.Span{rules.Haste: {From: 11, Until: 12}},
	}
	if got := DecodeBody(EncodeBody(new(proto.MyState), new(proto.PositionInfo), want)); got != want {
		t.Errorf("%+v came back as %+v", want, got)
	}
}

func TestAFacingIsAlwaysADirection(t *testing.T) {
	t.Parallel()
	for _, m := range []*proto.PositionInfo{nil, {MoveDir: 5}, {MoveDir: -1}} {
		if got := DecodePose(m).Facing; got != grid.Down {
			t.Errorf("%v faces %v", m, got)
		}
	}
}

func TestShortStraightStepsPackAndOthersDoNot(t *testing.T) {
	t.Parallel()
	const gap, side = 1 << 40, 9
	from := rules.Pose{Cell: grid.Cell{X: side / 2, Y: side / 2}}
	for _, facing := range grid.Dirs() {
		for state := rules.Idle; state <= rules.Jumping; state++ {
			packed := 0
			for i := range side * side {
				to := rules.Pose{Cell: grid.Cell{X: i % side, Y: i / side}, Facing: facing, State: state}
				step, ok := PackStep(gap, from, to)
				if !ok {
					continue
				}
				packed++
				if got := UnpackStep(step, from.Cell); got != to || StepGap(step) != gap {
					t.Errorf("%+v came back as %+v, with a gap of %d", to, got, StepGap(step))
				}
			}
			if packed != 4 {
				t.Errorf("facing %v, %d cells pack; want its own and the 3 ahead", facing, packed)
			}
		}
	}
}

func TestAStepsBitsAreAsDocumented(t *testing.T) {
	t.Parallel()
	to := rules.Pose{Cell: grid.Cell{X: 2}, Facing: grid.Right, State: rules.Jumping}
	if step, _ := PackStep(5, rules.Pose{}, to); step != 0b101_100_10_11 {
		t.Errorf("the step is %b", step)
	}
}
