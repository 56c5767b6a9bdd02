package store

import (
	"errors"
	"fmt"
	"testing"
)

func TestLinkingKeepsTheBoundsOnParcelsAndReports(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		ann, pest := create(t, s, "a", "ann"), create(t, s, "p", "pest")
		for range MaxParcelsBetween {
			send(s, &pest, ann)
		}
		check(t, s.Flush())
		for i := range maxReportsFrom {
			get(s.AddReport(ctx, Report{ReporterMark: AccountMark(pest.Account), Name: fmt.Sprint(i)}))
		}

		check(t, s.Link(ctx, "p", get(s.NewLinkCode(ctx, "fresh"))))
		if _, err := s.Address(ctx, pest.ID, "ann"); !errors.Is(err, ErrTooManyBetween) {
			t.Errorf("one more parcel: %v", err)
		}
		mark := AccountMark(get(s.Account(ctx, "p")).ID)
		if _, err := s.AddReport(ctx, Report{ReporterMark: mark, Name: "ann"}); !errors.Is(err, ErrTooManyReported) {
			t.Errorf("one more report: %v", err)
		}
	})
}
