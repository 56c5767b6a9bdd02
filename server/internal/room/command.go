package room

import (
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/server/internal/world"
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
	if msg.PatienceMs != nil {
		m.viewer.patience = uint8(min(msg.GetPatienceMs(), maxPatience))
	}
	if sync := msg.GetSync(); sync != 0 {
		m.viewer.sync, m.viewer.dirty = sync, true
	}
	m.viewer.askOverview(msg, now)
	if follow := msg.GetFollow(); follow != nil {
		r.world.Follow(m.player, follow.GetLine())
		r.broadcast()
	}
	if choice := msg.GetChoose(); choice != nil {
		r.world.Choose(m.player, choice.GetOfferId(), int(choice.GetOption()), now)
		r.conclude(m, now)
	}
	if !m.viewer.listening() {
		return // the choice has led elsewhere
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
		r.conclude(m, now)
	}
}

// conclude passes on what a member has done, and lets it go if that leads out of the room.
func (r *Room) conclude(m *Member, now rules.Millis) {
	r.broadcast()
	if m.player.Leaving {
		r.sendOn(m, now)
	}
}

// sendOn releases a member who is Leaving. What was said to them as they went is sent first.
func (r *Room) sendOn(m *Member, now rules.Millis) {
	for _, e := range m.viewer.events {
		switch e.Kind {
		case world.Told:
			m.notices = append(m.notices, e.Text)
		case world.Spoken:
			m.notices = append(m.notices, e.Talk.Lines...)
		}
	}
	r.release(m, Onward, now)
}
