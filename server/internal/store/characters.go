package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/names"
	"github.com/cango/cango/server/internal/world"
)

// Record is a character as it is kept.
type Record struct {
	world.Character
	Account int64
	// Fence is the number of the Claim that may save it.
	Fence int64
	// seized is the last fence that was taken from a node which had not handed the character back.
	seized int64
}

const recordColumns = `id, account_id, name, class, fence, seized, revision, xp, gold, hp, room, x, y, beside, belongings, parcels_sent`

func scanRecord(row scanner) (r Record, err error) {
	var x, y sql.NullInt64
	var encoded string
	err = row.Scan(&r.ID, &r.Account, &r.Name, &r.Class, &r.Fence, &r.seized, &r.Revision, &r.XP, &r.Gold, &r.HP, &r.Room.Map, &x, &y, &r.Beside, &encoded, &r.Mail.Sent)
	if err != nil {
		return r, err
	}
	var b belongings
	if err := json.Unmarshal([]byte(encoded), &b); err != nil {
		return r, fmt.Errorf("the save of %s is damaged: %w", r.Name, err)
	}
	r.Cell, r.Placed = grid.Cell{X: int(x.Int64), Y: int(y.Int64)}, x.Valid
	b.unpack(&r.Character)
	return r, nil
}

// records is query for characters, with what is still waiting to be saved laid over them.
func (s *Store) records(ctx context.Context, where string, args ...any) ([]Record, error) {
	all, err := query(ctx, s, scanRecord, `SELECT `+recordColumns+` FROM characters `+where, args...)
	for i := range all {
		all[i] = s.freshest(all[i])
	}
	return all, err
}

// Characters returns those of the key's account, the last played first.
func (s *Store) Characters(ctx context.Context, key string) ([]Record, error) {
	return s.records(ctx, `WHERE account_id = `+sameAccount+` ORDER BY played_at DESC, name_key`, key)
}

// Find returns the character with a name, in whatever case or form.
func (s *Store) Find(ctx context.Context, name string) (r Record, found bool, err error) {
	all, err := s.records(ctx, `WHERE name_key = $1`, names.Key(name))
	if len(all) == 0 {
		return r, false, err
	}
	return all[0], true, err
}

// Top returns the characters with the most experience.
func (s *Store) Top(ctx context.Context, n int) ([]Record, error) {
	all, err := s.records(ctx, `ORDER BY xp DESC, name_key LIMIT $1`, n)
	slices.SortStableFunc(all, func(a, b Record) int { return cmp.Compare(b.XP, a.XP) })
	return all, err
}

// Create makes a character for the key's account, and the account too if the key is new.
func (s *Store) Create(ctx context.Context, key, name, class string) (id int64, err error) {
	id = newID()
	return id, s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		account, err := accountOf(ctx, tx, key)
		if err == nil {
			err = s.reserveName(ctx, tx, name, id)
		}
		if err != nil {
			return err
		}
		made, err := changed(tx.ExecContext(ctx, `INSERT INTO characters (id, account_id, name, name_key, look, class, played_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (name_key) DO NOTHING`, id, account, name, names.Key(name), names.Look(name), class, now()))
		if err == nil && !made {
			err = ErrNameTaken
		}
		return err
	})
}

// Delete removes a character for good, and frees its name. It returns ErrHeld for one that another node has.
func (s *Store) Delete(ctx context.Context, id int64) error {
	if err := s.flushGifts(id); err != nil {
		return err
	}
	var returns []Notice
	err := s.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		deleted, err := changed(tx.ExecContext(ctx, `DELETE FROM characters WHERE id = $1 AND `+available, id, s.node))
		if err != nil || !deleted {
			return cmp.Or(err, ErrHeld)
		}
		if returns, err = abandonParcels(ctx, tx, id); err != nil {
			return err
		}
		return leaveParty(ctx, tx, id)
	})
	s.notify(returns) // it may have worked all the same
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.holdings, id)
	}
	return err
}
