package screen

import (
	"slices"
	"unicode/utf8"
)

// Rough prices in bytes, for choosing between shifting and repainting.
const (
	movePrice   = 5
	stylePrice  = 6
	slidePrice  = 14
	scrollPrice = 18
)

// A shift is a move of the camera by dx columns and dy rows. What stays in view
// goes the other way.
//
// Few terminals can shift a rectangle. All can scroll whole rows, and slide part
// of one row by deleting characters at one end and inserting them at the other.
type shift struct {
	view   Rect
	dx, dy int
}

// shiftBetween returns the zero shift unless the two cameras see some of the
// same picture through the same view.
func shiftBetween(from, to camera) shift {
	s := shift{to.view, to.x - from.x, to.y - from.y}
	if from.view != to.view || abs(s.dx) >= s.view.W || abs(s.dy) >= s.view.H {
		return shift{}
	}
	return s
}

func (s shift) covers(y int) bool { return s.view.Y <= y && y < s.view.Y+s.view.H }

// worthScrolling reports whether scrolling the view's rows saves more than it
// costs to repair whatever is beside the view.
func (p *Painter) worthScrolling(s shift) bool {
	if s.dy == 0 {
		return false
	}
	staying, scrolling := 0, scrollPrice
	for y := s.view.Y; s.covers(y); y++ {
		want := p.want.row(y)
		staying += repaintPrice(want, p.shown.row(y))
		if s.covers(y + s.dy) {
			source := p.shown.row(y + s.dy)
			price := repaintPrice(want, source)
			scrolling += min(price, p.slidingPrice(s, want, source, price))
		} else {
			p.spare = append(p.spare[:0], want...)
			fill(p.spare, unknown)
			scrolling += repaintPrice(want, p.spare)
		}
	}
	return scrolling < staying
}

// scroll deletes or inserts lines within a scroll region round the view's rows.
func (p *Painter) scroll(out []byte, s shift) []byte {
	top, bottom := s.view.Y, s.view.Y+s.view.H
	out = appendInt(append(out, csi...), top+1)
	out = appendInt(append(out, ';'), bottom)
	out = appendPosition(append(out, 'r'), 0, top)
	if s.dy > 0 {
		out = appendControl(out, s.dy, 'M')
	} else {
		out = appendControl(out, -s.dy, 'L')
	}
	p.cursor = cursor{lost, lost}

	w := p.shown.w
	shiftCells(p.shown.cells[top*w:bottom*w], s.dy*w)
	return append(out, csi+"r"...)
}

// worthSliding reports whether sliding row y of the view saves bytes.
func (p *Painter) worthSliding(s shift, y int) bool {
	if s.dx == 0 || !s.covers(y) {
		return false
	}
	want, shown := p.want.row(y), p.shown.row(y)
	price := repaintPrice(want, shown)
	return p.slidingPrice(s, want, shown, price) < price
}

// slidingPrice estimates the bytes that turn shown into want by way of a slide.
// It returns limit if there can be no slide, or none cheaper than that.
func (p *Painter) slidingPrice(s shift, want, shown []Cell, limit int) int {
	// Terminals disagree on what becomes of a wide character in a slide.
	isWide := func(c Cell) bool { return c.part != whole }
	if s.dx == 0 || limit <= slidePrice || slices.ContainsFunc(shown[s.view.X:], isWide) {
		return limit
	}
	p.spare = append(p.spare[:0], shown...)
	shiftCells(p.spare[s.view.X:][:s.view.W], s.dx)
	return slidePrice + repaintPrice(want, p.spare)
}

// slide shifts row y of the view. Deleting first keeps what is right of the view
// from being pushed off the screen, and inserting puts it back in its place.
func (p *Painter) slide(out []byte, s shift, y int) []byte {
	n := abs(s.dx)
	leaving, entering := s.view.X, s.view.X+s.view.W-n
	if s.dx < 0 {
		leaving, entering = entering, leaving
	}
	out = appendControl(p.cursor.moveTo(out, leaving, y), n, 'P')
	out = appendControl(p.cursor.moveTo(out, entering, y), n, '@')
	shiftCells(p.shown.row(y)[s.view.X:][:s.view.W], s.dx)
	return out
}

// shiftCells moves cells n places towards the start, or towards the end if n is
// negative, and leaves unknown ones behind.
func shiftCells(cells []Cell, n int) {
	if n > 0 {
		fill(cells[copy(cells, cells[n:]):], unknown)
	} else {
		copy(cells[-n:], cells)
		fill(cells[:-n], unknown)
	}
}

// repaintPrice estimates the bytes that turn the row shown into want.
func repaintPrice(want, shown []Cell) (price int) {
	var style Style
	next := lost
	for x, c := range want {
		if c == shown[x] {
			continue
		}
		if x != next {
			price += movePrice
		}
		if c.bare() {
			c.Style.Fg, c.Style.Attr = style.Fg, style.Attr
		}
		if c.Style != style {
			price += stylePrice
		}
		price += utf8.RuneLen(min(c.Rune, utf8.MaxRune))
		style, next = c.Style, x+1
	}
	return price
}

func abs(n int) int { return max(n, -n) }
