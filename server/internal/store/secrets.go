package store

import "context"

// Secret returns the named secret. The first server to ask decides what it is.
func (s *Store) Secret(ctx context.Context, name, proposal string) (string, error) {
	if err := s.exec(ctx, `INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, proposal); err != nil {
		return "", err
	}
	return scanText(s.db.QueryRowContext(ctx, `SELECT value FROM secrets WHERE name = $1`, name))
}

// CountStart returns a number that no server of this database has had before.
// NATS could not give one, since it may come back empty.
func (s *Store) CountStart(ctx context.Context) (n uint64, err error) {
	err = s.db.QueryRowContext(ctx, `INSERT INTO secrets (name, value) VALUES ('starts', '1')
		ON CONFLICT (name) DO UPDATE SET value = CAST(CAST(secrets.value AS BIGINT) + 1 AS TEXT) RETURNING value`).Scan(&n)
	return n, err
}
