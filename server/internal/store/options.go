package store

import (
	"context"
	"database/sql"
	"encoding/json"
)

// Options returns those of the key's account, or nil.
func (s *Store) Options(ctx context.Context, key string) (options map[string]string, err error) {
	found, err := query(ctx, s, scanText, `SELECT options FROM accounts WHERE options <> '' AND id = `+sameAccount, key)
	if len(found) > 0 {
		_ = json.Unmarshal([]byte(found[0]), &options) // damaged options are no reason to keep a player out
	}
	return options, err
}

// SetOptions replaces those of the key's account, which it makes if the key is new.
func (s *Store) SetOptions(ctx context.Context, key string, options map[string]string) (err error) {
	var encoded []byte
	if len(options) > 0 {
		if encoded, err = json.Marshal(options); err != nil {
			return err
		}
	}
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		account, err := accountOf(ctx, tx, key)
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE accounts SET options = $2 WHERE id = $1`, account, string(encoded))
		}
		return err
	})
}
