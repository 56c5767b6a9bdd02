package e2e

import (
	"fmt"
	"testing"
)

func TestTheMarkerMovesWithTheAnswerToACommand(t *testing.T) {
	t.Parallel()
	ann := spawn(t, t.TempDir(), "--maps", draw(t, map[string]string{
		"world.toml": "[[story.quest]]\nid = \"hermit\"\ngoal = \"Find the Hermit\"\nroom = \"chute\"\ntalk = \"Hermit\"",
		"chute": `+++
[legend]
"c" = { crate = true }
"_" = { plate = "weight", by = "crate" }
"W" = { door = "Grate", when = "weight" }
"L" = { lever = "gate" }
"G" = { door = "Gate", when = "gate" }
"H" = { npc = "Hermit", says = ["At last."] }
+++
#@c.._#
#W#####
#.L####
#G.H###`,
	})).robot("ann")
	for _, want := range [][2]int{{2, 0}, {3, 0}, {4, 0}, {2, 2}, {3, 3}} {
		if ann.Me.GoalCell == nil || *ann.Me.GoalCell != want {
			t.Fatalf("the marker is on %v, not %v", ann.Me.GoalCell, want)
		}
		ann.try(fmt.Sprint("goto ", want[0], want[1]))
	}
	wantText(t, ann.heard(), "At last.")
}
