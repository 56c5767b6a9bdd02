package store

import (
	"context"
	"time"

	"github.com/cango/cango/server/internal/world"
)

// sweepInterval is how late a parcel is when word of it is lost, with NATS or with its sender's node.
const sweepInterval = 5 * time.Second

// Notice says that a character's Delivery has changed: by a parcel that waits, or else by its own save.
type Notice struct {
	Name   string
	Parcel world.ParcelID `json:",omitzero"`
}

func scanNotice(row scanner) (n Notice, err error) {
	err = row.Scan(&n.Name, &n.Parcel.Sender, &n.Parcel.Number)
	return n, err
}

// notices returns those that follow from writing a save.
func (v save) notices() (all []Notice) {
	if v.hasMail() {
		all = append(all, Notice{Name: v.Name})
	}
	for _, p := range v.mail.Outbox {
		all = append(all, Notice{p.To, p.ParcelID})
	}
	return all
}

func (s *Store) notify(notices []Notice) {
	s.mu.Lock()
	tell := s.hooks.made
	s.mu.Unlock()
	if len(notices) > 0 {
		tell(notices)
	}
}

// sweep looks for the parcels of all this node's characters in one query, now and then until the store is closed.
func (s *Store) sweep() {
	const held = `SELECT c.name, p.sender_id, p.number FROM parcels AS p, characters AS c WHERE c.holder = $1 AND c.holder <> 0`
	s.scheduler.After(sweepInterval, func() {
		s.mu.Lock()
		closed, tell := s.closed, s.hooks.found
		s.mu.Unlock()
		if closed {
			return
		}
		var found []Notice
		s.scheduler.Go(func() (err error) {
			found, err = query(context.Background(), s, scanNotice,
				held+` AND c.id = p.receiver_id UNION ALL `+held+` AND c.id = p.sender_id AND `+returned, s.node)
			return err
		}, func(error) { // the lease says when the database is away
			tell(found)
			s.sweep()
		})
	})
}
