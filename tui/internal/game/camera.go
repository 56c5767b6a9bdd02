package game

import (
	"cmp"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/screen"
)

// camera is the part of the map that is on screen.
type camera struct {
	// corner is the cell at the top left of view.
	corner grid.Cell
	view   screen.Rect
	// rows is how many at the top of view are not covered by a box or the ribbon.
	rows int
	// centred is false until the camera has found MyPlayer in this room.
	centred bool
}

// follow keeps me near the middle, and within the top rows that no box covers. It
// returns the viewport that covers the screen.
func (c *camera) follow(me grid.Cell, g *grid.Grid, view screen.Rect, uncovered int) (viewX, viewY int) {
	if c.view != view || !c.centred {
		c.corner, c.view, c.centred = grid.Cell{X: me.X - view.W/4, Y: me.Y - view.H/2}, view, true
	}
	c.corner.X, viewX = track(c.corner.X, me.X, view.W/2, g.Width(), limits.ViewX)
	c.corner.Y, viewY = track(c.corner.Y, me.Y, view.H, g.Height(), limits.ViewY)
	if uncovered < view.H {
		c.corner.Y = max(c.corner.Y, me.Y+1+min(clearRows, uncovered)/2-uncovered)
	}
	c.rows = uncovered
	return viewX, viewY
}

// giveRow gives up the last row in sight, and returns where that is.
func (c *camera) giveRow(me grid.Cell) screen.Rect {
	c.rows--
	c.corner.Y = max(c.corner.Y, me.Y+1-c.rows)
	return screen.Rect{X: c.view.X, Y: c.view.Y + c.rows, W: c.view.W, H: 1}
}

// inSight returns the part of the view that nothing covers.
func (c *camera) inSight() screen.Rect {
	return screen.Rect{X: c.view.X, Y: c.view.Y, W: c.view.W, H: c.rows}
}

// compass is indexed by the signs of the rows and of the columns to go, each plus one.
var compass = [3][3]rune{{'↖', '↑', '↗'}, {'←', 0, '→'}, {'↙', '↓', '↘'}}

// toward returns the cell in sight that is nearest to another, and the way on from there, or 0 if they are one.
func (c *camera) toward(to grid.Cell) (edge grid.Cell, arrow rune) {
	edge.X = min(max(to.X, c.corner.X), c.corner.X+c.view.W/2-1)
	edge.Y = min(max(to.Y, c.corner.Y), c.corner.Y+c.rows-1)
	return edge, compass[cmp.Compare(to.Y, edge.Y)+1][cmp.Compare(to.X, edge.X)+1]
}

// track is follow along one axis, on which the screen shows span of size cells.
func track(first, me, span, size, maxView int) (newFirst, view int) {
	// A little slack keeps the ground still while dodging, and saves bytes.
	slack, centred := span/8, me-span/2
	first = min(max(first, centred-slack), centred+slack)
	if size <= span {
		first = (size - span) / 2
	} else {
		first = min(max(first, 0), size-span)
	}
	// Never show a cell so far off that the server would not say who is on it.
	if size-1-me > maxView {
		first = min(first, me+maxView-span+1)
	}
	if me > maxView {
		first = max(first, me-maxView)
	}
	view = max(me-max(first, 0), min(first+span, size)-1-me, span/2+slack)
	return first, min((view+2)&^1, maxView) // rounded up, so that it seldom changes
}

// place returns where a spot is on screen, and whether both of its columns are in sight.
func (c *camera) place(s client.Spot) (x, y int, visible bool) {
	x, y = s.Column-2*c.corner.X, s.Row-c.corner.Y
	return c.view.X + x, c.view.Y + y, x >= 0 && x+1 < c.view.W && y >= 0 && y < c.rows
}

// inSight reports whether any of o is on screen.
func (p *play) inSight(o *client.Object) bool {
	_, _, visible := p.camera.place(o.Shown)
	if !visible && o.Size > 1 {
		_, _, visible = p.camera.place(client.SpotOf(o.Nearest(p.Me.Body.Cell)))
	}
	return visible
}
