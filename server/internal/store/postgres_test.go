package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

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
			s, err := OpenPostgres(ctx, url, quiet, nil)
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
	if got := get(opened(t, get(OpenPostgres(ctx, url, quiet, nil))).Characters(ctx, "one key")); len(got) != nodes {
		t.Errorf("the key's account has %v", namesOf(got))
	}
}

func TestANewerPostgresSchemaIsRefused(t *testing.T) {
	t.Parallel()
	url := servicetest.Postgres(t)
	s := opened(t, get(OpenPostgres(t.Context(), url, quiet, nil)))
	get(s.db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, true)`))
	before := dump(t, s, "goose_db_version")
	if _, err := OpenPostgres(t.Context(), url, quiet, nil); err == nil || !strings.Contains(err.Error(), "newer cango") {
		t.Errorf("got %v", err)
	}
	if after := dump(t, s, "goose_db_version"); !slices.Equal(before, after) {
		t.Errorf("the versions were %v and are %v", before, after)
	}
}

func TestAnOlderDumpOverNewerSavesIsExplained(t *testing.T) {
	t.Parallel()
	url := servicetest.Postgres(t)
	get(opened(t, get(OpenPostgres(t.Context(), url, quiet, nil))).db.Exec(`DELETE FROM goose_db_version WHERE version_id > 1`))
	if _, err := OpenPostgres(t.Context(), url, quiet, nil); err == nil || !strings.Contains(err.Error(), "into an empty database") {
		t.Errorf("got %v", err)
	}
}

func TestABadURLDoesNotShowItsPassword(t *testing.T) {
	t.Parallel()
	if _, err := OpenPostgres(t.Context(), "postgres://ann:hunter2@127.0.0.1:port/x", quiet, nil); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestANodeTakesOnlyWhatIsHandedBackOrLapsed(t *testing.T) {
	t.Parallel()
	ctx, url := t.Context(), servicetest.Postgres(t)
	// With a scheduler that runs nothing, each renews its lease only when told to.
	open := func() *Store {
		db := get(sql.Open("pgx", url))
		s := &Store{db: db, reader: db, background: db, postgres: true, node: newID(), log: quiet, scheduler: stopped{}}
		check(t, s.migrateInTurn(ctx, nil))
		check(t, s.start())
		return opened(t, s)
	}
	one, other := open(), open()
	var fenced, wanted []string
	one.OnTaken(func(r Record) { fenced = append(fenced, r.Name) }, func(name string, token uint64) { wanted = append(wanted, fmt.Sprint(name, token)) })
	held := func(r Record) {
		t.Helper()
		if _, err := other.Claim(ctx, r.ID); !errors.Is(err, ErrHeld) || !errors.Is(other.Delete(ctx, r.ID), ErrHeld) {
			t.Fatalf("%s was not held: %v", r.Name, err)
		}
	}
	ann, bob, cy := create(t, one, "a", "ann"), create(t, one, "b", "bob"), create(t, one, "c", "cy")
	for _, r := range []Record{ann, bob, cy} {
		r.Revision, r.XP = 1, 7
		one.Save(r)
	}
	check(t, other.Want(ctx, cy.ID, 1<<63+1))
	check(t, one.renew())
	one.Release(cy.ID)
	held(cy)
	last := one.batch()
	check(t, one.settle(last, one.writeAll(ctx, last)))
	if r := get(other.Claim(ctx, cy.ID)); r.XP != 7 || r.Seized() || !slices.Equal(wanted, []string{"cy9223372036854775809"}) {
		t.Errorf("handed back %+v, after %v", r, wanted)
	}
	if again := one.writeAll(ctx, last); slices.Contains(again, result{refused: true}) {
		t.Error("a second try at a hand-back counted as a loss")
	}

	for _, r := range []Record{ann, bob} {
		r.Revision, r.XP, r.Gear = 2, 9, make([]world.Gear, 1)
		one.Save(r)
	}
	for range leaseRenewals + 1 {
		held(ann)
		check(t, other.renew())
	}
	if r := get(other.Claim(ctx, ann.ID)); r.XP != 7 || !r.Seized() {
		t.Errorf("seized %+v", r)
	}
	// It comes back too late for ann, but in time for bob, whom nobody asked for.
	check(t, one.renew())
	check(t, one.Flush())
	one.Release(ann.ID)
	held(bob)
	top, health := get(other.Top(ctx, 2)), one.Health()
	if top[0].Name != "bob" || top[0].XP != 9 || top[1].XP != 7 || !slices.Equal(fenced, []string{"ann"}) || health.Lost != 1 || health.LastLoss.XP != 2 || health.LastLoss.Items != 1 {
		t.Errorf("stored %+v; fenced %v; %+v", top, fenced, health)
	}
}

// stopped is a scheduler whose time never comes.
type stopped struct{}

func (stopped) Do(step func())               { step() }
func (stopped) After(time.Duration, func())  {}
func (stopped) Go(func() error, func(error)) {}
func (stopped) Now() time.Duration           { return 0 }

func TestAMissingCertificateFileIsNamed(t *testing.T) {
	t.Parallel()
	_, err := OpenPostgres(t.Context(), "postgres://ann:hunter2@127.0.0.1:1/x?sslmode=verify-full&sslrootcert=/no/such/ca.pem", quiet, nil)
	if err == nil || !strings.Contains(err.Error(), "cannot read /no/such/ca.pem") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestTheCopyListsEveryTable(t *testing.T) {
	t.Parallel()
	s := opened(t, get(OpenSQLite(t.Context(), "", quiet)))
	schema := get(collect(t.Context(), s.db, scanText,
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('goose_db_version', 'sqlite_sequence', 'nodes') ORDER BY name`))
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
	to := opened(t, get(OpenPostgres(ctx, servicetest.Postgres(t), quiet, nil)))
	from := opened(t, get(OpenSQLite(ctx, t.TempDir(), quiet)))
	unplaced := create(t, from, "b", "unplaced")
	r := create(t, from, "a", "한별")
	r.Gold, r.Cell, r.Placed, r.Items = 1<<40, grid.Cell{X: 0, Y: 7}, true, []world.Stack{{Item: "axe", Count: 1}}
	r.Depths.Daily = world.Try{Day: christmas, Run: 1, Depth: 1}
	send(from, &r, unplaced)
	check(t, from.Flush())
	check(t, from.AddRecording(ctx, r.ID, christmas, time.Now(), []byte("\x00\xff"), 10))
	check(t, from.JoinParty(ctx, Member{ID: r.ID, Name: r.Name}, Member{ID: unplaced.ID, Name: unplaced.Name}))
	check(t, from.SetKeysRole(ctx, "a", Admin))
	check(t, from.KeepDraft(ctx, "a", "town.map", []byte("@")))
	check(t, from.AddVersion(ctx, "town.map", Version{At: time.Now(), Author: "ann", Data: []byte("@")}))
	get(from.NewLinkCode(ctx, "a"))
	check(t, from.Ignore(ctx, "a", Ignore{Name: "troll"}))
	get(from.AddReport(ctx, Report{Reporter: "ann", Name: "troll"}))
	check(t, from.SetOptions(ctx, "a", map[string]string{"bell": "on"}))
	check(t, from.Rule(ctx, Ruling{Kind: Ban, Subject: school, Label: "a school"}))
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
	benchmarkSaves(b, get(OpenPostgres(b.Context(), servicetest.Postgres(b), quiet, nil)))
}

func benchmarkSaves(b *testing.B, s *Store) {
	opened(b, s)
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
