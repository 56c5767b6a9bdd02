package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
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
	s, source, path := &Store{log: log}, ":memory:?", filepath.Join(dir, File)
	if dir != "" {
		var err error
		if s.release, err = Lock(dir); err != nil {
			return nil, err
		}
		if source, err = s.prepareFile(ctx, path); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), s.release())
		}
	}
	s.db = openSteady(source + "&_pragma=foreign_keys(1)&_txlock=immediate")
	s.reader, s.background = s.db, s.db
	err := s.migrate(ctx, nil)
	if err == nil && dir != "" { // a database in memory is one connection's own
		s.reader = openSteady(source + "&_pragma=query_only(1)")
		_, err = query(ctx, s, scanNumber, `SELECT count(*) FROM nodes`) // which opens the file while it is there
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), s.disconnect())
	}
	return s, s.start()
}

// file is the file that a store has open.
type file struct {
	path string
	info fs.FileInfo
}

// Missing reports whether the database's file has been deleted or replaced. The
// store goes on using the one that it has open, which ends with the process.
func (s *Store) Missing() bool {
	if s.file == nil {
		return false
	}
	now, err := os.Stat(s.file.path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(now, s.file.info)
}

// prepareFile makes sure that the file is private and not too new, and returns its data source name.
func (s *Store) prepareFile(ctx context.Context, path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return "", err
	}
	info, err := f.Stat()
	if err := errors.Join(err, f.Close()); err != nil {
		return "", err
	}
	s.file = &file{path, info}
	source := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?_pragma=busy_timeout(2500)" // within callTimeout
	// Looked at read-only first, since merely setting the journal mode would write.
	peek, err := sql.Open("sqlite", source+"&mode=ro")
	if err != nil {
		return "", err
	}
	_, err = readVersion(ctx, peek)
	// In WAL mode, NORMAL survives any crash of the process, and a power cut loses only the last writes.
	return source + "&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)", errors.Join(err, peek.Close())
}
