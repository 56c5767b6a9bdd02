package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/cango/cango/server/internal/world"
)

func TestAnOldSaveKeepsItsLookAlikesAndItsIgnores(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), openSteady(":memory:?")
	get(get(goose.NewProvider(goose.DialectSQLite3, db, get(fs.Sub(migrations, "migrations")))).UpTo(ctx, 1))
	get(db.Exec(`INSERT INTO accounts VALUES (1, 0), (2, 0); INSERT INTO account_keys VALUES ('a', 1, 0), ('b', 2, 0);
		INSERT INTO characters (id, account_id, name, name_key, class, played_at) VALUES (1, 1, 'coco', 'coco', 'mage', 0), (2, 2, 'сосо', 'сосо', 'mage', 0);
		INSERT INTO ignores VALUES (1, 'сосо'), (1, 'gone')`))
	s := opened(t, get(New(ctx, db, 0, quiet, nil)))
	if got := namesOf(get(s.Top(ctx, 9))); len(got) != 2 {
		t.Errorf("the characters are %v", got)
	}
	if _, err := s.Create(ctx, "c", "c0c0", "mage"); !errors.Is(err, ErrNameTaken) {
		t.Errorf("a third look-alike: %v", err)
	}
	if got := get(s.Ignored(ctx, "a")); !slices.Equal(got, []Ignore{{"gone", ""}, {"сосо", AccountMark(2)}}) {
		t.Errorf("the ignores are %v", got)
	}
}

func TestOnlyOneOfManyLookAlikesIsMade(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		var made atomic.Int32
		var all sync.WaitGroup
		for _, name := range []string{"coco", "сосо", "c0co", "coc0", "c0c0"} {
			all.Go(func() {
				if _, err := s.Create(t.Context(), name, name, "mage"); err == nil {
					made.Add(1)
				}
			})
		}
		if all.Wait(); made.Load() != 1 {
			t.Errorf("%d were made", made.Load())
		}
	})
}

func TestARenameOutlastsWhatIsInMemory(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, r := t.Context(), create(t, s, "a", "rude")
		r.Depths.Daily = world.Try{Day: christmas, Run: 1, Depth: 1, Company: "ruder, rude"}
		r.Revision++
		s.Save(r)
		check(t, s.Flush())
		check(t, s.Rename(ctx, r, "Kind"))
		if try := get(s.Leader(ctx, christmas)); try.Name != "Kind" || try.Company != "ruder, Kind" {
			t.Errorf("the board has %+v", try)
		}
		if listed, claimed := get(s.Characters(ctx, "a"))[0].Name, get(s.Claim(ctx, r.ID)).Name; listed != "Kind" || claimed != "Kind" {
			t.Errorf("it is listed as %s, and played as %s", listed, claimed)
		}
	})
}

func TestLinkingKeepsOptionsAndWhoIsIgnored(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, pest, chosen := t.Context(), create(t, s, "pest", "pest"), map[string]string{"keys": "dvorak"}
		create(t, s, "ann", "ann")
		check(t, s.Ignore(ctx, "ann", Ignore{"pest", AccountMark(pest.Account)}))
		check(t, s.SetOptions(ctx, "pest", chosen))
		check(t, s.SetOptions(ctx, "third", map[string]string{"keys": "azerty"}))
		for _, key := range []string{"pest", "third"} {
			check(t, s.Link(ctx, key, get(s.NewLinkCode(ctx, "clean"))))
		}
		if got := get(s.Options(ctx, "third")); !maps.Equal(got, chosen) {
			t.Errorf("the options are %v", got)
		}
		if got := get(s.Ignored(ctx, "ann")); got[0].Mark != AccountMark(get(s.Account(ctx, "clean")).ID) {
			t.Errorf("she ignores %v", got)
		}
	})
}

func TestReportsAreBoundedAndExpire(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		for i := range maxReportsFrom {
			get(s.AddReport(ctx, Report{ReporterMark: "key:a", Name: fmt.Sprint(i)}))
		}
		for name, want := range map[string]error{"0": ErrReported, "more": ErrTooManyReported} {
			if _, err := s.AddReport(ctx, Report{ReporterMark: "key:a", Name: name}); !errors.Is(err, want) {
				t.Errorf("reporting %s: %v", name, err)
			}
		}
		check(t, s.CloseReport(ctx, 1, "ann"))
		create(t, s, "a", "ann")
		check(t, s.Ignore(ctx, "a", Ignore{"gus", GuestMark(netip.MustParsePrefix("192.0.2.1/32"))}))
		check(t, s.Expire(ctx, time.Now().Add(ReportLife-time.Hour)))
		if open, ignored := get(s.Reports(ctx, 0)), get(s.Ignored(ctx, "a")); len(open) != maxReportsFrom-1 || ignored[0].Mark != "" {
			t.Errorf("%d reports are open, and she ignores %v", len(open), ignored)
		}
		check(t, s.Expire(ctx, time.Now().Add(ReportLife+time.Hour)))
		if left := dump(t, s, "reports"); left != nil {
			t.Errorf("these were kept too long: %v", left)
		}
	})
}
