package session

import (
	"context"
	"errors"
	"time"

	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/schedule"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

const (
	// retryPause spaces the tries at a room that is restarting or moving.
	retryPause = 250 * time.Millisecond
	// fenceTimeout is how long an absent database may keep a player from their room.
	fenceTimeout = 2 * time.Second
)

// journey is a character's time in the game through one server. It outlasts a
// connection for as long as the body lingers, and a second login takes it over,
// so whatever befalls that body is saved.
type journey struct {
	travel  *Travel
	nameKey string
	// visit is the newest connection, which may be over.
	visit *Visit

	// record is the character as it was last saved. held is true while this server has the right to play it.
	record store.Record
	held   bool
	carry  world.Carry
	// destination is where to enter next.
	destination world.Place
	// stay is the room that the body is in, or nil.
	stay *stay

	// busy is set while it waits for work or for a pause.
	busy bool
	// evicted is set when its room has stopped beneath it.
	evicted bool
	// left is closed when it has ended.
	left []chan struct{}
}

// advance starts whatever the journey should do next. Every change to it ends here.
func (j *journey) advance() {
	switch v, s := j.visit, j.stay; {
	case j.busy:
	case s != nil && j.travel.stopping && v.over:
		s.leave(room.Closed)
	case s != nil && !j.held:
		s.leave(room.Replaced)
	case s != nil && v.over:
		s.leave(v.parting)
	case s != nil && s.visit != v:
		j.resume()
	case s != nil && v.friend.room.Map == s.room.Map:
		j.leaveForFriend()
	case s != nil:
	case v.over:
		j.finish(nil)
	case !j.held:
		j.load()
	case j.evicted:
		j.recover()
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
	j.record.Character, j.carry, j.destination = s.Character, s.Carry, s.Character.Place
	if j.record.ID > 0 {
		j.travel.config.Store.Save(j.record)
	}
}

// recover makes ready to go back to a room that has stopped. Another server may
// have taken the character while this one was frozen or cut off, and going back
// would then throw that player out.
func (j *journey) recover() {
	c, record, superseded := j.travel.config, j.record, false
	j.evicted = false
	j.await(func() error {
		ctx, cancel := context.WithTimeout(context.Background(), fenceTimeout)
		defer cancel()
		superseded = c.Peers != nil && c.Store.Superseded(ctx, record)
		return nil
	}, func(error) {
		if superseded {
			j.giveUp()
		} else {
			j.pause(errRestarting)
		}
	})
}

// giveUp ends this server's hold on the character, for another has it or wants it.
func (j *journey) giveUp() {
	j.held = false
	j.visit.end(errReplaced)
	j.advance()
}

// finish takes the character out of the game.
func (j *journey) finish(refused error) {
	if j.travel.journeys[j.nameKey] != j {
		return
	}
	delete(j.travel.journeys, j.nameKey)
	j.visit.journey = nil
	j.visit.conn.Done(refused)
	for _, left := range j.left {
		close(left)
	}
}
