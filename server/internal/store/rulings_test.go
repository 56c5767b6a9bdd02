package store

import (
	"errors"
	"maps"
	"net/netip"
	"slices"
	"testing"
	"time"
)

var school = RangeSubject(netip.MustParsePrefix("192.0.2.0/24"))

func TestRulingsFindKeysAccountsAndAddresses(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, later := t.Context(), time.UnixMilli(now()).Add(time.Hour)
		ann := create(t, s, "SHA256:a/nn", "ann")
		muted := Ruling{Kind: Mute, Subject: AccountSubject(ann.Account), Label: "ann", Reason: "spam", Until: later}
		for _, r := range []Ruling{
			{Kind: Mute, Subject: muted.Subject, Label: "ann", Reason: "to be replaced"},
			muted,
			{Kind: Allow, Subject: KeySubject("SHA256:b/ob"), Label: "bob"},
			{Kind: Ban, Subject: school, Label: "a school"},
			{Kind: Ban, Subject: KeySubject("SHA256:b/ob"), Label: "over", Until: time.UnixMilli(1)},
		} {
			check(t, s.Rule(ctx, r))
		}
		want := func(key, ip string, kinds ...string) {
			t.Helper()
			if got := slices.Sorted(maps.Keys(get(s.Standing(ctx, key, netip.MustParseAddr(ip))))); !slices.Equal(got, kinds) {
				t.Errorf("%q at %s is under %v; want %v", key, ip, got, kinds)
			}
		}
		want("SHA256:a/nn", "192.0.2.9", Ban, Mute)
		want("SHA256:b/ob", "198.51.100.1", Allow)
		want("", "198.51.100.1")
		if all := get(s.Rulings(ctx)); len(all) != 3 || all[2] != muted {
			t.Errorf("in force: %+v", all)
		}

		// Linking to a clean account is no way out.
		check(t, s.Link(ctx, "SHA256:a/nn", get(s.NewLinkCode(ctx, "SHA256:clean"))))
		want("SHA256:a/nn", "198.51.100.1", Mute)

		check(t, s.Lift(ctx, Ban, school))
		want("", "192.0.2.9")
	})
}

func TestAKeyIsNeverTakenForARange(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		for _, key := range []string{"github/ann", "0.0.0.0/0"} {
			check(t, s.Rule(t.Context(), Ruling{Kind: Allow, Subject: KeySubject(key)}))
			ip := netip.MustParseAddr("192.0.2.1")
			if len(get(s.Standing(t.Context(), "bob", ip))) != 0 || len(get(s.Standing(t.Context(), key, ip))) != 1 {
				t.Errorf("the ruling on the key %s is not on that key alone", key)
			}
		}
	})
}

func TestTheMigrationGivesOldSubjectsTheirKinds(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		for _, undo := range []string{
			`DROP TABLE nodes`, `DROP INDEX characters_by_holder`, `ALTER TABLE rulings DROP COLUMN subject_kind`,
			`ALTER TABLE characters DROP COLUMN holder`, `ALTER TABLE characters DROP COLUMN wanted`, `ALTER TABLE characters DROP COLUMN seized`,
		} {
			get(s.db.Exec(undo))
		}
		want := map[string]string{"account:7": "account", "SHA256:a/b": "key", "github/ann": "key", "abc/12": "key", "10.0.0.0/8": "range", "2001:db8::/64": "range"}
		for subject := range want {
			get(s.db.Exec(`INSERT INTO rulings (kind, subject, label, reason, until) VALUES ('ban', $1, '', '', 0)`, subject))
		}
		get(s.db.Exec(string(get(migrations.ReadFile("migrations/00002_holders.sql")))))
		got := map[string]string{}
		for _, r := range get(s.Rulings(t.Context())) {
			got[r.Subject.Name] = r.Subject.kind
		}
		if !maps.Equal(got, want) {
			t.Errorf("the kinds are %v", got)
		}
	})
}

func TestLinkingAndUnlinkingShedNoRuling(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, soon := t.Context(), time.Now().Add(time.Minute)
		ann, bob := AccountSubject(create(t, s, "a", "ann").Account), AccountSubject(create(t, s, "b", "bob").Account)
		for _, r := range []Ruling{
			{Kind: Mute, Subject: ann}, {Kind: Mute, Subject: bob, Until: soon},
			{Kind: Allow, Subject: ann, Until: soon}, {Kind: Allow, Subject: bob},
		} {
			check(t, s.Rule(ctx, r))
		}
		check(t, s.Link(ctx, "a", get(s.NewLinkCode(ctx, "b"))))
		if all := get(s.Rulings(ctx)); !slices.Equal(all, []Ruling{{Kind: Allow, Subject: bob}, {Kind: Mute, Subject: bob}}) {
			t.Errorf("in force: %+v; want the longer of each kind, once", all)
		}
		if err := s.RemoveKey(ctx, "b", "a"); !errors.Is(err, ErrUnderRuling) {
			t.Errorf("removing a muted key: %v", err)
		}
		check(t, s.Lift(ctx, Mute, bob))
		check(t, s.RemoveKey(ctx, "b", "a"))
	})
}

func TestARulingOnGuestsSparesOlderAccounts(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, ruling := t.Context(), Ruling{Kind: Mute, Subject: GuestsSubject(school.Range()), Label: "gus"}
		create(t, s, "old", "ann")
		check(t, s.Rule(ctx, ruling))
		get(s.db.Exec(`UPDATE accounts SET created_at = 1`))
		get(s.db.Exec(`UPDATE rulings SET made_at = 2`))
		create(t, s, "new", "bob")
		check(t, s.SetKeysRole(ctx, "staff", Moderator))
		check(t, s.Rule(ctx, ruling)) // which frees nobody
		for key, want := range map[string]int{"": 1, "unused": 1, "new": 1, "old": 0, "staff": 0} {
			there, away := get(s.Standing(ctx, key, netip.MustParseAddr("192.0.2.9"))), get(s.Standing(ctx, key, netip.MustParseAddr("198.51.100.1")))
			if len(there) != want || len(away) != 0 {
				t.Errorf("the key %q is under %v there, and %v elsewhere", key, there, away)
			}
		}
	})
}
