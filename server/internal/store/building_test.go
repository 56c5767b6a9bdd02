package store

import (
	"errors"
	"fmt"
	"testing"
	"time"
)

func TestLinkedAccountsKeepTheirRolesAndDrafts(t *testing.T) {
	eachDatabase(t, func(t *testing.T, open func() *Store) {
		s, ctx := opened(t, open()), t.Context()
		create(t, s, "a", "ann")
		check(t, s.SetRole(ctx, get(s.Characters(ctx, "a"))[0].Account, Moderator))
		check(t, s.SetKeysRole(ctx, "b", Builder))
		check(t, s.KeepDraft(ctx, "b", "town.map", []byte("@\x00")))
		if get(s.Role(ctx, KeySubject("a"))).Has(Builder) || get(s.Role(ctx, KeySubject(""))) != 0 || get(s.Draft(ctx, "a", "town.map")) != nil {
			t.Error("one account has what is another's")
		}
		check(t, s.Link(ctx, "b", get(s.NewLinkCode(ctx, "a"))))
		all := get(s.Appointments(ctx))
		if len(all) != 1 || all[0].Name != "ann" || all[0].Role != Builder|Moderator || string(get(s.Draft(ctx, "a", "town.map"))) != "@\x00" {
			t.Errorf("the roles are %v", all)
		}
	})
}

func TestDraftsAndHistoryAreBounded(t *testing.T) {
	eachDatabase(t, func(t *testing.T, open func() *Store) {
		s, ctx := opened(t, open()), t.Context()
		check(t, s.SetKeysRole(ctx, "a", Builder))
		check(t, s.KeepDraft(ctx, "a", "a.map", []byte("@")))
		check(t, s.KeepDraft(ctx, "a", "b.map", make([]byte, maxDraftBytes-1)))
		if err := s.KeepDraft(ctx, "a", "a.map", []byte("@.")); !errors.Is(err, ErrTooManyDrafts) || string(get(s.Draft(ctx, "a", "a.map"))) != "@" {
			t.Errorf("one byte too many gave %v", err)
		}
		check(t, s.KeepDraft(ctx, "a", "b.map", nil))
		check(t, s.KeepDraft(ctx, "a", "a.map", []byte("@.")))

		check(t, s.AddVersion(ctx, "b.map", Version{At: time.Now()}))
		for i := range maxVersions + 2 {
			check(t, s.AddVersion(ctx, "a.map", Version{At: time.Now(), Author: "ann", Data: fmt.Append(nil, i+1)}))
		}
		if all := get(s.Versions(ctx, "a.map")); len(all) != maxVersions || all[0].Number != 22 || string(all[0].Data) != "22" || len(get(s.Versions(ctx, "b.map"))) != 1 {
			t.Errorf("the history is %v", all)
		}
	})
}
