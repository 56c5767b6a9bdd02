package art

import (
	"testing"

	"github.com/cango/cango/grid"
)

func TestAPixelsShapeAloneShowsWhatBlocksTheWay(t *testing.T) {
	t.Parallel()
	shapes := map[[2]bool]rune{{true, true}: ' ', {true, false}: '▄', {false, true}: '▀', {false, false}: '█'}
	for _, upper := range grid.Terrains() {
		for _, lower := range grid.Terrains() {
			if got := ThemeNamed("town").Pixels(upper, lower).Rune; got != shapes[[2]bool{upper.Walkable(), lower.Walkable()}] {
				t.Errorf("%v above %v is %q", upper, lower, got)
			}
		}
	}
}
