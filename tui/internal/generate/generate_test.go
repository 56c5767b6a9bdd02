package generate

import (
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/shape"
)

func TestMapsAreWholeWalledAndRepeatable(t *testing.T) {
	t.Parallel()
	for name, generate := range map[string]func(int, int, uint64) shape.Clip{"empty": Empty, "cave": Cave, "rooms": Rooms} {
		for seed := range 100 {
			w, h := MinSide+seed*7%60, MinSide+seed*3%40
			rows := generate(w, h, uint64(seed))
			text, walled := "", true
			for y, row := range rows {
				text += string(row) + "\n"
				walled = walled && row[0] == '#' && row[w-1] == '#' && (y%(h-1) != 0 || string(row) == strings.Repeat("#", w))
			}
			report := maps.Checker{}.CheckText("a.map", []byte(text), nil)
			if len(report.Findings) > 0 || report.Regions != 1 || !walled || len(rows) != h {
				t.Fatalf("%s, seed %d: %d regions, %v\n%s", name, seed, report.Regions, report.Findings, text)
			}
			if !slices.EqualFunc(rows, generate(w, h, uint64(seed)), slices.Equal) {
				t.Fatalf("%s, seed %d: two different maps", name, seed)
			}
		}
	}
}
