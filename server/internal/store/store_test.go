package store

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/test/servicetest"
	"github.com/cango/cango/server/internal/world"
)

var quiet = slog.New(slog.DiscardHandler)

// get fails the test on an error, by way of a panic so that it can wrap any call.
func get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eachDatabase runs a test against each kind of database. open opens the same one each time.
func eachDatabase(t *testing.T, test func(t *testing.T, open func() *Store)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		dir := filepath.Join(t.TempDir(), "odd name?#%")
		test(t, func() *Store { return get(OpenSQLite(t.Context(), dir, quiet)) })
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		url := servicetest.Postgres(t)
		test(t, func() *Store { return get(OpenPostgres(t.Context(), url, quiet, nil)) })
	})
}

// eachStore is eachDatabase for a test that needs the store opened once.
func eachStore(t *testing.T, test func(t *testing.T, s *Store)) {
	eachDatabase(t, func(t *testing.T, open func() *Store) {
		s := open()
		test(t, s)
		check(t, s.Close())
	})
}

func create(t *testing.T, s *Store, key, name string) Record {
	r := get(s.Claim(t.Context(), get(s.Create(t.Context(), key, name, "mage"))))
	check(t, s.Flush())
	return r
}

func namesOf(all []Record) (list []string) {
	for _, r := range all {
		list = append(list, r.Name)
	}
	return list
}

func TestACleanStopKeepsEverything(t *testing.T) {
	eachDatabase(t, func(t *testing.T, open func() *Store) {
		s := open()
		r := create(t, s, "key", "한별")
		r.Revision, r.XP, r.Gold, r.HP, r.Room.Map, r.Cell, r.Placed = 9, 500, 40, 17, "crypt", grid.Cell{X: 0, Y: 7}, true
		r.Items, r.Weapon, r.Armour = []world.Stack{{Item: "potion", Count: 3}, {Item: "axe", Count: 1}}, "axe", "coat"
		r.Quests, r.Tallies, r.Room.Copy = []string{"meet"}, []world.Stack{{Item: "rats", Count: 2}}, 1
		r.Flags, r.Done, r.Following = []string{"helping"}, []string{"crypt:C1"}, "An errand"
		r.Camp = world.Place{Room: world.RoomID{Map: "crypt"}, Cell: grid.Cell{X: 3, Y: 4}, Placed: true}
		s.Save(r)
		check(t, s.Close())
		s = open()
		if got := get(s.Characters(t.Context(), "key")); !reflect.DeepEqual(got, []Record{r}) {
			t.Errorf("got %+v\nwant %+v", got, r)
		}
		check(t, s.Close())
	})
}

func TestANameIsTakenInEveryCaseAndForm(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		zoe := create(t, s, "one", "Zoë")
		for _, name := range []string{"ZOË", "zoe\u0308", "Ｚｏë"} {
			if _, err := s.Create(t.Context(), "two", name, "mage"); !errors.Is(err, ErrNameTaken) {
				t.Errorf("%s: %v", name, err)
			}
		}
		check(t, s.Delete(t.Context(), zoe.ID))
		create(t, s, "two", "ZOË")
	})
}

func TestANewClaimInheritsUnsavedStateAndALateWriteUndoesNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		old := create(t, s, "key", "ann")
		old.Revision, old.Gold = 1, 5
		s.Save(old)
		s.Release(old.ID)
		late := s.batch()
		fresh := get(s.Claim(t.Context(), old.ID))
		if fresh.Gold != 5 || fresh.Fence != old.Fence+1 {
			t.Fatalf("claimed %+v", fresh)
		}
		stored := func() []string {
			return get(query(t.Context(), s, scanText, `SELECT gold || CASE WHEN holder = $1 THEN ' mine' ELSE ' free' END FROM characters`, s.node))
		}
		for _, want := range []string{"5 mine", "6 mine"} {
			check(t, s.Flush())
			get(s.write(t.Context(), late))
			if got := stored(); got[0] != want {
				t.Errorf("a late write left %v; want %s", got, want)
			}
			fresh.Revision, fresh.Gold = 2, 6
			s.Save(fresh)
		}
	})
}

func TestASlowSaveKeepsNobodyOut(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), opened(t, get(OpenSQLite(t.Context(), t.TempDir(), quiet)))
	ann := create(t, s, "key", "ann")
	s.Release(ann.ID)
	stuck := get(s.db.Begin())
	if again := get(s.Claim(ctx, ann.ID)); again.Name != "ann" || len(get(s.Characters(ctx, "key"))) != 1 {
		t.Errorf("claimed %+v", again)
	}
	if _, err := s.Create(ctx, "key", "bob", "mage"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a new character, which needs the disk, got %v", err)
	}
	check(t, stuck.Rollback())
}

func TestOneFailingSaveIsRetriedAndSparesTheRest(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		var log bytes.Buffer
		s.mu.Lock()
		s.log = slog.New(slog.NewTextHandler(&log, nil))
		s.mu.Unlock()
		ann, bob := create(t, s, "a", "ann"), create(t, s, "b", "bob")
		cy := create(t, s, "c", "cy")
		cy.Gold = 13
		s.Save(cy)
		check(t, s.Flush())
		get(s.db.Exec(`CREATE UNIQUE INDEX trap ON characters (gold) WHERE gold = 13`))
		ann.Gold, bob.Gold = 13, 7
		s.Save(ann)
		s.Save(bob)
		stored := func() []string {
			return get(collect(t.Context(), s.db, scanText, `SELECT CAST(gold AS TEXT) FROM characters ORDER BY name`))
		}
		if err := s.Flush(); err == nil || !slices.Equal(stored(), []string{"0", "7", "13"}) {
			t.Fatalf("%v; stored %v", err, stored())
		}
		get(s.db.Exec(`DROP INDEX trap`))
		if check(t, s.Flush()); !slices.Equal(stored(), []string{"13", "7", "13"}) || !strings.Contains(log.String(), "first=ann") {
			t.Errorf("stored %v; logged %s", stored(), &log)
		}
	})
}

func TestLinkingKeys(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		create(t, s, "ssh", "ann")
		create(t, s, "tcp", "spare")
		check(t, s.Ignore(ctx, "tcp", Ignore{Name: "troll"}))
		stale := get(s.NewLinkCode(ctx, "ssh"))
		code := get(s.NewLinkCode(ctx, "ssh"))
		bad := func(what, key, code string) {
			if err := s.Link(ctx, key, code); !errors.Is(err, ErrBadCode) {
				t.Errorf("%s: %v", what, err)
			}
		}
		bad("a replaced code", "tcp", stale)
		bad("one's own code", "ssh", code)
		check(t, s.Link(ctx, "tcp", strings.ToLower(code)))
		bad("a used code", "thief", code)
		if got := namesOf(get(s.Characters(ctx, "tcp"))); !slices.Equal(got, []string{"ann", "spare"}) {
			t.Errorf("the linked key has %v", got)
		}
		if got := get(s.Ignored(ctx, "ssh")); !slices.Equal(got, []Ignore{{Name: "troll"}}) {
			t.Errorf("ignored: %v", got)
		}
		code = get(s.NewLinkCode(ctx, "ssh"))
		get(s.db.Exec(`UPDATE link_codes SET expires_at = expires_at - $1`, LinkLife.Milliseconds()+1))
		bad("an old code", "late", code)
		check(t, s.RemoveKey(ctx, "stranger", "ssh"))
		check(t, s.RemoveKey(ctx, "tcp", "tcp"))
		check(t, s.RemoveKey(ctx, "ssh", "tcp"))
		if got := get(s.Keys(ctx, "ssh")); !slices.Equal(got, []string{"ssh"}) || len(get(s.Characters(ctx, "tcp"))) > 0 {
			t.Errorf("keys after removal: %v", got)
		}
	})
}

func TestAFullDiskStopsNobodyAndLosesNothing(t *testing.T) {
	s := get(OpenSQLite(t.Context(), t.TempDir(), quiet))
	r := create(t, s, "key", "ann")
	get(s.db.Exec(`PRAGMA max_page_count = 1`)) // as small as it now is
	r.Quests = []string{strings.Repeat("long", 10_000)}
	s.Save(r)
	if err := s.Flush(); err == nil || !strings.Contains(err.Error(), "full") {
		t.Fatalf("flush: %v", err)
	}
	get(s.db.Exec(`PRAGMA query_only = 1`))
	if again := get(s.Claim(t.Context(), r.ID)); len(again.Quests) != 1 {
		t.Error("entering again lost the unsaved state")
	}
	get(s.db.Exec(`PRAGMA query_only = 0; PRAGMA max_page_count = 100000`))
	check(t, s.Flush())
	if n, _ := s.Backlog(); n != 0 || len(get(s.Characters(t.Context(), "key"))[0].Quests) != 1 {
		t.Error("the save was not made up for")
	}
	check(t, s.Close())
}

func TestADataFolderTakesOneServer(t *testing.T) {
	dir := t.TempDir()
	s := get(OpenSQLite(t.Context(), dir, quiet))
	if _, err := OpenSQLite(t.Context(), dir, quiet); err == nil || !strings.Contains(err.Error(), "another cango is using") {
		t.Errorf("second open: %v", err)
	}
	check(t, s.Close())
}

func TestANewerOrDamagedDatabaseIsRefusedAndLeftUntouched(t *testing.T) {
	dir := t.TempDir()
	s, file := get(OpenSQLite(t.Context(), dir, quiet)), filepath.Join(dir, File)
	get(s.db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, 1)`))
	check(t, s.Close())
	for want, content := range map[string][]byte{"newer cango": get(os.ReadFile(file)), "not a database": bytes.Repeat([]byte("rubbish "), 999)} {
		check(t, os.WriteFile(file, content, 0o600))
		if _, err := OpenSQLite(t.Context(), dir, quiet); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(content, get(os.ReadFile(file))) {
			t.Errorf("%s: the file changed", want)
		}
	}
}

func BenchmarkSQLiteSaves(b *testing.B) {
	benchmarkSaves(b, get(OpenSQLite(b.Context(), b.TempDir(), quiet)))
}
