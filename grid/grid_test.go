package grid

import (
	"math/rand/v2"
	"testing"
)

func draw(rows ...string) *Grid {
	g := New(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, r := range row {
			g.Set(Cell{x, y}, map[rune]Terrain{'.': Floor, '#': Wall, '~': Water}[r])
		}
	}
	return g
}

func scatter(rng *rand.Rand) (*Grid, Cell, Cell) {
	g := New(2+rng.IntN(20), 2+rng.IntN(20))
	for i := range g.cells {
		g.cells[i] = []Terrain{Floor, Floor, Floor, Wall}[rng.IntN(4)]
	}
	a, b := g.cell(rng.Int32N(int32(len(g.cells)))), g.cell(rng.Int32N(int32(len(g.cells))))
	g.Set(a, Floor)
	g.Set(b, Floor)
	return g, a, b
}

func TestCanGo(t *testing.T) {
	b := NewBoard(draw("..#~."))
	b.Place(7, Cell{1, 0})
	for x, want := range map[int]bool{-1: false, 0: true, 1: false, 2: false, 3: false, 4: true, 5: false} {
		if got := b.CanGo(Cell{x, 0}); got != want {
			t.Errorf("CanGo(%d,0) = %v", x, got)
		}
	}
}

func TestFirstMoveForACellWins(t *testing.T) {
	b := NewBoard(draw("..."))
	left, middle, right := Cell{0, 0}, Cell{1, 0}, Cell{2, 0}
	b.Place(1, left)
	b.Place(2, right)
	if !b.ApplyMove(left, middle) || b.ApplyMove(right, middle) {
		t.Fatal("the first move must win and the second lose")
	}
	if got := [3]ID{b.Occupant(left), b.Occupant(middle), b.Occupant(right)}; got != [3]ID{0, 1, 2} {
		t.Errorf("occupants = %v", got)
	}
}

// flood counts steps by plain breadth-first search, as the reference for Path.
func flood(g *Grid, from Cell) map[Cell]int {
	steps := map[Cell]int{from: 0}
	for queue := []Cell{from}; len(queue) > 0; queue = queue[1:] {
		for _, d := range Dirs() {
			n := queue[0].Step(d, 1)
			if _, seen := steps[n]; !seen && g.Walkable(n) {
				steps[n] = steps[queue[0]] + 1
				queue = append(queue, n)
			}
		}
	}
	return steps
}

func TestPathIsShortest(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		g, from, to := scatter(rng)
		f := NewFinder(g)
		f.Path(to, from, g.Walkable, 5) // leaves the buffers dirty
		want, reachable := flood(g, from)[to]
		path, ok := f.Path(from, to, g.Walkable, 0)
		if ok != reachable || len(path) != want {
			t.Fatalf("%v to %v: %d steps, %v; want %d, %v", from, to, len(path), ok, want, reachable)
		}
		for _, c := range path {
			if from.Distance(c) != 1 || !g.Walkable(c) {
				t.Fatalf("bad step %v to %v", from, c)
			}
			from = c
		}
	}
}

func TestPathIsBoundedAndReusesBuffers(t *testing.T) {
	g := draw(".#...", ".#.#.", "...#.")
	f, pass := NewFinder(g), g.Walkable
	if _, ok := f.Path(Cell{0, 0}, Cell{4, 2}, pass, 5); ok {
		t.Error("found a 10-step path by looking at 5 cells")
	}
	if n := testing.AllocsPerRun(10, func() { f.Path(Cell{0, 0}, Cell{4, 2}, pass, 0) }); n != 0 {
		t.Errorf("a search allocates %v times", n)
	}
}

func TestNearestWalksRoundWalls(t *testing.T) {
	g := draw(".#.", "...", "...")
	got, ok := NewFinder(g).Nearest(Cell{0, 0}, g.Walkable, func(c Cell) bool { return c == Cell{2, 0} || c == Cell{1, 2} })
	if !ok || got != (Cell{1, 2}) {
		t.Errorf("got %v, %v", got, ok)
	}
}

func TestSight(t *testing.T) {
	g := draw(".~.#.", "#....")
	if !g.InSight(Cell{0, 0}, Cell{2, 0}) || g.InSight(Cell{0, 0}, Cell{4, 0}) {
		t.Error("sight must cross water and stop at walls")
	}
	if draw(".#", "#.").InSight(Cell{0, 0}, Cell{1, 1}) {
		t.Error("sight slipped between two corners")
	}
	rng := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		if g, a, b := scatter(rng); g.InSight(a, b) != g.InSight(b, a) {
			t.Fatalf("sight between %v and %v is one-way", a, b)
		}
	}
}
