package session

import (
	"cmp"
	"context"
	"errors"

	"github.com/cango/cango/server/internal/room"
	"github.com/cango/cango/server/internal/social"
	"github.com/cango/cango/server/internal/store"
	"github.com/cango/cango/server/internal/world"
)

const (
	errHandingOver = room.Delay("Waiting for your last server to save this character")
	errNoSaves     = room.Delay("The server cannot reach its saves")
	seizedNotice   = "The server that you last played on stopped answering. What you did in your last moments there may be lost."
)

var errDeleted = Farewell{Reason: "This server no longer has your character."}

// load takes the character up, as soon as any other server that has it has let it go.
func (j *journey) load() {
	j.release()
	v, login := j.visit, j.visit.login
	var record store.Record
	j.await(func() (err error) {
		if err := j.travel.config.askPeers(login); err != nil {
			return err
		}
		record, err = j.travel.config.claim(login)
		return err
	}, func(err error) {
		switch {
		case err == nil:
			j.begin(record)
		case errors.Is(err, store.ErrHeld):
			j.pause(errHandingOver)
		case j.visit != v:
		case errors.Is(err, store.ErrGone):
			j.finish(errDeleted)
		default:
			j.finish(err)
		}
	})
}

func (j *journey) begin(r store.Record) {
	j.record, j.claimed, j.held, j.carry, j.destination = r, true, true, world.Carry{}, r.Next()
	j.rank, j.mailbox.stale = r.FirstRevision(), true
	j.welcome()
	if r.Seized() {
		j.visit.conn.Inform(seizedNotice)
	}
}

// confirm lets a second login have the character that is here, unless this server
// has lost it unawares, while it was frozen or cut off.
func (j *journey) confirm() {
	record := j.record
	j.await(func() error { return j.travel.config.Store.Confirm(context.Background(), record) }, func(err error) {
		switch {
		case errors.Is(err, store.ErrHeld):
			j.held = false
		case err != nil:
			j.pause(errNoSaves)
		case j.held:
			j.welcome()
		}
	})
}

func (j *journey) welcome() {
	j.visit.entered = true
	j.visit.conn.Entered(j.record.Character)
}

// claim returns a login's character, which it makes if it is new. It blocks.
func (c TravelConfig) claim(l Login) (r store.Record, err error) {
	ctx := context.Background() // the store has deadlines of its own
	if l.ID < 0 {
		r.Character = world.Character{ID: l.ID, Name: l.Name, Class: l.Class}
		return r, social.ExplainName(l.Name, c.Store.CheckName(ctx, l.Name))
	}
	if l.ID == 0 {
		if l.ID, err = c.Store.Create(ctx, l.Key, l.Name, l.Class); err != nil {
			return r, social.ExplainName(l.Name, err)
		}
	}
	r, err = c.Store.Claim(ctx, l.ID)
	if errors.Is(err, store.ErrHeld) {
		err = cmp.Or(c.Store.Want(ctx, l.ID, l.proof()), err)
	}
	return r, err
}

// askPeers asks the other servers to yield a character, and returns why it cannot be had, if so.
func (c TravelConfig) askPeers(l Login) (refusal error) {
	if c.Peers == nil {
		return nil
	}
	for _, r := range c.Peers.Ask(Query{Name: l.Name, Yield: l.owned(), Alike: !l.owned(), Token: l.proof()}) {
		switch {
		case r.Held && l.owned():
			return errReplaced
		case r.Held:
			return social.ExplainName(l.Name, store.ErrNameTaken)
		case r.Alike:
			refusal = social.ExplainName(l.Name, store.ErrLookAlike)
		}
	}
	return refusal
}

// proof returns the token that a connection must have for l to displace it, or 0 for any.
func (l Login) proof() uint64 {
	if l.Resuming {
		return l.Client.ResumeToken
	}
	return 0
}
