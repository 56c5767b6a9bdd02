package game

import (
	"slices"
	"testing"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/proto"
)

func TestTodaysNewsBreaksBetweenSentences(t *testing.T) {
	t.Parallel()
	const led, next = "Today's run is led by ann, bob and cat, floor 3 in 4:05.", "The next is in 3h 06m."
	c := &client.Client{Welcome: &proto.S_Welcome{Daily: led + " " + next}, Replica: client.NewReplica(nil)}
	for width, want := range map[int][]string{72: {led, next}, 90: {led + " " + next}} {
		var got []string
		for _, line := range newTitle(c, Options{}, new(Preferences)).notes(width) {
			got = append(got, line.text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("in %d columns the lines are %q, not %q", width, got, want)
		}
	}
}
