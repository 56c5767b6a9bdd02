package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cango/cango/server/internal/world"
)

func TestRecordingsAreKeptWholeWithinTheirSpace(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		record := func(name string, depth int, parts ...string) {
			r := create(t, s, name, name)
			r.Depths.Daily = world.Try{Day: christmas, Run: r.ID, Depth: depth}
			s.Save(r)
			check(t, s.Flush())
			for i, part := range slices.Backward(parts) {
				check(t, s.AddRecording(t.Context(), r.ID, christmas, time.UnixMilli(int64(i)), []byte(part), 10))
			}
		}
		wantKept := func(want string) {
			t.Helper()
			got := ""
			for _, run := range get(s.KeptRuns(t.Context(), 10)) {
				got += fmt.Sprintf("%s:%q ", run.Name, get(s.Recording(t.Context(), christmas, run.Name)))
			}
			if got != want {
				t.Errorf("it keeps %s; want %s", got, want)
			}
		}
		record("ann", 3, "a\x00", "\xffb")
		record("bob", 2, "cccc")
		wantKept(`ann:"a\x00\xffb" bob:"cccc" `)
		record("cat", 9, "dddd")
		wantKept(`cat:"dddd" ann:"a\x00\xffb" `)
		check(t, s.SetPrivate(t.Context(), "cat", true))
		check(t, s.AddRecording(t.Context(), get(s.Characters(t.Context(), "cat"))[0].ID, christmas, time.Now(), []byte("e"), 10))
		wantKept(`ann:"a\x00\xffb" `)
	})
}

func TestTheRecordingsThatGoAreTheWorstAndTheOldest(t *testing.T) {
	const hour, day = 3_600_000, 24 * 3_600_000
	one := func(name string, place int, age int64) kept {
		return kept{Try: Try{Name: name}, size: 1, place: place, endedAt: now() - age}
	}
	all := []kept{one("old", 0, 30*day), one("fifth", 4, hour), one("yesterday's", 0, day+hour), one("best", 0, hour), one("live", 50, 0), one("poor", keptPlaces, hour)}
	for space, want := range map[int64]string{100: "poor", 4: "poor old", 2: "yesterday's fifth poor old"} {
		var gone []string
		for _, k := range surplus(all, space) {
			gone = append(gone, k.Name)
		}
		if got := strings.Join(gone, " "); got != want {
			t.Errorf("in %d bytes, %q go; want %q", space, got, want)
		}
	}
}
