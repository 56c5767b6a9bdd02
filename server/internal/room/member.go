package room

import (
	"errors"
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
	viewer Viewer
	player *world.Player
	// watchedBy counts those of the watchers who are people.
	watchedBy int
	// watchers are the viewers who look through its eye, as far as its audience allows.
	watchers []*Viewer
	audience Audience
	// toldTalent is the offer that an old client has last been given as lines.
	toldTalent uint32
	gate       gate
	occupant   Occupant // nil once Gone
	client     Client
	rank       int64
	// firstClock is where the client's clock starts in this epoch.
	firstClock rules.Millis

	// ack is the last command carried out, and refusal what became of it.
	ack     uint32
	refusal rules.Refusal

	// notices are for its player to read as it is sent away.
	notices []string

	// floorMap waits for the next snapshot.
	floorMap []byte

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
func (r *Room) Join(q Request, occupant Occupant, now rules.Millis) (*Member, error) {
	r.catchUp(now)
	if slices.ContainsFunc(r.members, func(m *Member) bool { return m.plays(q.Character) && m.rank > q.Rank }) {
		return nil, ErrSuperseded
	}
	m := &Member{occupant: occupant, client: q.Client, rank: q.Rank, audience: q.Audience, lingerUntil: never}
	var err error
	switch old := r.reclaim(q.Character, now); {
	case old != nil:
		m.player, m.gate = old.player, old.gate
		err = r.world.Return(m.player, now)
	case !r.admits(q):
		err = ErrFull
	default:
		m.gate.baseAt = now
		m.player, err = r.world.Enter(q.Character, q.Carry, q.To, now)
	}
	if errors.Is(err, world.ErrNoRoom) && len(r.members) > 0 {
		err = ErrFull // another copy would have a cell
	}
	if err != nil {
		return nil, err
	}
	m.player.SkipTo(q.Rank)
	m.player.Party, m.player.Away = q.Party, false
	m.viewer = Viewer{sink: occupant, eye: &m.player.Object, member: m, subject: m, wakeAt: never}
	r.enrol(m)
	r.world.SetBuilding(m.player, q.Building, now)
	m.player.RoundTrip = rules.Millis(q.Client.RoundTrip)
	r.setView(m, q.Client.ViewX, q.Client.ViewY)
	r.begin(m, now)
	for i := 0; r.world.ID.IsFloor() && i < len(r.members); i++ {
		r.reviewWatchers(r.members[i]) // its run may count
	}
	r.broadcast()
	return m, nil
}

func (m *Member) plays(c world.Character) bool { return m.player.Character().ID == c.ID }

// enrol lists a member who is on the board.
func (r *Room) enrol(m *Member) {
	r.world.Tag(m.player, int32(len(r.members)))
	r.members, r.byID[m.player.ID] = append(r.members, m), m
}

func (r *Room) admits(q Request) bool {
	capacity, e := r.world.Map.Capacity, q.Entry
	if e == AsFriend || q.Party != 0 && slices.ContainsFunc(r.members, func(m *Member) bool { return m.player.Party == q.Party }) {
		capacity *= 2
	}
	return e != IfResuming && (capacity == 0 || r.world.ID.Owner != 0 || len(r.members) < capacity)
}

// begin starts a new epoch, in which the client is told everything afresh.
func (r *Room) begin(m *Member, now rules.Millis) {
	m.client.Epoch++
	m.ack, m.refusal = 0, rules.Done
	m.firstClock = m.gate.restart(now)
	m.floorMap = r.floorMap(m)
	r.save(m, now)
	r.restart(&m.viewer)
	for _, v := range m.watchers {
		r.restart(v)
	}
}

// reclaim takes the character's earlier self out of the room, and returns it
// unless the character has played elsewhere since.
func (r *Room) reclaim(c world.Character, now rules.Millis) *Member {
	same := func(m *Member) bool { return m.plays(c) }
	if i := slices.IndexFunc(r.members, same); i >= 0 {
		r.park(r.members[i], Replaced, now)
	}
	r.forgetParked(now)
	i := slices.IndexFunc(r.parked, same)
	if i < 0 {
		return nil
	}
	old := r.parked[i]
	r.parked = slices.Delete(r.parked, i, i+1)
	if old.player.Revision() < c.Revision {
		return nil
	}
	return old
}

// Leave takes a member's client away. The body may stay a little longer, and
// its occupant is not Gone until it has left the board.
func (r *Room) Leave(m *Member, why Parting, now rules.Millis) {
	r.catchUp(now)
	switch atPeace := !m.player.Fighting(now); {
	case m.occupant == nil:
	case m.player.Dead() || why == Closed || why == Quit && atPeace:
		r.release(m, why, now)
	case why == Replaced && atPeace:
		r.park(m, why, now)
	default:
		m.silence()
		m.player.Away = true
		m.lingerUntil = min(m.lingerUntil, now+linger)
	}
}

// release takes a member off the board, saves it and lets its occupant go.
func (r *Room) release(m *Member, why Parting, now rules.Millis) {
	if m.player.Downed() && (why == Quit || why == Dropped) {
		m.player.Away = true
		r.world.GiveUp(m.player, now)
	}
	r.save(m, now)
	r.world.Leave(m.player)
	// The last member takes its place.
	i, last := slices.Index(r.members, m), len(r.members)-1
	r.members[i] = r.members[last]
	if i != last {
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
func (r *Room) park(m *Member, why Parting, now rules.Millis) {
	r.release(m, why, now)
	r.forgetParked(now)
	if !m.player.Dead() {
		m.viewer, m.resumeUntil = Viewer{wakeAt: never}, now+resumeWindow
		r.parked = append(r.parked, m)
	}
}

func (r *Room) forgetParked(now rules.Millis) {
	r.parked = slices.DeleteFunc(r.parked, func(m *Member) bool { return now >= m.resumeUntil })
}

// silence stops a member's commands and frames.
func (m *Member) silence() { m.viewer.sink, m.gate.queue = nil, nil }

func (r *Room) save(m *Member, now rules.Millis) {
	m.unsaved, m.savedAt, m.savedEarned = false, now-now%world.Tick, m.player.Earned
	m.occupant.Save(Snapshot{r.world.Snapshot(m.player), m.player.Carry(m.gate.allowed(now), now), m.client, m.player.Vitals(), m.floorMap, m.watchedBy})
	m.floorMap = nil
}

func (m *Member) part(why Parting) {
	for len(m.watchers) > 0 {
		m.watchers[0].end("")
	}
	if occupant := m.occupant; occupant != nil {
		m.occupant = nil
		occupant.Gone(Departure{why, m.player.Destination, m.notices})
	}
}
