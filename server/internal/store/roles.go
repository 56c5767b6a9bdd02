package store

import (
	"context"
	"database/sql"
)

// Role is what an account may do beyond playing. Roles are bits, so that two accounts that are linked keep both.
type Role int64

// The roles.
const (
	Builder Role = 1 << iota
	Moderator
	Admin Role = 1<<iota | Builder | Moderator
)

// Roles holds each by the name that an admin gives it.
var Roles = map[string]Role{"none": 0, "builder": Builder, "moderator": Moderator, "admin": Admin}

// Has reports whether r includes another.
func (r Role) Has(other Role) bool { return r&other == other }

func (r Role) String() string {
	for name, role := range Roles {
		if role == r {
			return name
		}
	}
	return "builder,moderator"
}

// Role returns that of a subject's account. An address has none.
func (s *Store) Role(ctx context.Context, of Subject) (Role, error) {
	found, err := query(ctx, s, scanNumber, `SELECT role FROM accounts WHERE role <> 0
		AND ($2 = 'key' AND id = `+sameAccount+` OR $2 = 'account' AND 'account:' || id = $1)`, of.Name, of.kind)
	return Role(append(found, 0)[0]), err
}

const setRole = `UPDATE accounts SET role = $2 WHERE id = $1`

// SetRole gives an account a role, in place of any other.
func (s *Store) SetRole(ctx context.Context, account int64, role Role) error {
	return s.exec(ctx, setRole, account, int64(role))
}

// SetKeysRole is SetRole for the key's account, which it makes if the key is new.
func (s *Store) SetKeysRole(ctx context.Context, key string, role Role) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		account, err := accountOf(ctx, tx, key)
		if err == nil {
			_, err = tx.ExecContext(ctx, setRole, account, int64(role))
		}
		return err
	})
}

// Appointment is an account that has a role.
type Appointment struct {
	Role Role
	// Name is that of the character that it played last, if any, and Key its oldest.
	Name, Key string
}

// Appointments returns them all, by name.
func (s *Store) Appointments(ctx context.Context) ([]Appointment, error) {
	return query(ctx, s, func(row scanner) (a Appointment, err error) {
		err = row.Scan(&a.Role, &a.Name, &a.Key)
		return a, err
	}, `SELECT role,
		coalesce((SELECT name FROM characters WHERE account_id = accounts.id ORDER BY played_at DESC LIMIT 1), ''),
		coalesce((SELECT fingerprint FROM account_keys WHERE account_id = accounts.id ORDER BY added_at LIMIT 1), '')
		FROM accounts WHERE role <> 0 ORDER BY 2, 3`)
}
