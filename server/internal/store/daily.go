package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/cango/cango/server/internal/world"
)

// Try is a row of a day's board.
type Try struct {
	world.Try
	Name, Class string
}

// FirstTry reports whether a run that a character begins on a floor goes on the board.
func (s *Store) FirstTry(ctx context.Context, r Record, first world.Floor) (bool, error) {
	if !first.Daily || r.ID < 0 || r.Depths.Daily.Day == first.Seed {
		return false, nil
	}
	tries, err := query(ctx, s, scanNumber, `SELECT run_id FROM daily_tries
		WHERE day = $1 AND account_id = (SELECT account_id FROM characters WHERE id = $2)`, int64(first.Seed), r.ID)
	return len(tries) == 0, err
}

// TryIsOver reports whether the key's account has had its try at a day's run, and is not still on it.
func (s *Store) TryIsOver(ctx context.Context, key string, day uint64) (bool, error) {
	tries, err := query(ctx, s, scanNumber, `SELECT run_id FROM daily_tries WHERE day = $2 AND account_id = `+sameAccount, key, int64(day))
	if len(tries) == 0 {
		return false, err
	}
	characters, err := s.Characters(ctx, key)
	return !slices.ContainsFunc(characters, func(r Record) bool { return r.Next().Room.Owner == tries[0] }), err
}

// writeTry stores how far a character has got, with the save that says so, unless its account has tried before.
func writeTry(ctx context.Context, tx *sql.Tx, r Record) error {
	t := r.Depths.Daily
	_, err := tx.ExecContext(ctx, `INSERT INTO daily_tries (day, account_id, run_id, name, class, company, depth, time_ms)
		VALUES ($1, (SELECT account_id FROM characters WHERE id = $2), $3, $4, $5, $6, $7, $8)
		ON CONFLICT (day, account_id) DO UPDATE SET company = excluded.company, depth = excluded.depth, time_ms = excluded.time_ms
		WHERE daily_tries.run_id = excluded.run_id AND daily_tries.depth <= excluded.depth`,
		int64(t.Day), r.ID, t.Run, r.Name, r.Class, t.Company, t.Depth, int64(t.Time))
	return err
}

func (s *Store) tries(ctx context.Context, day uint64, where string, n int) ([]Try, error) {
	scan := func(row scanner) (t Try, err error) {
		err = row.Scan(&t.Run, &t.Name, &t.Class, &t.Company, &t.Depth, &t.Time)
		return t, err
	}
	return query(ctx, s, scan, `SELECT run_id, name, class, company, depth, time_ms FROM daily_tries
		WHERE day = $1 `+where+` ORDER BY depth DESC, time_ms, name LIMIT $2`, int64(day), n)
}

// Leader returns the best try of a day, alone or not, or nil.
func (s *Store) Leader(ctx context.Context, day uint64) (*Try, error) {
	best, err := s.tries(ctx, day, "", 1)
	if len(best) == 0 {
		return nil, err
	}
	return &best[0], err
}

// Board returns the best tries of a day: those of parties, each once, or of lone players.
func (s *Store) Board(ctx context.Context, day uint64, parties bool, n int) (board []Try, err error) {
	if !parties {
		return s.tries(ctx, day, `AND company = ''`, n)
	}
	all, err := s.tries(ctx, day, `AND company <> ''`, n*PartySize)
	for _, t := range all {
		if len(board) < n && !slices.ContainsFunc(board, func(other Try) bool { return other.Run == t.Run }) {
			board = append(board, t)
		}
	}
	return board, err
}
