package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"strings"
	"time"
)

const (
	// LinkLife is how long a link code is good for.
	LinkLife = 5 * time.Minute
	// codeLength characters of base 32 are 40 bits, far beyond the guesses allowed.
	codeLength = 8
)

// ErrBadCode is returned for a link code that is wrong, used or too old.
var ErrBadCode = errors.New("bad link code")

// hashCode forgives the case, the dash, and the digits that base 32 leaves out for looking like letters.
func hashCode(code string) string {
	sum := sha256.Sum256([]byte(strings.NewReplacer("-", "", "0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(code))))
	return hex.EncodeToString(sum[:])
}

// NewLinkCode returns a code that lets one more key into the key's account. It replaces any earlier one.
func (s *Store) NewLinkCode(ctx context.Context, key string) (string, error) {
	code := rand.Text()[:codeLength]
	return code[:codeLength/2] + "-" + code[codeLength/2:], s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		account, err := accountOf(ctx, tx, key)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM link_codes WHERE account_id = $1 OR expires_at < $2`, account, now()); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO link_codes (code_hash, account_id, expires_at) VALUES ($1, $2, $3)`,
			hashCode(code), account, now()+LinkLife.Milliseconds())
		return err
	})
}

// merges move all that belongs to the account $2 into the account $1.
var merges = []string{
	`UPDATE account_keys SET account_id = $1 WHERE account_id = $2`,
	// The code's account stays the one that was played last.
	`UPDATE characters SET account_id = $1, played_at = 0 WHERE account_id = $2`,
	`INSERT INTO ignores (account_id, name_key, mark, made_at) SELECT $1, name_key, mark, made_at FROM ignores WHERE account_id = $2 ON CONFLICT DO NOTHING`,
	`DELETE FROM ignores WHERE account_id <> $1 AND account_id = $2`,
	`UPDATE ignores SET mark = 'account:' || CAST($1 AS BIGINT) WHERE mark = 'account:' || CAST($2 AS BIGINT)`,
	`UPDATE reports SET mark = 'account:' || CAST($1 AS BIGINT) WHERE mark = 'account:' || CAST($2 AS BIGINT)`,
	`UPDATE reports SET reporter_mark = 'account:' || CAST($1 AS BIGINT) WHERE reporter_mark = 'account:' || CAST($2 AS BIGINT)`,
	`UPDATE parcels SET sender_account = $1 WHERE sender_account = $2`,
	// Of two rulings of a kind, the longer is kept.
	`DELETE FROM rulings WHERE subject = 'account:' || CAST($1 AS BIGINT) AND until <> 0 AND EXISTS (SELECT 1 FROM rulings AS other
		WHERE other.kind = rulings.kind AND other.subject = 'account:' || CAST($2 AS BIGINT) AND (other.until = 0 OR other.until > rulings.until))`,
	`UPDATE rulings SET subject = 'account:' || CAST($1 AS BIGINT) WHERE subject_kind = 'account' AND subject = 'account:' || CAST($2 AS BIGINT)
		AND kind NOT IN (SELECT kind FROM rulings WHERE subject = 'account:' || CAST($1 AS BIGINT))`,
	`DELETE FROM rulings WHERE subject_kind = 'account' AND subject <> 'account:' || CAST($1 AS BIGINT) AND subject = 'account:' || CAST($2 AS BIGINT)`,
	`UPDATE accounts SET private = 1 WHERE id = $1 AND EXISTS (SELECT 1 FROM accounts WHERE id = $2 AND private = 1)`,
	`UPDATE accounts SET role = role | (SELECT role FROM accounts WHERE id = $2) WHERE id = $1`,
	// Options are chosen as a set, so the code's account keeps all of its own if it has any.
	`UPDATE accounts SET options = (SELECT options FROM accounts WHERE id = $2) WHERE id = $1 AND options = ''`,
	`UPDATE drafts SET account_id = $1 WHERE account_id = $2 AND file NOT IN (SELECT file FROM drafts WHERE account_id = $1)`,
	`UPDATE recordings SET account_id = $1 WHERE account_id = $2 AND day NOT IN (SELECT day FROM daily_tries WHERE account_id = $1)`,
	`UPDATE daily_tries SET account_id = $1 WHERE account_id = $2 AND day NOT IN (SELECT day FROM daily_tries WHERE account_id = $1)`,
	`DELETE FROM link_codes WHERE account_id <> $1 AND account_id = $2`,
	`DELETE FROM accounts WHERE id <> $1 AND id = $2`,
}

// Link uses up a code, and joins the key's account to the code's, so that no character is lost.
func (s *Store) Link(ctx context.Context, key, code string) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		from, err := accountOf(ctx, tx, key)
		if err != nil {
			return err
		}
		var into int64
		err = tx.QueryRowContext(ctx, `DELETE FROM link_codes WHERE code_hash = $1 AND expires_at >= $2 AND account_id <> $3 RETURNING account_id`,
			hashCode(code), now(), from).Scan(&into)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrBadCode
		}
		for i := 0; err == nil && i < len(merges); i++ {
			_, err = tx.ExecContext(ctx, merges[i], into, from)
		}
		return err
	})
}
