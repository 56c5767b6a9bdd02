package grid_test

import (
	"fmt"

	"github.com/cango/cango/grid"
)

func Example() {
	g := grid.New(3, 2)
	for i := range 6 {
		g.Set(grid.Cell{X: i % 3, Y: i / 3}, grid.Floor)
	}
	board := grid.NewBoard(g)
	board.Place(1, grid.Cell{X: 1, Y: 0})

	fmt.Println(board.CanGo(grid.Cell{X: 1, Y: 0}))
	path, _ := grid.NewFinder(g).Path(grid.Cell{X: 0, Y: 0}, grid.Cell{X: 2, Y: 0}, board.CanGo, 0)
	fmt.Println(path)
	// Output:
	// false
	// [0,1 1,1 2,1 2,0]
}
