package session

import (
	"log/slog"
	"maps"
	"slices"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/meter"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/schedule"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
)

// Rooms is where travellers find rooms, which may be on other machines.
type Rooms interface {
	Join(room.Request, room.Occupant) (room.Seat, error)
	Atlas() *room.Atlas
}

// TravelConfig is what Travel needs.
type TravelConfig struct {
	Scheduler schedule.Scheduler
	Rooms     Rooms
	Store     *store.Store
	// Peers is nil for a server on its own.
	Peers      Peers
	Log        *slog.Logger
	Meter      *meter.Meter
	MaxPlayers int
}

// Travel takes one server's characters into the game, from room to room, and out
// again, and has them saved on the way. It is a state machine with no goroutine
// or clock of its own, so the simulation runs it just as a server does. Its
// exported methods, and those of Visit, are safe for concurrent use.
type Travel struct {
	config TravelConfig
	// journeys holds the characters in the game by names.Key of their name.
	journeys map[string]*journey
	// stopped is nil until Stop, and is closed once the last journey has then ended.
	stopped chan struct{}
}

var errReplaced = Farewell{Reason: "This character is now being played from somewhere else."}

// NewTravel returns a Travel with nobody in the game.
func NewTravel(c TravelConfig) *Travel {
	t := &Travel{config: c, journeys: map[string]*journey{}}
	c.Store.OnTaken(t.fenced, t.yield)
	c.Store.OnParcels(t.spreadNotices, t.HearNotices)
	return t
}

func (t *Travel) do(step func()) { t.config.Scheduler.Do(step) }

// enter puts a visit's character in the game, in place of its older connection if there is one.
func (t *Travel) enter(v *Visit) error {
	key := names.Key(v.login.Name)
	j := t.journeys[key]
	renamed := j == nil && t.recall(v.login.ID)
	switch {
	case t.stopped != nil:
		return ErrStopping
	case j == nil && len(t.journeys) >= t.config.MaxPlayers:
		t.config.Meter.Refuse("players")
		return social.UserError(fullReason)
	case j == nil && !v.login.owned() && t.hasAlike(v.login.Name, func(*journey) bool { return true }):
		return social.ExplainName(v.login.Name, store.ErrLookAlike)
	case renamed:
		return social.UserError("That character is still leaving the game under its old name. Please try again in a moment.")
	case j == nil:
		j = &journey{travel: t, nameKey: key, look: names.Look(v.login.Name)}
		j.record.ID = v.login.ID
		t.journeys[key] = j
	case !v.login.owned() || v.login.ID != j.record.ID:
		return social.ExplainName(v.login.Name, store.ErrNameTaken)
	case v.login.Resuming && v.token() != j.visit.token():
		return errReplaced
	default:
		j.visit.end(errReplaced)
		j.visit.conn.Done(nil)
	}
	j.visit, v.journey = v, j
	j.advance()
	return nil
}

// recall reports whether a character is in the game, and if so has it leave.
func (t *Travel) recall(character int64) bool {
	for _, j := range t.journeys {
		if character > 0 && j.record.ID == character {
			j.visit.end(errReplaced)
			j.advance()
			return true
		}
	}
	return false
}

// Players returns how many characters are in the game.
func (t *Travel) Players() (n int) {
	t.do(func() { n = len(t.journeys) })
	return n
}

// Holds reports whether the named character is in the game through this server.
func (t *Travel) Holds(name string) (held bool) {
	t.do(func() {
		j := t.journeys[names.Key(name)]
		held = j != nil && j.held
	})
	return held
}

// yield gives up the named character for another server's sake, unless token is
// set and is not its connection's. A body in a fight lingers first.
func (t *Travel) yield(name string, token uint64) {
	t.do(func() {
		if j := t.journeys[names.Key(name)]; j != nil && j.held && (token == 0 || token == j.visit.token()) {
			j.giveUp()
		}
	})
}

// fenced takes word that another server has the character.
func (t *Travel) fenced(r store.Record) {
	t.do(func() {
		if j := t.journeys[names.Key(r.Name)]; j != nil && j.held && j.record.ID == r.ID && j.record.Fence == r.Fence {
			j.giveUp()
		}
	})
}

// Stop takes every character out of the game at once, and lets no more in. It
// leaves their connections open, to be told how saving went. It returns a channel
// that is closed when all are out, and may be called only once.
func (t *Travel) Stop() <-chan struct{} {
	stopped := make(chan struct{})
	t.do(func() {
		t.stopped = stopped
		t.noteEmpty()
		for _, key := range slices.Sorted(maps.Keys(t.journeys)) {
			j := t.journeys[key]
			j.visit.halt("The server is stopping")
			j.visit.over = true
			j.advance()
		}
	})
	return stopped
}

func (t *Travel) noteEmpty() {
	if t.stopped != nil && len(t.journeys) == 0 {
		close(t.stopped)
	}
}
