package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cango/cango/server/internal/world"
)

// send saves a character with one gold less, and that in its outbox.
func send(s *Store, from *Record, to Record) {
	mail := &from.Mail
	from.Revision, from.Gold, mail.Sent = from.Revision+1, from.Gold-1, mail.Sent+1
	mail.Outbox = append(slices.Clip(mail.Outbox), world.Parcel{
		ParcelID: world.ParcelID{Sender: from.ID, Number: mail.Sent},
		Receiver: to.ID, From: from.Name, To: to.Name, Goods: world.Goods{Item: "gold", Count: 1},
	})
	s.Save(*from)
}

// take saves a character with all that waits for it.
func take(t *testing.T, s *Store, r *Record) {
	for _, p := range get(s.Delivery(t.Context(), r.ID)).Parcels {
		r.Gold, r.Mail.Receipts = r.Gold+p.Goods.Count, append(slices.Clip(r.Mail.Receipts), p.ParcelID)
	}
	r.Revision++
	s.Save(*r)
}

// wantRows flushes, and compares each character's gold and the number of parcels in the database.
func wantRows(t *testing.T, s *Store, want string) {
	t.Helper()
	check(t, s.Flush())
	wantStored(t, s, want)
}

func wantStored(t *testing.T, s *Store, want string) {
	t.Helper()
	gold := get(query(t.Context(), s, scanText, `SELECT name || ' ' || gold FROM characters ORDER BY name`))
	if got := fmt.Sprint(gold, " ", len(dump(t, s, "parcels"))); got != want {
		t.Fatalf("the database has %s; want %s", got, want)
	}
}

// unhurried keeps a store from saving by itself.
func unhurried(s *Store) *Store {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flushDue = true
	return s
}

func TestALateOrRepeatedSaveMovesNoParcel(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		unhurried(s)
		ann, bob := create(t, s, "a", "ann"), create(t, s, "b", "bob")
		send(s, &ann, bob)
		sending := s.batch()
		get(s.write(t.Context(), sending)) // and its answer is lost
		wantRows(t, s, "[ann -1 bob 0] 1")
		take(t, s, &bob)
		taking := s.batch()
		wantRows(t, s, "[ann -1 bob 1] 0")
		get(s.write(t.Context(), sending))
		wantRows(t, s, "[ann -1 bob 1] 0")

		send(s, &ann, bob)
		overtaken := s.batch()
		send(s, &ann, bob)
		wantRows(t, s, "[ann -3 bob 1] 2")
		for _, late := range [][]save{overtaken, sending, taking} {
			get(s.write(t.Context(), late))
			wantRows(t, s, "[ann -3 bob 1] 2")
		}
		s.Save(ann)
		s.Save(bob)
		if batch := s.batch(); len(batch) != 2 || slices.ContainsFunc(batch, save.hasMail) {
			t.Errorf("with all their mail stored, their saves are %+v", batch)
		}
	})
}

func TestASaveAndItsMailAreWrittenTogetherOrNotAtAll(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		unhurried(s)
		ann, bob, cat := create(t, s, "a", "ann"), create(t, s, "b", "bob"), create(t, s, "c", "cat")
		send(s, &ann, bob)
		wantRows(t, s, "[ann -1 bob 0 cat 0] 1")
		send(s, &ann, bob)
		take(t, s, &bob)
		cat.Revision, cat.Gold = 1, 7
		s.Save(cat)
		get(s.db.Exec(`ALTER TABLE parcels RENAME TO away`))
		if s.Flush() == nil {
			t.Error("there was no error")
		}
		get(s.db.Exec(`ALTER TABLE away RENAME TO parcels`))
		wantStored(t, s, "[ann -1 bob 0 cat 7] 1")
		wantRows(t, s, "[ann -2 bob 1 cat 7] 1")
	})
}

func TestARefusedSaveMovesNoParcel(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		unhurried(s)
		ann, bob := create(t, s, "a", "ann"), create(t, s, "b", "bob")
		send(s, &ann, bob)
		wantRows(t, s, "[ann -1 bob 0] 1")
		take(t, s, &bob)
		send(s, &ann, bob)
		send(s, &ann, bob)
		get(s.db.Exec(`UPDATE characters SET seized = fence, fence = fence + 1, holder = -1`))
		wantRows(t, s, "[ann -1 bob 0] 1")
		s.Release(ann.ID)
		s.Release(bob.ID)
	})
}

func TestParcelsOutlastTheirSendersAndReturnFromTheDeleted(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		unhurried(s)
		ann, bob, cat := create(t, s, "a", "ann"), create(t, s, "b", "bob"), create(t, s, "c", "cat")
		send(s, &ann, bob)
		wantRows(t, s, "[ann -1 bob 0 cat 0] 1")
		var told []Notice
		s.OnParcels(func(n []Notice) { told = n }, func([]Notice) {})
		check(t, s.Delete(ctx, bob.ID))
		if want := []Notice{{"ann", ann.Mail.Outbox[0].ParcelID}}; !slices.Equal(told, want) {
			t.Errorf("the notices are %v; want %v", told, want)
		}
		send(s, &ann, bob) // addressed before he went
		heir := create(t, s, "d", "bob")
		if back := get(s.Delivery(ctx, ann.ID)).Parcels; len(back) != 2 || !back[0].Returned || !back[1].Returned {
			t.Errorf("ann is to have %+v", back)
		}
		take(t, s, &heir)
		take(t, s, &ann)
		wantRows(t, s, "[ann 0 bob 0 cat 0] 0")

		send(s, &ann, cat)
		send(s, &ann, heir)
		check(t, s.Delete(ctx, ann.ID)) // with both unsaved
		take(t, s, &cat)
		wantRows(t, s, "[bob 0 cat 1] 1")
		check(t, s.Delete(ctx, heir.ID))
		wantRows(t, s, "[cat 1] 0")
	})
}

func TestWhoCanBeGivenTo(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		wantAddress := func(from Record, name string, want error) {
			t.Helper()
			if _, err := s.Address(t.Context(), from.ID, name); !errors.Is(err, want) {
				t.Fatalf("from %s to %s: %v; want %v", from.Name, name, err, want)
			}
		}
		flood := func(from *Record, to Record) {
			for range MaxParcelsBetween {
				send(s, from, to)
			}
			check(t, s.Flush())
		}
		ann, pest, twin := create(t, s, "a", "ann"), create(t, s, "p", "pest"), create(t, s, "p", "twin")
		wantAddress(pest, "ANN", nil)
		wantAddress(pest, "nobody", ErrNoReceiver)
		wantAddress(pest, "Pest", ErrOwnGift)
		check(t, s.Ignore(t.Context(), "p", Ignore{"ann", AccountMark(ann.Account)}))
		wantAddress(ann, "twin", ErrIgnored)
		wantAddress(create(t, s, "a", "second"), "twin", ErrIgnored)

		flood(&pest, ann)
		wantAddress(twin, "ann", ErrTooManyBetween)
		flood(&twin, ann) // addressed before the others were stored
		if back := get(s.Delivery(t.Context(), twin.ID)).Parcels; len(back) != MaxParcelsBetween {
			t.Errorf("%d came back", len(back))
		}
		take(t, s, &twin)
		for i := 1; i < MaxParcelsFor/MaxParcelsBetween; i++ {
			other := create(t, s, fmt.Sprint(i), fmt.Sprint("other", i))
			wantAddress(other, "ann", nil)
			flood(&other, ann)
			wantAddress(pest, other.Name, nil)
			flood(&pest, other)
		}
		last := create(t, s, "l", "last")
		wantAddress(last, "ann", ErrTooManyFor)
		wantAddress(pest, "last", ErrTooManyFrom)
	})
}

func TestParcelsAreInABackup(t *testing.T) {
	t.Parallel()
	s, dir := opened(t, get(OpenSQLite(t.Context(), t.TempDir(), quiet))), t.TempDir()
	ann, bob := create(t, s, "a", "ann"), create(t, s, "b", "bob")
	send(s, &ann, bob)
	check(t, s.Snapshot(t.Context(), filepath.Join(dir, File)))
	restored := opened(t, get(OpenSQLite(t.Context(), dir, quiet)))
	ann = get(restored.Claim(t.Context(), ann.ID))
	send(restored, &ann, bob)
	wantRows(t, restored, "[ann -2 bob 0] 2")
}
