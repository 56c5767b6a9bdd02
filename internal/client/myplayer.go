package client

import (
	"slices"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// maxAhead is how far the command clock runs on past an unacknowledged command.
// It matches what the server's gate lets a client bank.
const maxAhead rules.Millis = 1000

// MyPlayer is the player's own character. It alone takes input, and it moves
// first and is corrected afterwards.
type MyPlayer struct {
	ID       grid.ID
	Template rules.Template
	Name     string
	Kit      rules.Kit
	// Body is the server's last word, with the saved moves played on top.
	Body     rules.Body
	HP       int
	KilledBy string
	Sheet    *proto.Sheet
	// SheetAt is when that came, on the replica's clock.
	SheetAt  rules.Millis
	Statuses rules.StatusSet
	Shield   int
	// Watchers is how many are watching it.
	Watchers int
	// Guarded is set if its cooldowns, items and talents are kept from this client.
	Guarded bool
	// Fall is set while its body is Dead, but can be raised.
	Fall *Fall

	// Sent and Acked number the last command given and the last one that the
	// server carried out, within this Epoch. Refusal is what became of the latter.
	Epoch, Sent, Acked uint32
	Refusal            rules.Refusal
	// Corrections counts the times that the server overruled a prediction.
	Corrections int

	saved []savedMove
	// offset turns the replica's time into the command clock's.
	offset      rules.Millis
	resumeToken uint64
	// patience is what its room was last told.
	patience time.Duration
}

// savedMove is a command that the server has not acknowledged, and what it was predicted to do.
type savedMove struct {
	rules.Command
	after rules.Body
}

func newMyPlayer(m *proto.S_EnterGame, now rules.Millis) *MyPlayer {
	o := newObject(m.GetPlayer())
	me := &MyPlayer{
		ID: o.ID, Template: o.Template, Name: o.Name, Kit: cleanKit(m.GetKit()), HP: o.HP,
		Body: rules.Body{Cell: o.Cell, Facing: o.Facing}, Epoch: m.GetEpoch(),
		offset: rules.Millis(m.GetClockMs()) - now, resumeToken: m.GetResumeToken(),
	}
	return me
}

// Clock returns the command clock. It pauses while the server is not answering,
// so that a stall leaves no more to catch up on than the gate allows.
func (me *MyPlayer) Clock(now rules.Millis) rules.Millis {
	if len(me.saved) > 0 {
		me.offset = min(me.offset, me.saved[0].Clock+maxAhead-now)
	}
	return now + me.offset
}

// Wait returns how long it is until MyPlayer can take the action. ok is false if
// that is up to the server.
func (r *Replica) Wait(a rules.Action, now rules.Millis) (wait rules.Millis, ok bool) {
	if !r.Present {
		return 0, false
	}
	me := r.Me
	readyAt := me.Body.ReadyAt(a, me.Clock(now))
	if len(me.saved) > 0 && (r.NoPredict || readyAt >= me.saved[0].Clock+maxAhead || len(me.saved) >= maxSaved) {
		return 0, false
	}
	return max(readyAt-me.Clock(now), 0), true
}

// maxSaved keeps commands that take no time well under the server's limit.
const maxSaved = 16

// Predict returns what an intent would do now, without doing it.
func (r *Replica) Predict(in rules.Intent, now rules.Millis) (rules.Body, rules.Refusal) {
	return r.Me.Kit.Apply(r.Me.Body, rules.Command{Intent: in, Clock: r.Me.Clock(now)}, r.board)
}

// Do gives a command: MyPlayer acts at once, and the server is told. An intent
// with no direction takes it from MyPlayer's facing, or from its aim.
func (r *Replica) Do(in rules.Intent, now rules.Millis) {
	me := r.Me
	me.Sent++
	cmd := rules.Command{Seq: me.Sent, Clock: me.Clock(now)}
	cmd.Intent, cmd.Seen = r.Resolve(in, now)
	after, refusal := me.Kit.Apply(me.Body, cmd, r.board)
	me.saved = append(me.saved, savedMove{cmd, after})
	if !r.NoPredict {
		r.playEffect(cmd.Action, after, refusal)
		me.Body = after
	}
	r.Tell(&proto.C_Play{Command: wire.EncodeCommand(me.Epoch, cmd)})
}

// reconcile adopts the server's state, and replays the commands that it has not yet seen.
func (r *Replica) reconcile(m *proto.MyState, now rules.Millis) {
	me := r.Me
	me.Clock(now) // so that a pause is counted before its cause goes
	truth, shown := wire.DecodeBody(m), me.Body
	me.Acked, me.Refusal = m.GetAck(), rules.Refusal(m.GetRefusal())
	me.HP, me.KilledBy, me.Fall = int(m.GetHp()), text(m.GetKilledBy()), fallOf(m.GetDowned(), now)
	me.Statuses, me.Shield, me.Watchers = rules.StatusSet(m.GetStatuses()), int(m.GetShield()), int(m.GetWatchers())
	me.Guarded = m.GetGuarded()
	if kit := m.GetKit(); kit != nil {
		me.Kit = cleanKit(kit)
	}
	if sheet := m.GetSheet(); sheet != nil {
		me.Sheet, me.SheetAt = sheet, now
		cleanSheet(sheet)
	}
	acked := slices.IndexFunc(me.saved, func(s savedMove) bool { return s.Seq == me.Acked })
	predicted := len(me.saved) > 0 && !r.NoPredict && truth.Doing != rules.Dead && (acked < 0 || !me.saved[acked].Swap)
	overruled := acked >= 0 && !me.saved[acked].after.Agrees(truth)
	if acked >= 0 && r.NoPredict {
		r.playEffect(me.saved[acked].Action, truth, me.Refusal)
	}
	me.saved = slices.Delete(me.saved, 0, acked+1)
	me.Body = truth
	for i := 0; i < len(me.saved) && !r.NoPredict; i++ {
		me.Body, _ = me.Kit.Apply(me.Body, me.saved[i].Command, r.board)
		me.saved[i].after = me.Body
	}
	if predicted && (overruled || !me.Body.Agrees(shown)) {
		me.Corrections++
		r.unreported++
	}
}

// playEffect shows what MyPlayer has just done. The server does not send these back.
func (r *Replica) playEffect(a rules.Action, after rules.Body, refusal rules.Refusal) {
	kit, from := &r.Me.Kit, r.Me.Body.Cell
	e := Event{Kind: Shown, Pose: rules.Pose{Cell: from, Facing: after.Facing}}
	switch a {
	case rules.Attack, rules.Skill, rules.Skill2, rules.Skill3:
		e.Effect, e.Radius, e.Dash = kit.Ability(a).Effect, kit.Ability(a).Reach, kit.Ability(a).Dash
	}
	if a == rules.Teleport || e.Effect == rules.TeleportEffect {
		e.Effect, e.Radius = rules.TeleportEffect, from.Distance(after.Cell)
	}
	if e.Effect != 0 && refusal == rules.Done {
		r.Events = append(r.Events, e)
		r.recorder.hold(r.Me.Sent, e)
	}
}
