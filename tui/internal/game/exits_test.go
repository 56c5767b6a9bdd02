package game

import (
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/wire"
)

func TestEachOfTwoStairsHasItsOwnName(t *testing.T) {
	t.Parallel()
	const shop, treasure = "Down: a shop", "Down: treasure"
	for name, test := range map[string]struct {
		top string
		// second is the treasure's stair, and the rest are where the names begin, in columns and rows from the shop's.
		second, shop, treasure [2]int
	}{
		"side by side":        {dots(24), [2]int{2, 0}, [2]int{-10, -1}, [2]int{4, -1}},
		"the other way round": {dots(24), [2]int{-2, 0}, [2]int{0, -1}, [2]int{-16, -1}},
		"with gold above one": {dots(15) + "$" + dots(8), [2]int{2, 0}, [2]int{-10, 1}, [2]int{4, 1}},
		"one above the other": {dots(24), [2]int{0, 2}, [2]int{3, 0}, [2]int{3, 2}},
	} {
		s := newScene(t, test.top, dots(24), dots(24), dots(24), dots(24), "@"+dots(23))
		stair := grid.Cell{X: 11, Y: 1}
		s.Map.Exits = []wire.Exit{{Cell: stair, Title: shop}, {Cell: grid.Cell{X: stair.X + test.second[0], Y: stair.Y + test.second[1]}, Title: treasure}}
		shown := s.picture().String()
		lines := strings.Split(shown, "\n")
		x, y, _ := s.camera.place(client.SpotOf(stair))
		for title, at := range map[string][2]int{shop: test.shop, treasure: test.treasure} {
			if !slices.Equal([]rune(lines[y+at[1]])[x+at[0]:][:len(title)], []rune(title)) {
				t.Errorf("%s: %q is not at %v from its place:\n%s", name, title, at, shown)
			}
		}
	}
}
