package sim

import (
	"cmp"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// keyPause is the longest that a busy player leaves between tries at a key.
const keyPause = 40

// roam plays honestly: it walks in straight runs, goes for foes, and uses every action.
func (p *player) roam() (stop func()) {
	s, dir := p.sim, p.sim.anyDir()
	return p.play(keyPause, func() {
		if !p.ready(rules.Step) {
			return
		}
		if s.oneIn(6) {
			dir = p.pickWay()
		}
		switch a := rules.Action(s.rand.IntN(12)); a {
		case rules.Attack, rules.Skill:
			p.try(a, grid.None)
		case rules.Turn, rules.Teleport, rules.Jump:
			p.try(a, dir)
		default:
			p.try(rules.Step, dir)
		}
	})
}

// pickWay heads for a portal, for something in view, or nowhere much.
func (p *player) pickWay() grid.Dir {
	s, here := p.sim, p.Me.Body.Cell
	way := grid.None
	if exits := p.Map.Exits; len(exits) > 0 && s.oneIn(3) {
		way = here.Toward(exits[0].Cell)
	} else if all := p.Objects(); len(all) > 0 && s.oneIn(2) {
		way = here.Toward(all[s.rand.IntN(len(all))].Cell)
	}
	return cmp.Or(way, s.anyDir())
}

// forger writes commands by hand, without its replica's restraint.
type forger struct {
	*player
	// me is the epoch that seq and clock belong to, and body its own guess at itself.
	me    *client.MyPlayer
	seq   uint32
	clock rules.Millis
	body  rules.Body
}

// forgerBacklog keeps a forger just inside the room's limit on waiting commands.
const forgerBacklog = 24

func (p *player) forge() *forger {
	p.cheat = true
	return &forger{player: p}
}

// next returns a well-formed command, dated as early as the rules could allow
// or, now and then, earlier.
func (f *forger) next(a rules.Action, dir grid.Dir) *proto.Command {
	if f.me != f.Me {
		f.me, f.seq, f.clock, f.body = f.Me, 0, f.Me.Clock(f.now()), f.Me.Body
	}
	if f.seq++; !f.sim.oneIn(8) {
		f.clock = max(f.clock, f.body.ReadyAt(a, 0))
	}
	cmd := rules.Command{Intent: rules.Intent{Action: a, Dir: dir}, Seq: f.seq, Clock: f.clock}
	f.body, _ = f.Me.Kit.Apply(f.body, cmd, grid.NewBoard(f.Map.Grid))
	return wire.EncodeCommand(f.Me.Epoch, cmd)
}

func (f *forger) give(cmd *proto.Command) {
	f.onGiven(rules.Millis(cmd.GetClockMs()))
	f.Tell(&proto.C_Play{Command: cmd})
}

func (f *forger) backedUp() bool { return f.me == f.Me && f.seq-f.Me.Acked >= forgerBacklog }

func (f *forger) anyAction() rules.Action { return rules.Action(1 + f.sim.rand.IntN(int(rules.Jump))) }

// race runs its clock as fast as it can. Now and then it rests without letting
// the clock run, to spend the time in a burst.
func (f *forger) race() (stop func()) {
	s, dir, restUntil := f.sim, f.sim.anyDir(), rules.Millis(0)
	return f.play(keyPause, func() {
		if s.now < restUntil || f.backedUp() {
			return
		}
		action := rules.Step
		if s.oneIn(6) {
			action, dir = f.anyAction(), f.pickWay()
		}
		if f.give(f.next(action, dir)); s.oneIn(60) {
			restUntil = s.now + s.between(1000, 8000)
		}
	})
}

// babble sends anything: commands with one field spoiled, and lies about its link.
func (f *forger) babble() (stop func()) {
	s := f.sim
	wild := func() uint64 { return s.rand.Uint64() >> s.rand.IntN(64) }
	return f.play(4*keyPause, func() {
		cmd := f.next(f.anyAction(), s.anyDir())
		cmd.SeenMs = wild() >> 24
		switch s.rand.IntN(80) {
		case 0:
			cmd.Seq -= uint32(s.rand.IntN(3))
		case 1:
			cmd.Epoch += uint32(s.rand.IntN(3) - 1)
		case 2:
			cmd.ClockMs = wild()
		case 3:
			cmd.Intent = nil
		case 4:
			cmd.Intent = &proto.Command_Skill{Skill: &proto.C_Skill{
				Skill: proto.SkillType(wild()), MoveDir: proto.MoveDir(wild()), TargetId: wild(),
			}}
		case 5, 6, 7, 8:
			f.send(&proto.C_Play{
				FramesRead: uint32(wild()), RoundTripMs: uint32(wild()), Sync: uint32(wild()),
				View: &proto.Viewport{X: uint32(wild()), Y: uint32(wild())},
			})
		}
		f.give(cmd)
	})
}
