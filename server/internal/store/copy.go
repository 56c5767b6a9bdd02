package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// tables lists all but nodes, which is no part of a world, each after those it refers to.
var tables = []string{"accounts", "account_keys", "characters", "party_members", "parcels", "daily_tries", "recordings", "drafts", "room_versions", "link_codes", "ignores", "rulings", "reports", "secrets"}

// CopyTo copies the whole world, with the given secrets, into a store that has
// no accounts. It copies all or nothing, and returns how many characters there were.
func (s *Store) CopyTo(ctx context.Context, to *Store, secrets map[string]string) (characters int, err error) {
	err = to.transact(ctx, func(tx *sql.Tx) error {
		var used bool
		if err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM accounts) OR EXISTS (SELECT 1 FROM rulings)`).Scan(&used); err != nil {
			return err
		} else if used {
			return errors.New("that database has a world in it already; copy into an empty one")
		}
		for _, table := range tables {
			if err := s.copyTable(ctx, tx, table); err != nil {
				return fmt.Errorf("copy %s: %w", table, err)
			}
		}
		for name, value := range secrets {
			const upsert = `INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value`
			if _, err := tx.ExecContext(ctx, upsert, name, value); err != nil {
				return err
			}
		}
		return tx.QueryRowContext(ctx, `SELECT count(*) FROM characters`).Scan(&characters)
	})
	return characters, err
}

// copyTable goes by the columns that it finds, so that a new one cannot be forgotten.
func (s *Store) copyTable(ctx context.Context, tx *sql.Tx, table string) (err error) {
	rows, err := s.db.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	columns, err := rows.Columns()
	// The values are of whatever type each column has.
	values, targets, places := make([]any, len(columns)), make([]any, len(columns)), make([]string, len(columns))
	for i := range columns {
		targets[i], places[i] = &values[i], fmt.Sprint("$", i+1)
	}
	insert := fmt.Sprintf(`INSERT INTO %s (%s) VALUES (%s)`, table, strings.Join(columns, ", "), strings.Join(places, ", "))
	for err == nil && rows.Next() {
		if err = rows.Scan(targets...); err == nil {
			_, err = tx.ExecContext(ctx, insert, values...)
		}
	}
	return err
}
