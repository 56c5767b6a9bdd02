package room

import (
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/server/internal/world"
)

const (
	// linger is how long a body stays on the board after a dropped link or a
	// flight from a fight, so that pulling the plug is no escape.
	linger rules.Millis = 5000
	// resumeWindow is how long a dropped player can come back as the same object.
	resumeWindow rules.Millis = 60_000
)

// Member is a player in a room, from one Join until its occupant is Gone.
type Member struct {
	// listening is true while there is a client to take commands from and send frames to.
	listening bool
	// wakeAt is the time that it is filed under in the agenda.
	wakeAt   rules.Millis
	viewer   viewer
	gate     gate
	occupant Occupant // nil once Gone
	player   *world.Player
	ticket   Ticket

	// ack is the last command carried out, and refusal what became of it.
	ack     uint32
	refusal rules.Refusal

	unsaved     bool
	savedAt     rules.Millis
	savedEarned uint32
	lingerUntil rules.Millis
	resumeUntil rules.Millis
}

// Player returns the member's player, to be looked at only.
func (m *Member) Player() *world.Player { return m.player }

// Join lets an occupant in. If the character is still here from an earlier
// connection, it goes on as the same object.
func (r *Room) Join(t Ticket, occupant Occupant, now rules.Millis) (*Member, error) {
	r.catchUp(now)
	if slices.ContainsFunc(r.members, func(m *Member) bool { return m.ticket.ID == t.ID && m.ticket.Fence > t.Fence }) {
		return nil, ErrSuperseded
	}
	m := &Member{occupant: occupant, ticket: t, listening: true, lingerUntil: never, wakeAt: never}
	var err error
	if old := r.reclaim(t, now); old != nil {
		m.player, m.gate = old.player, old.gate
		err = r.world.Return(m.player, now)
	} else if !r.admits(t.Entry) {
		err = ErrFull
	} else {
		m.gate.baseAt = now
		m.player, err = r.world.Enter(t.Traveller, now)
	}
	if err != nil {
		return nil, err
	}
	r.enrol(m)
	m.player.RoundTrip = rules.Millis(t.RoundTrip)
	r.setView(m, t.ViewX, t.ViewY)
	r.begin(m, now)
	r.broadcast()
	return m, nil
}

// enrol lists a member who is on the board.
func (r *Room) enrol(m *Member) {
	r.world.Tag(m.player, int32(len(r.members)))
	r.members, r.byID[m.player.ID] = append(r.members, m), m
}

func (r *Room) admits(e Entry) bool {
	capacity := r.roomMap.Capacity
	if e == AsFriend {
		capacity *= 2
	}
	return e != IfResuming && (capacity == 0 || len(r.members) < capacity)
}

// begin starts a new epoch, in which the client is told everything afresh.
func (r *Room) begin(m *Member, now rules.Millis) {
	m.ticket.Epoch++
	m.ack, m.refusal = 0, rules.Done
	m.viewer.restart(m.gate.restart(now))
	r.save(m, now)
	r.agenda.update(m)
}

// reclaim takes the character's earlier self out of the room, and returns it
// unless the character has played elsewhere since.
func (r *Room) reclaim(t Ticket, now rules.Millis) *Member {
	same := func(m *Member) bool { return m.ticket.ID == t.ID }
	if i := slices.IndexFunc(r.members, same); i >= 0 {
		m := r.members[i]
		m.part(Replaced)
		r.park(m, now)
	}
	r.forgetParked(now)
	i := slices.IndexFunc(r.parked, same)
	if i < 0 {
		return nil
	}
	old := r.parked[i]
	r.parked = slices.Delete(r.parked, i, i+1)
	if old.player.Revision() < t.Revision {
		return nil
	}
	return old
}

// Leave takes a member's client away. The body may stay a little longer.
func (r *Room) Leave(m *Member, why Parting, now rules.Millis) {
	r.catchUp(now)
	if m.occupant == nil {
		return
	}
	if m.player.State == rules.Dead || why == Closed || why == Quit && !m.player.Fighting(now) {
		r.release(m, why, now)
		return
	}
	m.silence()
	m.lingerUntil = min(m.lingerUntil, now+linger)
	if why == Replaced {
		r.save(m, now)
		m.part(why)
	}
}

// release takes a member off the board, saves it and lets its occupant go.
func (r *Room) release(m *Member, why Parting, now rules.Millis) {
	r.save(m, now)
	r.world.Leave(m.player)
	// The last member takes its place.
	i, last := slices.Index(r.members, m), len(r.members)-1
	if r.members[i] = r.members[last]; i != last {
		r.world.Tag(r.members[i].player, int32(i))
	}
	r.members = slices.Delete(r.members, last, last+1)
	r.dismiss(m, why)
	r.broadcast()
}

// dismiss lets go of a member who is not on the board.
func (r *Room) dismiss(m *Member, why Parting) {
	m.silence()
	delete(r.byID, m.player.ID)
	m.part(why)
}

// park releases a member whose player may yet come back.
func (r *Room) park(m *Member, now rules.Millis) {
	r.release(m, Dropped, now)
	r.forgetParked(now)
	if m.player.State != rules.Dead {
		m.viewer, m.resumeUntil = viewer{}, now+resumeWindow
		r.parked = append(r.parked, m)
	}
}

func (r *Room) forgetParked(now rules.Millis) {
	r.parked = slices.DeleteFunc(r.parked, func(m *Member) bool { return now >= m.resumeUntil })
}

// silence stops a member's commands and frames.
func (m *Member) silence() { m.listening, m.gate.queue = false, nil }

func (r *Room) save(m *Member, now rules.Millis) {
	m.unsaved, m.savedAt, m.savedEarned = false, now-now%world.Tick, m.player.Earned
	if m.occupant != nil {
		m.ticket.Traveller = r.world.Snapshot(m.player, m.gate.allowed(now))
		m.occupant.Save(m.ticket)
	}
}

func (m *Member) part(why Parting) {
	if occupant := m.occupant; occupant != nil {
		m.occupant = nil
		occupant.Gone(why)
	}
}
