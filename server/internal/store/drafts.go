package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

const (
	// An account's unsaved work may be on every room of a large world, or on a few of the largest.
	maxDrafts, maxDraftBytes = 256, 8 << 20
	// draftLife outlasts a long holiday.
	draftLife = 90 * 24 * time.Hour
)

// ErrTooManyDrafts says that no more can be kept for an account.
var ErrTooManyDrafts = fmt.Errorf("an account's unsaved work may be %d MiB in %d files", maxDraftBytes>>20, maxDrafts)

// KeepDraft stores the unsaved work of the key's account on a file, or forgets it if data is empty.
func (s *Store) KeepDraft(ctx context.Context, key, file string, data []byte) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		const forget = `DELETE FROM drafts WHERE account_id = ` + sameAccount + ` AND file = $2 OR kept_at < $3`
		if _, err := tx.ExecContext(ctx, forget, key, file, now()-draftLife.Milliseconds()); err != nil || len(data) == 0 {
			return err
		}
		var count, size int
		const sum = `SELECT count(*), coalesce(sum(length(data)), 0) FROM drafts WHERE account_id = ` + sameAccount
		if err := tx.QueryRowContext(ctx, sum, key).Scan(&count, &size); err != nil {
			return err
		} else if count >= maxDrafts || size+len(data) > maxDraftBytes {
			return ErrTooManyDrafts
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO drafts (account_id, file, kept_at, data) VALUES (`+sameAccount+`, $2, $3, $4)`, key, file, now(), data)
		return err
	})
}

// Draft returns what KeepDraft has stored, or nil.
func (s *Store) Draft(ctx context.Context, key, file string) ([]byte, error) {
	found, err := query(ctx, s, scanBytes, `SELECT data FROM drafts WHERE account_id = `+sameAccount+` AND file = $2`, key, file)
	return append(found, nil)[0], err
}
