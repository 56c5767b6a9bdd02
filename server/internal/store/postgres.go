package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// Eight connections for each node let a dozen share PostgreSQL's default of 100.
	// Two are kept for the saves and the lease.
	callConnections, backgroundConnections = 6, 2
	// stuckTransaction is when PostgreSQL ends a transaction whose node has
	// frozen, and would otherwise keep its characters locked.
	stuckTransaction = "4s"
	// migrationLock is the advisory lock under which nodes migrate, one at a time.
	migrationLock = 0x63616e676f
	// These are PostgreSQL's codes for "permission denied", and for a table that already exists.
	noPrivilege, tableExists = "42501", "42P07"
)

// OpenPostgres opens a PostgreSQL database, which other servers may be using too.
// It keeps nothing in a connection between transactions, so a pooler may be in front.
// mayUpgrade, unless it is nil, is asked before an older schema is changed. It may use only Secret.
func OpenPostgres(ctx context.Context, url string, log *slog.Logger, mayUpgrade func(*Store) error) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, explainURL(err)
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, callTimeout)
	if config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	open := func(connections int) *sql.DB {
		db := stdlib.OpenDB(*config)
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
		return db
	}
	s := &Store{db: open(callConnections), background: open(backgroundConnections), postgres: true, node: newID(), log: log}
	s.reader = s.db
	if err = s.migrateInTurn(ctx, mayUpgrade); err == nil {
		err = s.start()
	}
	if denied, ok := errors.AsType[*pgconn.PgError](err); ok && denied.Code == noPrivilege {
		err = fmt.Errorf("%s. Make the user the database's owner, as PostgreSQL's administrator: ALTER DATABASE %s OWNER TO %s",
			denied.Message, pgx.Identifier{cmp.Or(config.Database, config.User)}.Sanitize(), pgx.Identifier{config.User}.Sanitize())
	} else if ok && denied.Code == tableExists {
		err = fmt.Errorf("%s. If an older release's dump was restored over newer saves, restore it into an empty database instead", denied.Message)
	} else if ok {
		err = denied // without the tries that came before, with and without TLS
	} else if pgconn.Timeout(err) {
		err = fmt.Errorf("%s did not answer within %v. Check that it is running, and that this is its port", config.Host, config.ConnectTimeout)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use PostgreSQL: %w", err), s.disconnect())
	}
	return s, nil
}

// explainURL does not repeat the URL, which may hold a password.
func explainURL(err error) error {
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s, which the database's URL names: %w", file.Path, file.Err)
	}
	if bad, ok := errors.AsType[*pgconn.ParseConfigError](err); ok && strings.Contains(bad.Error(), "failed to configure TLS") {
		return fmt.Errorf("cannot use the TLS settings in the database's URL: %w", bad.Unwrap())
	}
	return errors.New("the database must be given as postgres://USER:PASSWORD@HOST:PORT/NAME")
}

// migrateInTurn holds its lock in a transaction, which a pooler keeps on one connection.
func (s *Store) migrateInTurn(ctx context.Context, mayUpgrade func(*Store) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it has changed nothing
	if _, err = tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, migrationLock); err != nil {
		return err
	}
	return s.migrate(ctx, mayUpgrade)
}
