package social

import (
	"testing"
	"time"
)

func TestTheDayIsThatOfUTC(t *testing.T) {
	for moment, want := range map[string]struct {
		day  uint64
		left string
	}{
		"2026-12-25T00:00:00Z":      {20261225, "24h 00m"},
		"2026-12-25T23:59:30Z":      {20261225, "0h 01m"},
		"2026-12-31T20:30:00-05:00": {20270101, "22h 30m"},
	} {
		now, err := time.Parse(time.RFC3339, moment)
		if err != nil || dayOf(now) != want.day || untilTomorrow(now) != want.left {
			t.Errorf("%s is on %d, with %s left (%v)", moment, dayOf(now), untilTomorrow(now), err)
		}
	}
}
