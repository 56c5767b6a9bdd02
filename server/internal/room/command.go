package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
)

// Receive takes a message from a member's client. A command in it is carried
// out at once, unless the gate holds it.
func (r *Room) Receive(m *Member, msg *proto.C_Play, now rules.Millis) {
	r.catchUp(now)
	if !m.viewer.listening() {
		return
	}
	m.viewer.acknowledge(msg.GetFramesRead())
	if view := msg.GetView(); view != nil {
		r.setView(m, view.GetX(), view.GetY())
	}
	if ms := msg.GetRoundTripMs(); ms > 0 {
		m.client.RoundTrip, m.player.RoundTrip = ms, rules.Millis(ms)
	}
	if sync := msg.GetSync(); sync != 0 {
		m.viewer.sync, m.viewer.dirty = sync, true
	}
	if v := &m.viewer; msg.GetOverview() && now >= v.overviewAt {
		v.overview, v.overviewAt, v.dirty = true, now+overviewInterval, true
	}
	if err := m.queue(msg.GetCommand(), now); err != nil {
		m.silence()
		m.occupant.Reject(err)
		return
	}
	r.runCommands(m, now)
	r.agenda.update(&m.viewer)
}

func (m *Member) queue(sent *proto.Command, now rules.Millis) error {
	if sent == nil {
		return nil
	}
	cmd, err := wire.DecodeCommand(sent)
	switch {
	case err != nil:
		return err
	case sent.GetEpoch() > m.client.Epoch:
		return wire.Violation("a command is for an epoch that has not begun")
	case sent.GetEpoch() < m.client.Epoch:
		return nil // given before a portal or a respawn, and void
	}
	return m.gate.push(cmd, now)
}

func (r *Room) runCommands(m *Member, now rules.Millis) {
	for m.gate.due() <= now {
		cmd, before := m.gate.pop(now), m.player.Body.BusyUntil
		m.ack, m.refusal = cmd.Seq, r.world.Command(m.player, cmd, now)
		r.outcomes[m.refusal]++
		m.gate.ran(now, m.player.Body.BusyUntil-max(before, cmd.Clock))
		m.viewer.dirty, m.unsaved = true, true
		r.broadcast()
		if m.player.Leaving {
			r.release(m, Onward, now)
		}
	}
}
