package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings the schema up to date, and refuses one from a newer release.
// mayUpgrade, unless it is nil, can keep an older one as it is.
func (s *Store) migrate(ctx context.Context, mayUpgrade func(*Store) error) error {
	provider, err := s.migrator()
	if err != nil {
		return err
	}
	version, err := readVersion(ctx, s.db)
	if err != nil {
		return err
	}
	if newest := len(provider.ListSources()); version > 0 && version < newest {
		if mayUpgrade != nil {
			if err := mayUpgrade(s); err != nil {
				return fmt.Errorf("the saves need upgrading, and were left as they are: %w", err)
			}
		}
		s.log.Info("upgrading the saves", "from", version, "to", newest)
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	return fillLooks(ctx, s.db)
}

func (s *Store) migrator() (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	if s.postgres {
		return goose.NewProvider(goose.DialectPostgres, s.db, files)
	}
	return goose.NewProvider(goose.DialectSQLite3, s.db, files)
}

// readVersion only reads. It refuses a newer schema, which goose would accept in silence.
func readVersion(ctx context.Context, db *sql.DB) (version int, err error) {
	known, err := migrations.ReadDir("migrations")
	if err != nil {
		return 0, err
	}
	// A new database has no such table, and a damaged one fails the migration with a better reason.
	if db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version) == nil && version > len(known) {
		return 0, fmt.Errorf("the saves are of version %d, from a newer cango, and this one reads up to version %d. "+
			"Nothing was changed; upgrade cango to use them", version, len(known))
	}
	return version, nil
}
