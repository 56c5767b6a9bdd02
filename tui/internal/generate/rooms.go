package generate

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

// minPlot is the least width and height that is set aside for one room.
const minPlot = 6

// Rooms returns rooms joined by corridors.
func Rooms(w, h int, seed uint64) shape.Clip {
	c := newCanvas(w, h, seed)
	start := c.divide(c.inside())
	c.rows[start.Y][start.X] = draft.Start
	return c.rows
}

// divide halves a plot until each part holds one room, joins the halves, and
// returns the middle of one of the rooms.
func (c *canvas) divide(plot shape.Area) grid.Cell {
	first, second := plot, plot
	switch w, h := plot.Size(); {
	case w > 2*minPlot && w >= h:
		wall := plot.Min.X + minPlot + c.IntN(w-2*minPlot)
		first.Max.X, second.Min.X = wall-1, wall+1
	case h > 2*minPlot:
		wall := plot.Min.Y + minPlot + c.IntN(h-2*minPlot)
		first.Max.Y, second.Min.Y = wall-1, wall+1
	default:
		return c.room(plot)
	}
	ends := [2]grid.Cell{c.divide(first), c.divide(second)}
	bend := grid.Cell{X: ends[0].X, Y: ends[1].Y}
	c.dig(shape.Between(ends[0], bend))
	c.dig(shape.Between(bend, ends[1]))
	return ends[c.IntN(2)]
}

func (c *canvas) room(plot shape.Area) grid.Cell {
	w, h := plot.Size()
	margin := func(side int) int { return c.IntN(side/4 + 1) }
	plot.Min.X, plot.Max.X = plot.Min.X+margin(w), plot.Max.X-margin(w)
	plot.Min.Y, plot.Max.Y = plot.Min.Y+margin(h), plot.Max.Y-margin(h)
	c.dig(plot)
	return grid.Cell{X: (plot.Min.X + plot.Max.X) / 2, Y: (plot.Min.Y + plot.Max.Y) / 2}
}
