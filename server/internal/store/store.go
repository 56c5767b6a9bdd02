// Package store keeps accounts and characters in a database. Saves are written
// in the background, so that no room ever waits for a disk.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/cango/cango/server/internal/schedule"
)

// callTimeout is the longest that a player or an admin waits for the database.
const callTimeout = 3 * time.Second

var errLate = errors.New("they came too late")

// Store is safe for concurrent use.
type Store struct {
	// db is for changes that someone waits for, reader for questions, and
	// background for saves and the lease, so that none waits behind another.
	// Two of them are the same: SQLite has one writer, and PostgreSQL needs no reader apart.
	db, reader, background *sql.DB
	postgres               bool
	// node is this server's number among those that share the database, or 0 if none do.
	node int64
	// file is nil unless the database is one.
	file *file
	// release gives up what OpenSQLite took, apart from the connections.
	release func() error

	log       *slog.Logger
	scheduler schedule.Scheduler
	// silence is by node, and belongs to renew.
	silence map[int64]silence

	// mu guards the rest. Rooms wait for it, so it is never held while the database is used.
	mu         sync.Mutex
	holdings   map[int64]*holding
	spareBatch []save
	health     health
	hooks      hooks
	// flushDue is set from when a flush is scheduled until it is over.
	flushDue, closed bool
	// giveUpAt is when a stopping server stops trying to save.
	giveUpAt time.Time
}

// New returns a store on an SQLite database that the caller has opened, and that
// does its background work when the scheduler says. It is how the simulation gets
// one. With a node other than 0, it shares the database as a cluster's nodes do.
func New(ctx context.Context, db *sql.DB, node int64, log *slog.Logger, scheduler schedule.Scheduler) (*Store, error) {
	s := &Store{db: db, reader: db, background: db, node: node, log: log, scheduler: scheduler}
	if err := s.migrate(ctx, nil); err != nil {
		return nil, err
	}
	return s, s.start()
}

func (s *Store) start() error {
	s.holdings, s.hooks = map[int64]*holding{}, noHooks
	if s.scheduler == nil {
		s.scheduler = schedule.NewReal(func(fault any) { panic(fault) }) // a server that cannot save must not go on
	}
	if s.shared() {
		if err := s.renew(); err != nil {
			return err
		}
		s.scheduler.Do(s.sweep)
	}
	s.scheduler.Do(s.watch)
	return nil
}

func (s *Store) shared() bool { return s.node != 0 }

// Close writes what is still unsaved, and closes the database. What it cannot write, it logs.
func (s *Store) Close() error {
	err := s.Drain()
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	if lost := s.abandon(); lost > 0 {
		return errors.Join(fmt.Errorf("the last changes to %d characters could not be saved: %w", lost, cmp.Or(err, errLate)), s.disconnect())
	}
	if err == nil && s.shared() {
		s.endLease()
	}
	return s.disconnect()
}

func (s *Store) disconnect() error {
	err := errors.Join(s.reader.Close(), s.db.Close(), s.background.Close())
	if s.release != nil {
		err = errors.Join(err, s.release())
	}
	return err
}

// newID is positive, and exact in any JSON reader.
func newID() int64 { return 1 + rand.Int64N(1<<53-1) }

func now() int64 { return time.Now().UnixMilli() }
