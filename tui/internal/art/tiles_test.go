package art

import (
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
)

func spelled(draw func(*screen.Buffer, int, int)) string {
	b := screen.NewBuffer(2, 1)
	draw(b, 0, 0)
	ToASCII(b)
	return string([]rune{b.At(0, 0).Rune, b.At(1, 0).Rune})
}

func TestAPixelsShapeAloneShowsWhatBlocksTheWay(t *testing.T) {
	t.Parallel()
	shapes := map[[2]bool]string{{true, true}: " ·", {true, false}: "▄~", {false, true}: "▀~", {false, false}: "█≈"}
	for _, upper := range grid.Terrains() {
		for _, lower := range grid.Terrains() {
			if got := ThemeNamed("town").Pixels(upper, lower).Rune; !strings.ContainsRune(shapes[[2]bool{upper.Walkable(), lower.Walkable()}], got) {
				t.Errorf("%v above %v is %q", upper, lower, got)
			}
		}
	}
}

func TestRoadsWaterAndTheGoalStandOutInASCIIWithoutColour(t *testing.T) {
	t.Parallel()
	goal := spelled(Tile{Glyphs: [2]rune{'◆', ' '}}.Draw)[:1]
	for name, theme := range themes {
		road := spelled(theme.Sample(grid.Road, grid.Cell{}).Draw)
		for terrain, variants := range theme.tiles {
			for _, tile := range variants {
				if got := spelled(tile.Draw); (got == road) != (grid.Terrain(terrain) == grid.Road) || strings.Contains(got, goal) {
					t.Errorf("in the %s %v is %q, a road %q and the goal %q", name, grid.Terrain(terrain), got, road, goal)
				}
			}
		}
		mapped := ""
		for _, terrain := range []grid.Terrain{grid.Grass, grid.Road, grid.Water, grid.Wall} {
			mapped += spelled(theme.Pixels(terrain, terrain).Put)[:1]
		}
		if mapped != " .~#" {
			t.Errorf("on a map of the %s, grass, road, water and wall are %q", name, mapped)
		}
	}
}
