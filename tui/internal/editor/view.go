package editor

import (
	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

const (
	// lookAhead is how many cells stay in sight beyond a cursor that keys move.
	lookAhead = 3
	// statusRows holds most findings whole.
	statusRows = 2
	// A window of fewer than lowWindow rows goes without the panel, and without gaps.
	lowWindow = 18
)

// view is where each part goes in the window, and what of the map is in sight.
type view struct {
	// A part that does not fit has no width.
	board, panel, status, hints screen.Rect
	// corner is the cell at the top left of the board. It is off the grid when
	// a small map lies in the middle.
	corner grid.Cell
}

// fit lays out the window, and keeps the map and the cursor on the board.
func (v *view) fit(window tea.WindowSizeMsg, d *draft.Draft, cursor grid.Cell) {
	w, h, side := window.Width, window.Height, 0
	switch {
	case h < lowWindow:
	case w >= 160:
		side = 44
	case w >= 120:
		side = 32
	case w >= 66:
		side = 24
	}
	// The column left of the board is for the cursor's bracket.
	v.board = screen.Rect{X: 1, Y: 1, W: (w - side - 1) &^ 1, H: h - 2 - statusRows}
	v.panel = screen.Rect{X: w - side, Y: 1, W: side, H: v.board.H}
	v.status = screen.Rect{X: 1, Y: h - 1 - statusRows, W: w - 2, H: statusRows}
	v.hints = screen.Rect{X: 1, Y: h - 1, W: w - 2, H: 1}
	v.follow(cursor, 0)
	v.confine(d)
}

// size returns how many cells the board shows.
func (v *view) size() (w, h int) { return max(v.board.W/2, 1), max(v.board.H, 1) }

// area returns the cells in sight.
func (v *view) area() shape.Area {
	w, h := v.size()
	return shape.Area{Min: v.corner, Max: grid.Cell{X: v.corner.X + w - 1, Y: v.corner.Y + h - 1}}
}

// follow scrolls as little as it takes to show c, and margin cells round it.
func (v *view) follow(c grid.Cell, margin int) {
	axis := func(corner, at, shown int) int {
		margin := min(margin, (shown-1)/2)
		return max(min(corner, at-margin), at+margin-shown+1)
	}
	w, h := v.size()
	v.corner = grid.Cell{X: axis(v.corner.X, c.X, w), Y: axis(v.corner.Y, c.Y, h)}
}

// confine stops the view at the edges of the map.
func (v *view) confine(d *draft.Draft) {
	axis := func(corner, side, shown int) int {
		if side <= shown {
			return (side - shown) / 2
		}
		return max(min(corner, side-shown), 0)
	}
	w, h := v.size()
	width, height := d.Size()
	v.corner = grid.Cell{X: axis(v.corner.X, width, w), Y: axis(v.corner.Y, height, h)}
}

// scroll moves the view by a notch, and returns the cell in sight that is nearest to the cursor.
func (v *view) scroll(dir grid.Dir, d *draft.Draft, cursor grid.Cell) grid.Cell {
	v.corner = v.corner.Step(dir, wheelStep)
	v.confine(d)
	a := v.area()
	return grid.Cell{X: max(min(cursor.X, a.Max.X), a.Min.X), Y: max(min(cursor.Y, a.Max.Y), a.Min.Y)}
}

// place returns the column and row of a cell.
func (v *view) place(c grid.Cell) (x, y int, visible bool) {
	return v.board.X + 2*(c.X-v.corner.X), v.board.Y + c.Y - v.corner.Y, v.area().Contains(c)
}

// cellAt is the reverse of place.
func (v *view) cellAt(x, y int) grid.Cell {
	return grid.Cell{X: v.corner.X + (x-v.board.X)>>1, Y: v.corner.Y + y - v.board.Y}
}
