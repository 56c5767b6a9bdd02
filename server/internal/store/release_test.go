package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/internal/test/promise"
	"github.com/cango/cango/internal/test/servicetest"
	"github.com/cango/cango/server/internal/world"
)

// eachRelease gives a test a copy of each release's saves in a data folder, and another that stays as it was.
func eachRelease(t *testing.T, test func(t *testing.T, dir string, old *Store)) {
	t.Parallel()
	promise.Each(t, "../../../testdata", "data", func(t *testing.T, path string) {
		dir, kept := t.TempDir(), t.TempDir()
		check(t, errors.Join(os.CopyFS(dir, os.DirFS(path)), os.CopyFS(kept, os.DirFS(path))))
		old := &Store{db: get(sql.Open("sqlite", filepath.Join(kept, File)))}
		defer old.db.Close()
		test(t, dir, old)
	})
}

// columnsOf lists a table's in an SQLite database, and is empty if that has no such table.
func columnsOf(t *testing.T, s *Store, table string) string {
	return strings.Join(get(collect(t.Context(), s.db, scanText, `SELECT name FROM pragma_table_info($1)`, table)), ", ")
}

// wantWhole wants every value of the old saves in the new, and every belonging to be read and written again.
func wantWhole(t *testing.T, old, s *Store) {
	for _, table := range tables {
		if columns := columnsOf(t, old, table); columns != "" {
			view := "(SELECT " + columns + " FROM " + table + ") AS kept"
			if want, got := dump(t, old, view), dump(t, s, view); !slices.Equal(got, want) {
				t.Errorf("%s held %.2000q, and holds %.2000q", table, want, got)
			}
		}
	}
	for _, stored := range get(collect(t.Context(), s.db, scanText, `SELECT belongings FROM characters`)) {
		var (
			b         belongings
			c         world.Character
			want, got any
		)
		check(t, errors.Join(json.Unmarshal([]byte(stored), &b), json.Unmarshal([]byte(stored), &want)))
		b.unpack(&c)
		check(t, json.Unmarshal(get(json.Marshal(pack(&c))), &got))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s would be saved as %v", stored, got)
		}
	}
	if err := s.CheckName(t.Context(), "Z0ë"); !errors.Is(err, ErrLookAlike) {
		t.Errorf("a name that looks like a stored one gave %v", err)
	}
}

func TestEveryReleasesSavesOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string, old *Store) {
		wantWhole(t, old, opened(t, get(OpenSQLite(t.Context(), dir, quiet))))
	})
}

func TestEveryReleasesSavesOpenWholeInPostgres(t *testing.T) {
	eachRelease(t, func(t *testing.T, _ string, old *Store) {
		ctx, url := t.Context(), servicetest.Postgres(t)
		then := &Store{db: get(sql.Open("pgx", url)), postgres: true}
		defer then.db.Close()
		migrator, version := get(then.migrator()), get(readVersion(ctx, old.db))
		get(migrator.UpTo(ctx, int64(version)))
		check(t, then.transact(ctx, func(tx *sql.Tx) (err error) {
			for _, table := range tables {
				if columnsOf(t, old, table) != "" {
					err = errors.Join(err, old.copyTable(ctx, tx, table))
				}
			}
			return err
		}))
		if version < len(migrator.ListSources()) {
			notYet := errors.New("not yet")
			if _, err := OpenPostgres(ctx, url, quiet, func(*Store) error { return notYet }); !errors.Is(err, notYet) || get(readVersion(ctx, then.db)) != version {
				t.Errorf("an upgrade that was forbidden gave %v, and version %d", err, get(readVersion(ctx, then.db)))
			}
		}
		wantWhole(t, old, opened(t, get(OpenPostgres(ctx, url, quiet, nil))))
	})
}
