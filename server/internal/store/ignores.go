package store

import (
	"context"
	"net/netip"
	"time"
)

// guestMarkLife is how long an ignored guest is known by address, which may soon be somebody else's.
const guestMarkLife = 24 * time.Hour

// A mark is what a player is known by under any name. Each has a colon, which no name has.

// AccountMark returns that of an account's players.
func AccountMark(id int64) string { return AccountSubject(id).Name }

// KeyMark returns that of whoever has a key, which may have no account yet.
func KeyMark(key string) string { return "key:" + key }

// GuestMark returns that of the guests at an address.
func GuestMark(origin netip.Prefix) string { return "guest:" + origin.String() }

// Ignore is someone whom a player does not hear: the names.Key of the name that was
// typed, and the mark of whoever had it then, if anyone did.
type Ignore struct{ Name, Mark string }

// Ignored returns those of the key's account, by name.
func (s *Store) Ignored(ctx context.Context, key string) ([]Ignore, error) {
	return query(ctx, s, func(row scanner) (i Ignore, err error) {
		err = row.Scan(&i.Name, &i.Mark)
		return i, err
	}, `SELECT name_key, mark FROM ignores WHERE account_id = `+sameAccount+` ORDER BY name_key`, key)
}

// Ignore adds one, in place of any of the same name. It does nothing for a key with no account.
func (s *Store) Ignore(ctx context.Context, key string, i Ignore) error {
	return s.exec(ctx, `INSERT INTO ignores (account_id, name_key, mark, made_at) SELECT account_id, $2, $3, $4 FROM account_keys WHERE fingerprint = $1
		ON CONFLICT (account_id, name_key) DO UPDATE SET mark = excluded.mark, made_at = excluded.made_at`, key, i.Name, i.Mark, now())
}

// Unignore removes the one with a name.
func (s *Store) Unignore(ctx context.Context, key, nameKey string) error {
	return s.exec(ctx, `DELETE FROM ignores WHERE account_id = `+sameAccount+` AND name_key = $2`, key, nameKey)
}
