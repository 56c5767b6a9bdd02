package game

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
)

// camera is the part of the map that is on screen.
type camera struct {
	// corner is the cell at the top left of view.
	corner grid.Cell
	view   screen.Rect
	// centred is false until the camera has found MyPlayer in this room.
	centred bool
}

// follow keeps me near the middle, and within the top rows that no box covers. It
// returns the viewport that covers the screen.
func (c *camera) follow(me grid.Cell, g *grid.Grid, view screen.Rect, uncovered int) (viewX, viewY int) {
	if c.view != view || !c.centred {
		c.corner, c.view, c.centred = grid.Cell{X: me.X - view.W/4, Y: me.Y - view.H/2}, view, true
	}
	c.corner.X, viewX = track(c.corner.X, me.X, view.W/2, g.Width(), maxViewX)
	c.corner.Y, viewY = track(c.corner.Y, me.Y, view.H, g.Height(), maxViewY)
	if uncovered < view.H {
		c.corner.Y = max(c.corner.Y, me.Y+1+min(clearRows, uncovered)/2-uncovered)
	}
	return viewX, viewY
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

// place returns where a spot is on screen, and whether both of its columns are in view.
func (c *camera) place(s client.Spot) (x, y int, visible bool) {
	x, y = s.Column-2*c.corner.X, s.Row-c.corner.Y
	return c.view.X + x, c.view.Y + y, x >= 0 && x+1 < c.view.W && y >= 0 && y < c.view.H
}

// topMiddle returns the spot in the middle of the view's second row.
func (c *camera) topMiddle() client.Spot {
	return client.Spot{Column: 2*c.corner.X + c.view.W/2 - 1, Row: c.corner.Y + 1}
}
