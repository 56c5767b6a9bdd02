package store

import (
	"context"
	"database/sql"
	"errors"
)

// ErrUnderRuling is returned for a key that would leave a mute or a ban behind with its account.
var ErrUnderRuling = errors.New("the account is muted or banned")

// accountOf returns the key's account, which it makes if the key is new.
func accountOf(ctx context.Context, tx *sql.Tx, key string) (id int64, err error) {
	const find = `SELECT account_id FROM account_keys WHERE fingerprint = $1`
	if err = tx.QueryRowContext(ctx, find, key).Scan(&id); !errors.Is(err, sql.ErrNoRows) {
		return id, err
	}
	id = newID()
	if _, err := tx.ExecContext(ctx, `INSERT INTO accounts (id, created_at) VALUES ($1, $2)`, id, now()); err != nil {
		return 0, err
	}
	// Another server may be making the same key's account just now.
	if _, err := tx.ExecContext(ctx, `INSERT INTO account_keys (fingerprint, account_id, added_at) VALUES ($1, $2, $3)
		ON CONFLICT (fingerprint) DO NOTHING`, key, id, now()); err != nil {
		return 0, err
	}
	err = tx.QueryRowContext(ctx, find, key).Scan(&id)
	return id, err
}

// sameAccount selects the account of the key $1.
const sameAccount = `(SELECT account_id FROM account_keys WHERE fingerprint = $1)`

// Keys returns all the keys of the key's account, the oldest first. It returns none for a new key.
func (s *Store) Keys(ctx context.Context, key string) ([]string, error) {
	return query(ctx, s, scanText, `SELECT fingerprint FROM account_keys WHERE account_id = `+sameAccount+` ORDER BY added_at, fingerprint`, key)
}

// RemoveKey takes another key off the key's account, and voids any link code that it may have made.
func (s *Store) RemoveKey(ctx context.Context, key, other string) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		var held bool
		if err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM rulings WHERE kind <> 'allow' AND (until = 0 OR until > $2)
			AND subject_kind = 'account' AND subject = 'account:' || `+sameAccount+`)`, key, now()).Scan(&held); err != nil {
			return err
		}
		if held {
			return ErrUnderRuling
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM link_codes WHERE account_id = `+sameAccount, key); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM account_keys WHERE account_id = `+sameAccount+` AND fingerprint = $2 AND fingerprint <> $1`, key, other)
		return err
	})
}

// Account is what a connection needs to know of one. That of a new key is the zero value.
type Account struct {
	ID   int64
	Role Role
	// Private is set if it may not be watched.
	Private bool
}

// Account returns the key's.
func (s *Store) Account(ctx context.Context, key string) (Account, error) {
	found, err := query(ctx, s, func(row scanner) (a Account, err error) {
		err = row.Scan(&a.ID, &a.Role, &a.Private)
		return a, err
	}, `SELECT id, role, private = 1 FROM accounts WHERE id = `+sameAccount, key)
	return append(found, Account{})[0], err
}

// SetPrivate sets whether the key's account may be watched, and drops its recordings if not. It does nothing for a key with no account.
func (s *Store) SetPrivate(ctx context.Context, key string, private bool) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		value := 0
		if private {
			value = 1
			if _, err := tx.ExecContext(ctx, `DELETE FROM recordings WHERE account_id = `+sameAccount, key); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `UPDATE accounts SET private = $2 WHERE id = `+sameAccount, key, value)
		return err
	})
}
