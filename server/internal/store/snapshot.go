package store

import (
	"context"
	"errors"
)

// Snapshot writes a whole, consistent copy of a live SQLite database to a new
// file. Copying the file itself could lose what is still in its log.
func (s *Store) Snapshot(ctx context.Context, file string) error {
	if s.postgres {
		return errors.New("this world is in PostgreSQL: back it up with pg_dump")
	}
	_ = s.Flush() // what cannot be saved is logged, and a backup of the rest is worth all the more
	_, err := s.db.ExecContext(ctx, `VACUUM INTO $1`, file)
	return err
}
