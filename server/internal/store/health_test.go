package store

import (
	"database/sql"
	"testing"
	"time"
)

// crank is a scheduler whose time a test moves by hand. It never gets round to a flush.
type crank struct {
	now    time.Duration
	review func()
}

func (c *crank) Do(step func())                         { step() }
func (c *crank) Go(work func() error, then func(error)) { then(work()) }
func (c *crank) Now() time.Duration                     { return c.now }

func (c *crank) After(wait time.Duration, step func()) {
	if wait >= renewInterval {
		c.review = step
	}
}

func TestAPauseOfTheProcessIsNotASlowSave(t *testing.T) {
	t.Parallel()
	db, clock := get(sql.Open("sqlite", ":memory:")), new(crank)
	defer db.Close()
	db.SetMaxOpenConns(1)
	s := get(New(t.Context(), db, 0, quiet, clock))
	s.Save(create(t, s, "key", "ann"))
	clock.now += time.Minute
	for waited := time.Duration(0); waited <= riskyDelay+renewInterval; waited += renewInterval {
		if clock.review(); s.Health().AtRisk != (waited > riskyDelay) {
			t.Errorf("%v after the pause, its health is %+v", waited, s.Health())
		}
		clock.now += renewInterval
	}
}
