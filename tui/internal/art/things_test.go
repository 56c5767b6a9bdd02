package art

import (
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

func TestThingsCanBeToldApartInASCIIWithoutColour(t *testing.T) {
	t.Parallel()
	taken := map[string]bool{spelled(Portal.Draw): true}
	for _, variants := range ThemeNamed("").tiles {
		for _, tile := range variants {
			taken[spelled(tile.Draw)] = true
		}
	}
	for kind := range looks {
		for _, facing := range grid.Dirs() {
			taken[spelled(Figure(kind, "x", facing).Draw)] = true
		}
	}
	for kind, pair := range things {
		for i, tile := range pair {
			// Every open door is one thing, an open seal is its portal, and a sign has one state.
			if i == 1 && (kind.IsDoor() && kind != rules.Door || kind == rules.Seal || kind == rules.Sign) {
				continue
			}
			if taken[spelled(tile.Draw)] {
				t.Errorf("thing %d is drawn as %q, and so is something else", kind.Subtype(), spelled(tile.Draw))
			}
			taken[spelled(tile.Draw)] = true
		}
	}
}

func TestEveryColourOfTheRulesHasACoat(t *testing.T) {
	t.Parallel()
	for _, colour := range rules.Colours {
		if _, known := coats[colour]; !known {
			t.Errorf("%s has none", colour)
		}
	}
}
