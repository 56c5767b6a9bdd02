// Package store keeps accounts and characters in a database. Saves are written
// in the background, so that no room ever waits for a disk.
package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/cango/cango/server/internal/schedule"
)

// Store is safe for concurrent use.
type Store struct {
	db        *sql.DB
	log       *slog.Logger
	scheduler schedule.Scheduler
	// shared is true if other servers use the database too.
	shared bool
	// release gives up what Open took, apart from db.
	release func() error
	saver   saver
}

// New returns a store on an SQLite database that the caller has opened, and that
// does its background work when the scheduler says. It is how the simulation gets one.
func New(ctx context.Context, db *sql.DB, log *slog.Logger, scheduler schedule.Scheduler) (*Store, error) {
	s := newStore(db, log, false, func() error { return nil })
	s.scheduler = scheduler
	return s, migrate(ctx, db, goose.DialectSQLite3)
}

func newStore(db *sql.DB, log *slog.Logger, shared bool, release func() error) *Store {
	s := &Store{db: db, log: log, shared: shared, release: release}
	s.scheduler = schedule.NewReal(func(fault any) { panic(fault) }) // a server that cannot save must not go on
	s.saver.pending, s.saver.fenced = map[int64]unsaved{}, func(Record) {}
	return s
}

// Close writes what is still unsaved, and closes the database.
func (s *Store) Close() error { return errors.Join(s.stopSaver(), s.db.Close(), s.release()) }

// transact runs do in a transaction, which is committed if do returns nil.
func (s *Store) transact(ctx context.Context, do func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// collect runs a query and scans every row. Its arguments are any, as database/sql's are.
func collect[T any](ctx context.Context, db *sql.DB, scan func(scanner) (T, error), query string, args ...any) (all []T, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		row, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// scanner is a row of either a query's one result or its many.
type scanner interface{ Scan(dest ...any) error }

func scanText(row scanner) (text string, err error) {
	err = row.Scan(&text)
	return text, err
}

// changed reports whether a statement touched any row.
func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// newID is positive, and exact in any JSON reader.
func newID() int64 { return 1 + rand.Int64N(1<<53-1) }

func now() int64 { return time.Now().UnixMilli() }
