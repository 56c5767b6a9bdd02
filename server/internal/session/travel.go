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
	stopping bool
}

var errReplaced = Farewell{Reason: "This character is now being played from somewhere else."}

// NewTravel returns a Travel with nobody in the game.
func NewTravel(c TravelConfig) *Travel {
	t := &Travel{config: c, journeys: map[string]*journey{}}
	c.Store.OnFenced(t.fenced)
	return t
}

func (t *Travel) do(step func()) { t.config.Scheduler.Do(step) }

// enter puts a visit's character in the game, in place of its older connection if there is one.
func (t *Travel) enter(v *Visit) error {
	key := names.Key(v.login.Name)
	j := t.journeys[key]
	switch {
	case j == nil && len(t.journeys) >= t.config.MaxPlayers:
		t.config.Meter.Refuse("players")
		return social.UserError(fullReason)
	case j == nil:
		j = &journey{travel: t, nameKey: key}
		j.record.ID = v.login.ID
		t.journeys[key] = j
	case !v.login.owned() || v.login.ID != j.record.ID:
		return nameTaken(v.login.Name)
	case v.login.Resuming && v.token() != j.visit.token():
		return errReplaced
	default:
		j.visit.end(errReplaced)
		j.visit.conn.Done(nil)
	}
	j.visit, v.journey = v, j
	if j.held {
		v.conn.Entered(j.record.Character)
	}
	j.advance()
	return nil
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

// Yield gives up the named character for another server's sake, unless token is
// set and is not its connection's. It returns a channel that is closed once the
// character is out of its room, or nil if it was not here.
func (t *Travel) Yield(name string, token uint64) (left chan struct{}) {
	t.do(func() {
		if j := t.journeys[names.Key(name)]; j != nil && j.held && (token == 0 || token == j.visit.token()) {
			left = make(chan struct{})
			j.left = append(j.left, left)
			j.giveUp()
		}
	})
	return left
}

// fenced takes a save that was refused because another server has the character.
func (t *Travel) fenced(r store.Record) {
	t.do(func() {
		if j := t.journeys[names.Key(r.Name)]; j != nil && j.held && j.record.ID == r.ID && j.record.Fence == r.Fence {
			j.giveUp()
		}
	})
}

// Hurry takes out at once the bodies that linger, now and from now on, for a server that is stopping.
func (t *Travel) Hurry() {
	t.do(func() {
		t.stopping = true
		for _, key := range slices.Sorted(maps.Keys(t.journeys)) {
			t.journeys[key].advance()
		}
	})
}
