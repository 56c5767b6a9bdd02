package game

import (
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/screen"
)

// widePanel holds any elite's name whole, where the board has no use for the columns.
const widePanel = 38

// minNearbyRows is the box with the target alone in it.
const minNearbyRows = 4

// layout is where each part of play goes in a window. A part that does not fit has no width.
type layout struct {
	top, board, panel, log, bottom screen.Rect
	// mine, roster and nearby are boxes of the panel. rosterRow stands in for the first if that does not fit.
	mine, roster, nearby, rosterRow screen.Rect
}

func newLayout(w, h, friends, skills int) layout {
	side := 0
	switch {
	case w >= 2*(2*limits.ViewX+1)+widePanel && h >= 18:
		side = widePanel
	case w >= 120 && h >= 18:
		side = 32
	case w >= 66 && h >= 18:
		side = 24
	}
	logRows := min(max(h/6, 2), 8)
	main := (w - side) &^ 1
	l := layout{
		top:    screen.Rect{W: w, H: 1},
		board:  screen.Rect{Y: 1, W: main, H: h - 2 - logRows},
		panel:  screen.Rect{X: w - side, Y: 1, W: side, H: h - 2},
		log:    screen.Rect{X: 1, Y: h - 1 - logRows, W: main - 2, H: logRows},
		bottom: screen.Rect{X: 1, Y: h - 1, W: w - 2, H: 1},
	}
	rows := 2*friends + 2
	l.mine = screen.Rect{X: l.panel.X, Y: l.panel.Y, W: side, H: myRows + skills - 1}
	if spare := l.panel.H - rows - minNearbyRows; friends > 0 && spare >= myRows {
		l.mine.H = min(l.mine.H, spare)
	}
	l.nearby = screen.Rect{X: l.panel.X, Y: l.panel.Y + l.mine.H, W: side, H: l.panel.H - l.mine.H}
	switch {
	case friends == 0:
	case side > 0 && l.nearby.H-rows >= minNearbyRows:
		l.roster, l.nearby.Y, l.nearby.H = l.nearby, l.nearby.Y+rows, l.nearby.H-rows
		l.roster.H = rows
	default:
		l.rosterRow = screen.Rect{X: 1, Y: 1, W: main - 1, H: 1}
		l.board.Y, l.board.H = l.board.Y+1, l.board.H-1
	}
	// In a huge window the board stays within what the server shows, and the log takes the rest.
	if spare := l.board.W - 2*(2*limits.ViewX+1); spare > 0 {
		l.board.X, l.board.W = spare/2, l.board.W-spare
	}
	if spare := l.board.H - (2*limits.ViewY + 1); spare > 0 {
		l.board.H, l.log.Y, l.log.H = l.board.H-spare, l.log.Y-spare, l.log.H+spare
	}
	return l
}
