package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

// File is the name of the database in a data folder.
const File = "cango.db"

// Lock takes a data folder for this process, and returns the way to give it back.
func Lock(dir string) (release func() error, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "cango.lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another cango is using the data folder %s. Stop it, or give this one its own with --data", dir)
	}
	return lock.Unlock, err
}

// OpenSQLite opens the database in a data folder, which only one process may do
// at a time. With no folder, everything is kept in memory.
func OpenSQLite(ctx context.Context, dir string, log *slog.Logger) (*Store, error) {
	source, release := ":memory:?", func() error { return nil }
	if dir != "" {
		var err error
		if release, err = Lock(dir); err != nil {
			return nil, err
		}
		if source, err = prepareFile(ctx, filepath.Join(dir, File)); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot open %s: %w", filepath.Join(dir, File), err), release())
		}
	}
	db, err := sql.Open("sqlite", source+"&_pragma=foreign_keys(1)&_txlock=immediate")
	if err != nil {
		return nil, errors.Join(err, release())
	}
	db.SetMaxOpenConns(1) // SQLite has one writer anyway, and a database in memory is one connection's own
	if err := migrate(ctx, db, goose.DialectSQLite3); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", filepath.Join(dir, File), err), db.Close(), release())
	}
	return newStore(db, log, false, release), nil
}

// prepareFile makes sure that the file is private and not too new, and returns its data source name.
func prepareFile(ctx context.Context, path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return "", err
	}
	if err := f.Close(); err != nil {
		return "", err
	}
	source := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?_pragma=busy_timeout(5000)"
	// Looked at read-only first, since merely setting the journal mode would write.
	peek, err := sql.Open("sqlite", source+"&mode=ro")
	if err != nil {
		return "", err
	}
	// In WAL mode, NORMAL survives any crash of the process, and a power cut loses only the last writes.
	return source + "&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)", errors.Join(refuseNewer(ctx, peek), peek.Close())
}
