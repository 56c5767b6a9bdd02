package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/cango/cango/internal/text/names"
)

var (
	// ErrNameTaken is returned for a name that another character has.
	ErrNameTaken = errors.New("name taken")
	// ErrLookAlike is the ErrNameTaken of a name that only looks like another's.
	ErrLookAlike = fmt.Errorf("%w by a look-alike", ErrNameTaken)
)

// CheckName returns ErrNameTaken if a new character could not have a name.
func (s *Store) CheckName(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return checkName(ctx, s.reader, name, 0)
}

func checkName(ctx context.Context, db querier, name string, character int64) error {
	near, err := collect(ctx, db, scanText, `SELECT name FROM characters WHERE (look = $1 OR name_key = $2) AND id <> $3`, names.Look(name), names.Key(name), character)
	for _, other := range near {
		if names.Key(name) == names.Key(other) {
			return ErrNameTaken
		} else if names.Alike(name, other) {
			err = ErrLookAlike
		}
	}
	return err
}

// reserveName is checkName for a transaction that goes on to give a character the name.
func (s *Store) reserveName(ctx context.Context, tx *sql.Tx, name string, character int64) error {
	if err := s.takeTurn(ctx, tx, "name:"+names.Look(name)); err != nil {
		return err
	}
	return checkName(ctx, tx, name, character)
}

// Rename gives a character another name, wherever the store shows it. One who is in the game has it from their next entry.
func (s *Store) Rename(ctx context.Context, r Record, name string) error {
	return s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		err := s.reserveName(ctx, tx, name, r.ID)
		run := func(statement string, args ...any) {
			if err == nil {
				_, err = tx.ExecContext(ctx, statement, args...)
			}
		}
		run(`UPDATE characters SET name = $2, name_key = $3, look = $4 WHERE id = $1`, r.ID, name, names.Key(name), names.Look(name))
		run(`UPDATE party_members SET name = $2 WHERE character_id = $1`, r.ID, name)
		run(`UPDATE parcels SET sender_name = $2 WHERE sender_id = $1`, r.ID, name)
		run(`UPDATE parcels SET receiver_name = $2 WHERE receiver_id = $1`, r.ID, name)
		run(`UPDATE daily_tries SET name = $3 WHERE account_id = $1 AND name = $2`, r.Account, r.Name, name)
		run(`UPDATE daily_tries SET company = trim(replace(', ' || company || ', ', $2, $3), ', ')
			WHERE company <> '' AND run_id IN (SELECT run_id FROM daily_tries WHERE account_id = $1)`, r.Account, ", "+r.Name+", ", ", "+name+", ")
		run(`UPDATE rulings SET label = $3 WHERE subject = $1 AND label = $2`, AccountSubject(r.Account).Name, r.Name, name)
		run(`UPDATE ignores SET name_key = $3 WHERE mark = $1 AND name_key = $2
			AND account_id NOT IN (SELECT account_id FROM ignores WHERE name_key = $3)`, AccountMark(r.Account), names.Key(r.Name), names.Key(name))
		return err
	})
}

// fillLooks gives one to each character that an older release has made.
func fillLooks(ctx context.Context, db *sql.DB) error {
	bare, err := collect(ctx, db, scanText, `SELECT name FROM characters WHERE look = ''`)
	if len(bare) == 0 || err != nil {
		return err
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	for _, name := range bare {
		if _, err := tx.ExecContext(ctx, `UPDATE characters SET look = $2 WHERE name_key = $1`, names.Key(name), names.Look(name)); err != nil {
			return err
		}
	}
	return tx.Commit()
}
