package session

import (
	"context"
	"slices"
	"time"

	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// fetchPause spaces one character's tries at a database that is away.
const fetchPause = 2 * time.Second

// mailbox is what a journey knows of the parcels that wait for its character.
type mailbox struct {
	// waiting is what was last passed to a room.
	waiting []world.Parcel
	// stale is set while there is a reason to fetch them again.
	stale bool
	// fetching is set from a fetch until the room has been handed its result. So none overtakes
	// another, and shows a parcel whose receipt is gone. The journey goes on meanwhile.
	fetching bool
}

// spreadNotices has every server hear of parcels.
func (t *Travel) spreadNotices(notices []store.Notice) {
	t.HearNotices(notices)
	if peers := t.config.Peers; peers != nil {
		t.config.Scheduler.Go(func() error { peers.Tell(Order{Parcels: notices}); return nil }, func(error) {})
	}
}

// HearNotices has those of the characters who are here fetch their parcels, unless there is nothing new.
func (t *Travel) HearNotices(notices []store.Notice) {
	t.do(func() {
		for _, n := range notices {
			j := t.journeys[names.Key(n.Name)]
			if j != nil && !slices.ContainsFunc(j.mailbox.waiting, func(p world.Parcel) bool { return p.ParcelID == n.Parcel }) {
				j.mailbox.stale = true
				j.fetchParcels()
			}
		}
	})
}

// reviewParcels fetches them again if a snapshot shows that one could now be taken,
// or if a stay begins with mail that the last one may have left too soon to prune.
func (j *journey) reviewParcels(s *room.Snapshot, first bool) {
	mail := s.Character.Mail
	takes := func(p world.Parcel) bool {
		return s.Vitals.HP > 0 && s.Character.Run == nil && s.Character.HasRoomFor(p.Goods, j.travel.config.Rooms.Atlas().Rules) && !slices.Contains(mail.Receipts, p.ParcelID)
	}
	if first && len(mail.Outbox)+len(mail.Receipts) > 0 || slices.ContainsFunc(j.mailbox.waiting, takes) {
		j.mailbox.stale = true
		j.fetchParcels()
	}
}

// fetchParcels passes the room what the store has for the character, if that is due. The result goes only to the stay
// in which it was asked for: a later one may have a body that has taken those parcels since, and pruned the receipts.
func (j *journey) fetchParcels() {
	c, box, s, id := j.travel.config, &j.mailbox, j.stay, j.record.ID
	if !box.stale || box.fetching || j.busy || s == nil || s.visit.over || id < 0 {
		return
	}
	box.stale, box.fetching = false, true
	done := func() {
		box.fetching = false
		j.fetchParcels()
	}
	var d world.Delivery
	c.Scheduler.Go(func() (err error) {
		d, err = c.Store.Delivery(context.Background(), id)
		return err
	}, func(err error) {
		switch {
		case err != nil:
			box.stale = true
			c.Scheduler.After(fetchPause, done)
		case j.stay != s:
			box.stale = true
			done()
		default:
			for _, p := range box.waiting {
				d.Known = append(d.Known, p.ParcelID)
			}
			box.waiting = d.Parcels
			c.Scheduler.Go(func() error { s.seat.Order(room.Order{Delivery: &d}); return nil }, func(error) { done() })
		}
	})
}
