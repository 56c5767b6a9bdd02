package game

import (
	"slices"

	"github.com/cango/cango/internal/screen"
)

// spaces is which columns of an area are taken. Words keep off those, since half
// a name or a number reads as something else.
type spaces struct {
	area  screen.Rect
	taken []bool
}

func (s *spaces) reset(area screen.Rect) {
	size := max(area.W, 0) * max(area.H, 0)
	s.area, s.taken = area, slices.Grow(s.taken[:0], size)[:size]
	clear(s.taken)
}

// stretch returns the part of a row's columns that is within the area.
func (s *spaces) stretch(x, y, width int) []bool {
	x, y = x-s.area.X, y-s.area.Y
	from, to := max(x, 0), min(x+width, s.area.W)
	if y < 0 || y >= s.area.H || from >= to {
		return nil
	}
	return s.taken[y*s.area.W:][from:to]
}

func (s *spaces) take(x, y, width int) {
	columns := s.stretch(x, y, width)
	for i := range columns {
		columns[i] = true
	}
}

// free reports whether a stretch is within the area, and none of it is taken.
func (s *spaces) free(x, y, width int) bool {
	columns := s.stretch(x, y, width)
	return len(columns) >= width && !slices.Contains(columns, true)
}

// claim takes a stretch if it is free and within the area, and reports whether it was.
func (s *spaces) claim(x, y, width int) bool {
	if !s.free(x, y, width) {
		return false
	}
	s.take(x, y, width)
	return true
}

// inside returns the nearest column to x at which so wide a stretch is within the area.
func (s *spaces) inside(x, width int) int { return max(min(x, s.area.X+s.area.W-width), s.area.X) }
