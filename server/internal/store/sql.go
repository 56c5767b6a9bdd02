package store

import (
	"context"
	"database/sql"
	"errors"
	"hash/crc32"
)

// exec runs one statement. Its arguments are any, as database/sql's are.
func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := s.db.ExecContext(ctx, statement, args...)
	return err
}

// query is collect for a question that someone waits on.
func query[T any](ctx context.Context, s *Store, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return collect(ctx, s.reader, scan, query, args...)
}

// change is transact for a change that someone waits on.
func (s *Store) change(ctx context.Context, do func(context.Context, *sql.Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return s.transact(ctx, func(tx *sql.Tx) error { return do(ctx, tx) })
}

// transact runs do in a transaction, which is committed if do returns nil.
func (s *Store) transact(ctx context.Context, do func(*sql.Tx) error) error {
	return s.transactOn(ctx, s.db, do)
}

func (s *Store) transactOn(ctx context.Context, db *sql.DB, do func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if s.postgres {
		// For each transaction, and not for the connection, which a pooler may share.
		if _, err := tx.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = '`+stuckTransaction+`'`); err != nil {
			return err
		}
	}
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// takeTurn keeps other transactions on a topic waiting until tx ends. SQLite has only one at a time.
func (s *Store) takeTurn(ctx context.Context, tx *sql.Tx, topic string) (err error) {
	if s.postgres {
		_, err = tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(crc32.ChecksumIEEE([]byte(topic))))
	}
	return err
}

// collect runs a query and scans every row. Its arguments are any, as database/sql's are.
func collect[T any](ctx context.Context, db querier, scan func(scanner) (T, error), query string, args ...any) (all []T, err error) {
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

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// scanner is a row of either a query's one result or its many.
type scanner interface{ Scan(dest ...any) error }

func scanText(row scanner) (text string, err error) {
	err = row.Scan(&text)
	return text, err
}

func scanBytes(row scanner) (data []byte, err error) {
	err = row.Scan(&data)
	return data, err
}

func scanNumber(row scanner) (n int64, err error) {
	err = row.Scan(&n)
	return n, err
}

// changed reports whether a statement touched any row.
func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}
