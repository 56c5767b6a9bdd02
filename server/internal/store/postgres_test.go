package store

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/test/servicetest"
	"github.com/cango/cango/server/internal/world"
)

// opened closes a store when the test ends.
func opened(t testing.TB, s *Store) *Store {
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func TestTheFirstProposalOfASecretStands(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		got := []string{get(s.Secret(ctx, "a", "first")), get(s.Secret(ctx, "a", "second")), get(s.Secret(ctx, "b", "third"))}
		if !slices.Equal(got, []string{"first", "first", "third"}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestNodesThatStartTogetherMigrateOnceAndAgree(t *testing.T) {
	t.Parallel()
	const nodes = 6
	ctx, url := t.Context(), servicetest.Postgres(t)
	secrets, numbers := make([]string, nodes), make([]uint64, nodes)
	var starting errgroup.Group
	for i := range nodes {
		starting.Go(func() error {
			s, err := OpenPostgres(ctx, url, quiet)
			if err != nil {
				return err
			}
			opened(t, s)
			if secrets[i], err = s.Secret(ctx, "key", fmt.Sprint("proposal ", i)); err != nil {
				return err
			}
			if numbers[i], err = s.CountStart(ctx); err != nil {
				return err
			}
			_, err = s.Create(ctx, "one key", fmt.Sprint("ann", i), "mage")
			return err
		})
	}
	check(t, starting.Wait())
	if slices.Sort(numbers); len(slices.Compact(secrets)) != 1 || !slices.Equal(numbers, []uint64{1, 2, 3, 4, 5, 6}) {
		t.Errorf("the secrets are %q and the numbers %v", secrets, numbers)
	}
	if got := get(opened(t, get(OpenPostgres(ctx, url, quiet))).Characters(ctx, "one key")); len(got) != nodes {
		t.Errorf("the key's account has %v", namesOf(got))
	}
}

func TestANewerPostgresSchemaIsRefused(t *testing.T) {
	t.Parallel()
	url := servicetest.Postgres(t)
	s := opened(t, get(OpenPostgres(t.Context(), url, quiet)))
	get(s.db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, true)`))
	before := dump(t, s, "goose_db_version")
	if _, err := OpenPostgres(t.Context(), url, quiet); err == nil || !strings.Contains(err.Error(), "newer cango") {
		t.Errorf("got %v", err)
	}
	if after := dump(t, s, "goose_db_version"); !slices.Equal(before, after) {
		t.Errorf("the versions were %v and are %v", before, after)
	}
}

func TestABadURLDoesNotShowItsPassword(t *testing.T) {
	t.Parallel()
	if _, err := OpenPostgres(t.Context(), "postgres://ann:hunter2@127.0.0.1:port/x", quiet); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestOneNodeFencesOutAnother(t *testing.T) {
	t.Parallel()
	ctx, url := t.Context(), servicetest.Postgres(t)
	one, other := opened(t, get(OpenPostgres(ctx, url, quiet))), opened(t, get(OpenPostgres(ctx, url, quiet)))
	fenced := make(chan string, 2)
	one.OnFenced(func(r Record) { fenced <- r.Name })
	ann, bob := create(t, one, "a", "ann"), create(t, one, "b", "bob")
	get(other.Claim(ctx, ann.ID))
	ann.XP, bob.XP = 7, 7
	one.Save(ann)
	one.Save(bob)
	check(t, one.Flush())
	if top := get(other.Top(ctx, 2)); top[0].Name != "bob" || top[0].XP != 7 || top[1].XP != 0 || len(fenced) != 1 || <-fenced != "ann" {
		t.Errorf("stored %+v", top)
	}
}

func TestTheCopyListsEveryTable(t *testing.T) {
	t.Parallel()
	s := opened(t, get(OpenSQLite(t.Context(), "", quiet)))
	schema := get(collect(t.Context(), s.db, scanText,
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('goose_db_version', 'sqlite_sequence') ORDER BY name`))
	if listed := slices.Sorted(slices.Values(tables)); !slices.Equal(schema, listed) {
		t.Errorf("the schema has %v, but the copy lists %v", schema, listed)
	}
}

// dump returns every row of a table, as sorted text.
func dump(t *testing.T, s *Store, table string) (all []string) {
	rows := get(s.db.Query(`SELECT * FROM ` + table))
	defer rows.Close()
	values := make([]sql.NullString, len(get(rows.Columns())))
	targets := make([]any, len(values)) // as Scan takes them
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		check(t, rows.Scan(targets...))
		all = append(all, fmt.Sprint(values))
	}
	check(t, rows.Err())
	slices.Sort(all)
	return all
}

func TestACopyIsWholeOrNothing(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	to := opened(t, get(OpenPostgres(ctx, servicetest.Postgres(t), quiet)))
	from := opened(t, get(OpenSQLite(ctx, t.TempDir(), quiet)))
	create(t, from, "b", "unplaced")
	r := create(t, from, "a", "한별")
	r.Gold, r.Cell, r.Placed, r.Items = 1<<40, grid.Cell{X: 0, Y: 7}, true, []world.Stack{{Item: "axe", Count: 1}}
	from.Save(r)
	check(t, from.Flush())
	get(from.NewLinkCode(ctx, "a"))
	check(t, from.SetIgnored(ctx, "a", "troll", true))
	check(t, from.Rule(ctx, Ruling{Kind: Ban, Subject: "192.0.2.0/24", Label: "a school"}))
	get(from.Secret(ctx, "kept", "value"))

	get(to.db.Exec(`ALTER TABLE rulings ADD CONSTRAINT trap CHECK (false)`))
	if _, err := from.CopyTo(ctx, to, nil); err == nil || len(dump(t, to, "accounts")) > 0 {
		t.Fatalf("a copy that failed late (%v) left %v", err, dump(t, to, "accounts"))
	}
	get(to.db.Exec(`ALTER TABLE rulings DROP CONSTRAINT trap`))

	// A server that has been started on the new database has made keys of its own.
	get(to.Secret(ctx, "server_key", "new"))
	if n := get(from.CopyTo(ctx, to, map[string]string{"server_key": "old"})); n != 2 {
		t.Errorf("%d characters were copied", n)
	}
	get(from.Secret(ctx, "server_key", "old"))
	for _, table := range tables {
		if want, got := dump(t, from, table), dump(t, to, table); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s holds %v; want %v, and some rows", table, got, want)
		}
	}
	if _, err := from.CopyTo(ctx, to, nil); err == nil || !strings.Contains(err.Error(), "has a world in it already") {
		t.Errorf("a second copy: %v", err)
	}
}

// BenchmarkPostgresSaves writes batches of 1,000 characters from one node.
func BenchmarkPostgresSaves(b *testing.B) {
	s := opened(b, get(OpenPostgres(b.Context(), servicetest.Postgres(b), quiet)))
	crowd := make([]Record, 1000)
	for i := range crowd {
		name := fmt.Sprint("p", i)
		crowd[i] = get(s.Claim(b.Context(), get(s.Create(b.Context(), name, name, "mage"))))
	}
	for b.Loop() {
		for i := range crowd {
			crowd[i].Revision++
			s.Save(crowd[i])
		}
		if err := s.Flush(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*len(crowd))/b.Elapsed().Seconds(), "saves/s")
}
