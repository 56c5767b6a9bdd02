package solve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/maps/internal/solve"
)

func TestPastItsBoundItGivesUpAndDoesNotGuess(t *testing.T) {
	t.Parallel()
	m, err := maps.Parse("a.map", strings.NewReader(`+++
forbid = ["jump", "teleport"]
[legend]
L = { lever = "a", for = "1s" }
M = { lever = "b", for = "300ms" }
N = { lever = "c" }
A = { door = "Gate", when = "a" }
B = { door = "Gate", when = "b" }
C = { door = "Gate", when = "c" }
+++
L@..A.....B..C.N
#####M##########`))
	if err != nil {
		t.Fatal(err)
	}
	room, cached := &solve.Room{Name: "a", Grid: m.Grid, Start: m.Start, Room: wiring.Of(m)}, new(solve.Cache)
	for _, room.Cache = range []*solve.Cache{nil, cached} {
		verdicts := map[string]int{}
		for work := 0; work < 40_000; work += 20 {
			var verdict string
			for _, f := range solve.Within(work, []*solve.Room{room}, "a", rules.Default()).Findings {
				verdict += fmt.Sprint(f.Code, " ", f.Cell, "; ")
			}
			verdicts[verdict]++
		}
		if len(verdicts) != 2 || verdicts["gave-up 1,0; "] == 0 || verdicts["locked-out 13,0; needs-company 10,0; "] == 0 {
			t.Errorf("got %v", verdicts)
		}
	}
}
