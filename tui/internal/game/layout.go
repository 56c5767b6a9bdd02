package game

import "github.com/cango/cango/internal/screen"

// The server shows at most this many cells on each side of MyPlayer.
const maxViewX, maxViewY = 40, 24

// layout is where each part of play goes in a window. A part that does not fit has no width.
type layout struct {
	top, board, panel, log, bottom screen.Rect
}

func newLayout(w, h int) layout {
	side := 0
	switch {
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
	// In a huge window the board stays within what the server shows, and the log takes the rest.
	if spare := l.board.W - 2*(2*maxViewX+1); spare > 0 {
		l.board.X, l.board.W = spare/2, l.board.W-spare
	}
	if spare := l.board.H - (2*maxViewY + 1); spare > 0 {
		l.board.H, l.log.Y, l.log.H = l.board.H-spare, l.log.Y-spare, l.log.H+spare
	}
	return l
}
