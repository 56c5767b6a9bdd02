package session

import (
	"errors"
	"time"

	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/schedule"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// retryPause spaces the tries at a room that is restarting, or at a character that another server has.
const retryPause = 250 * time.Millisecond

// journey is a character's time in the game through one server. It outlasts a
// connection for as long as the body lingers, and a second login takes it over,
// so whatever befalls that body is saved.
type journey struct {
	travel *Travel
	// nameKey and look are names.Key and names.Look of its name.
	nameKey, look string
	// visit is the newest connection, which may be over.
	visit *Visit

	// record is the character as it was last saved. claimed is set from the store's
	// Claim to its Release, and held while, in that time, it may be played here.
	record        store.Record
	claimed, held bool
	// rank is that of its last request to a room.
	rank  int64
	carry world.Carry
	// destination is where to enter next.
	destination world.Place
	// stay is the room that the body is in, or nil.
	stay    *stay
	mailbox mailbox

	// busy is set while it waits for work or for a pause.
	busy bool
	// evicted is set when its room has stopped beneath it, and needs a moment to start again.
	evicted bool
}

// advance starts whatever the journey should do next. Every change to it ends here.
func (j *journey) advance() {
	switch v, s := j.visit, j.stay; {
	case j.busy:
	case s != nil && j.travel.stopped != nil:
		s.leave(room.Closed)
	case s != nil && !j.held:
		s.leave(room.Replaced)
	case s != nil && v.over:
		s.leave(v.parting)
	case j.held && !v.over && !v.entered:
		j.confirm()
	case s != nil && s.visit != v:
		j.resume()
	case s != nil && s.isBehind(v.conn.Company()):
		j.regroup()
	case s != nil && v.friend.room.Map == s.room.Map && !s.room.IsFloor():
		j.leaveForFriend()
	case s != nil:
		j.fetchParcels()
	case v.over:
		j.finish(nil)
	case !j.held:
		j.load()
	case j.evicted:
		j.evicted = false
		j.pause(errRestarting)
	case j.destination.Room.IsFloor():
		j.joinFloor()
	default:
		j.join()
	}
}

// await runs work that blocks, and holds the journey still until then has had its result.
func (j *journey) await(work func() error, then func(error)) {
	j.busy = true
	j.travel.config.Scheduler.Go(work, func(err error) {
		j.busy = false
		if errors.Is(err, schedule.ErrPanic) {
			j.visit.end(errFault)
		}
		then(err)
		if j.travel.journeys[j.nameKey] == j {
			j.advance()
		}
	})
}

// pause holds the journey still for a moment, and tells the player why.
func (j *journey) pause(why room.Delay) {
	j.visit.wait(why)
	j.busy = true
	j.travel.config.Scheduler.After(retryPause, func() {
		j.busy = false
		j.advance()
	})
}

// save takes the newest state from a room.
func (j *journey) save(s room.Snapshot) {
	if s.Character.Revision <= j.record.Revision {
		return // the last word of an older stay, overtaken by the newer one's first
	}
	j.record.Character, j.carry, j.destination = s.Character, s.Carry, s.Character.Next()
	if j.record.ID > 0 {
		j.travel.config.Store.Save(j.record)
	}
}

// giveUp ends this server's hold on the character, for another has it or wants it.
func (j *journey) giveUp() {
	j.held = false
	if j.visit.entered { // or else it is a newer login, which will ask for the character in its turn
		j.visit.end(errReplaced)
	}
	j.advance()
}

// release has the character handed back with its last save. It must be in no room.
func (j *journey) release() {
	if j.claimed && j.record.ID > 0 {
		j.travel.config.Store.Release(j.record.ID)
	}
	j.claimed, j.held = false, false
}

// finish takes the character out of the game.
func (j *journey) finish(refused error) {
	if j.travel.journeys[j.nameKey] != j {
		return
	}
	j.release()
	delete(j.travel.journeys, j.nameKey)
	j.visit.journey = nil
	j.visit.conn.Done(refused)
	j.travel.noteEmpty()
}
