package rules

import "github.com/cango/cango/grid"

// Disc returns the cells within radius of centre that a blast there reaches: a
// square with its corners cut, less what walls shelter.
func Disc(terrain *grid.Grid, centre grid.Cell, radius int) []grid.Cell {
	var cells []grid.Cell
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			c := grid.Cell{X: centre.X + dx, Y: centre.Y + dy}
			if dx*dx+dy*dy <= radius*radius+radius && terrain.At(c).Crossable() && terrain.InSight(centre, c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// Line returns up to reach cells from the one after start, as far as a wall.
func Line(terrain *grid.Grid, start grid.Cell, d grid.Dir, reach int) []grid.Cell {
	var cells []grid.Cell
	for n := 1; n <= reach && terrain.At(start.Step(d, n)).Crossable(); n++ {
		cells = append(cells, start.Step(d, n))
	}
	return cells
}
