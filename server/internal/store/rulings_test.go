package store

import (
	"maps"
	"net/netip"
	"slices"
	"testing"
	"time"
)

func TestRulingsFindKeysAccountsAndAddresses(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, later := t.Context(), time.UnixMilli(now()).Add(time.Hour)
		ann := create(t, s, "SHA256:a/nn", "ann")
		muted := Ruling{Kind: Mute, Subject: AccountSubject(ann.Account), Label: "ann", Reason: "spam", Until: later}
		for _, r := range []Ruling{
			{Kind: Mute, Subject: muted.Subject, Label: "ann", Reason: "to be replaced"},
			muted,
			{Kind: Allow, Subject: "SHA256:b/ob", Label: "bob"},
			{Kind: Ban, Subject: "192.0.2.0/24", Label: "a school"},
			{Kind: Ban, Subject: "SHA256:b/ob", Label: "over", Until: time.UnixMilli(1)},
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

		if !get(s.Lift(ctx, Ban, "", "a school")) || get(s.Lift(ctx, Ban, "192.0.2.0/24", "")) {
			t.Error("a ban is lifted by its label, once")
		}
		want("", "192.0.2.9")
	})
}
