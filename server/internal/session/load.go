package session

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

// loadTimeout ends a login that the store leaves hanging.
const loadTimeout = 10 * time.Second

// load takes the character up, from the store and from any other server that has it.
func (j *journey) load() {
	v, login := j.visit, j.visit.login
	var record store.Record
	j.await(func() (err error) {
		record, err = j.travel.config.claim(login)
		return err
	}, func(err error) {
		switch {
		case err == nil:
			j.record, j.held, j.carry, j.destination, j.evicted = record, true, world.Carry{}, record.Place, false
			j.visit.conn.Entered(record.Character)
		case j.visit == v:
			j.finish(err)
		}
	})
}

// claim returns a login's character, which it makes if it is new. It blocks.
func (c TravelConfig) claim(l Login) (r store.Record, err error) {
	if c.heldElsewhere(l) {
		if l.owned() {
			return r, errReplaced
		}
		return r, nameTaken(l.Name)
	}
	ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
	defer cancel()
	if l.ID < 0 {
		_, taken, err := c.Store.Find(ctx, l.Name)
		if taken {
			err = nameTaken(l.Name)
		}
		r.Character = world.Character{ID: l.ID, Name: l.Name, Class: l.Class}
		return r, err
	}
	if l.ID == 0 {
		l.ID, err = c.Store.Create(ctx, l.Key, l.Name, l.Class)
		if errors.Is(err, store.ErrNameTaken) {
			return r, nameTaken(l.Name)
		} else if err != nil {
			return r, err
		}
	}
	return c.Store.Claim(ctx, l.ID)
}

// heldElsewhere asks the other servers to yield a character, and reports whether one would not.
func (c TravelConfig) heldElsewhere(l Login) bool {
	q := Query{Name: l.Name, Yield: l.owned()}
	if l.Resuming {
		q.Token = l.Client.ResumeToken
	}
	return c.Peers != nil && slices.ContainsFunc(c.Peers.Ask(q), func(r Reply) bool { return r.Held })
}

func nameTaken(name string) error {
	return social.UserError("The name " + name + " is taken. Please choose another.")
}
