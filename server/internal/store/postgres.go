package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	// maxConnections for each node lets a dozen share PostgreSQL's default of 100.
	maxConnections = 8
	connectTimeout = 5 * time.Second
	// stuckTransaction is when PostgreSQL ends a transaction whose node has
	// frozen, and would otherwise keep its characters locked.
	stuckTransaction = "4s"
	// migrationLock is the advisory lock under which nodes migrate, one at a time.
	migrationLock = 0x63616e676f
)

// OpenPostgres opens a PostgreSQL database, which other servers may be using too.
func OpenPostgres(ctx context.Context, url string, log *slog.Logger) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// The error would repeat the URL, and with it perhaps a password.
		return nil, errors.New("the database must be given as postgres://USER:PASSWORD@HOST:PORT/NAME")
	}
	config.ConnectTimeout = connectTimeout
	config.RuntimeParams["idle_in_transaction_session_timeout"] = stuckTransaction
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)
	if err := migrateInTurn(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use PostgreSQL: %w", err), db.Close())
	}
	return newStore(db, log, true, func() error { return nil }), nil
}

func migrateInTurn(ctx context.Context, db *sql.DB) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	if _, err = conn.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, migrationLock); err == nil {
		err = migrate(ctx, db, goose.DialectPostgres)
		_, unlockErr := conn.ExecContext(ctx, `SELECT pg_advisory_unlock($1)`, migrationLock)
		err = errors.Join(err, unlockErr)
	}
	return errors.Join(err, conn.Close())
}

// Secret returns the named secret. The first server to ask decides what it is.
func (s *Store) Secret(ctx context.Context, name, proposal string) (string, error) {
	if _, err := s.db.ExecContext(ctx, `INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, proposal); err != nil {
		return "", err
	}
	return scanText(s.db.QueryRowContext(ctx, `SELECT value FROM secrets WHERE name = $1`, name))
}

// CountStart returns a number that no server of this database has had before.
// NATS could not give one, since it may come back empty.
func (s *Store) CountStart(ctx context.Context) (n uint64, err error) {
	err = s.db.QueryRowContext(ctx, `INSERT INTO secrets (name, value) VALUES ('starts', '1')
		ON CONFLICT (name) DO UPDATE SET value = CAST(CAST(secrets.value AS BIGINT) + 1 AS TEXT) RETURNING value`).Scan(&n)
	return n, err
}
