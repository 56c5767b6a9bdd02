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
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, options ...goose.ProviderOption) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, options...)
	if err != nil {
		return err
	}
	if err := refuseNewer(ctx, db); err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	return fillLooks(ctx, db)
}

// refuseNewer only reads. goose itself would accept a newer schema in silence.
func refuseNewer(ctx context.Context, db *sql.DB) error {
	known, err := migrations.ReadDir("migrations")
	if err != nil {
		return err
	}
	var version int
	// A new database has no such table, and a damaged one fails the migration with a better reason.
	if db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version) == nil && version > len(known) {
		return fmt.Errorf("the saves are of version %d, from a newer cango, and this one reads up to version %d. "+
			"Nothing was changed; upgrade cango to use them", version, len(known))
	}
	return nil
}
