// Package screen is the picture that models draw, a grid of styled cells, and
// the ways of getting that picture onto a terminal.
package screen

import (
	"slices"
	"strings"
)

// Cell is one column of one row. A wide character takes two cells, and the
// Rune of the second is 0. That of a letter with marks is beyond Unicode.
type Cell struct {
	Rune  rune
	Style Style
	part  part // also fills the struct to one machine word, which compares at once
}

// part says how much of its character a cell holds.
type part uint8

const (
	whole part = iota
	leftHalf
	rightHalf
)

var blank = Cell{Rune: ' '}

// Rect is W columns and H rows, from column X and row Y.
type Rect struct{ X, Y, W, H int }

// Has reports whether column x of row y is in r.
func (r Rect) Has(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// camera says that view shows a larger picture from column x and row y.
type camera struct {
	view Rect
	x, y int
}

// Buffer is a picture. Whatever is drawn outside it is clipped. It holds only
// characters that are safe to print and whose width most terminals agree on, and
// never half of a wide one. The zero Buffer has no cells.
type Buffer struct {
	w, h   int
	cells  []Cell
	camera camera
}

// NewBuffer returns a blank picture of w columns and h rows.
func NewBuffer(w, h int) *Buffer {
	b := new(Buffer)
	b.Resize(w, h)
	return b
}

// Resize makes b a blank picture of w columns and h rows.
func (b *Buffer) Resize(w, h int) {
	b.w, b.h = max(w, 0), max(h, 0)
	b.cells = slices.Grow(b.cells[:0], b.w*b.h)[:b.w*b.h]
	b.Clear()
}

// Size returns the number of columns and rows.
func (b *Buffer) Size() (w, h int) { return b.w, b.h }

// Clear blanks every cell and forgets the camera.
func (b *Buffer) Clear() {
	fill(b.cells, blank)
	b.camera = camera{}
}

// SetCamera hints that view shows a larger picture from column x and row y.
// When only x and y differ from one picture to the next, a [Painter] can have
// the terminal shift what it already shows. A wrong hint does no harm.
func (b *Buffer) SetCamera(view Rect, x, y int) { b.camera = camera{b.clip(view), x, y} }

// At returns the cell at x, y, or a blank one if that is outside b.
func (b *Buffer) At(x, y int) Cell {
	if !b.has(x, y) {
		return blank
	}
	return b.cells[y*b.w+x]
}

// Set puts r in the cell at x, y. A rune that is not one column wide shows as
// a question mark.
func (b *Buffer) Set(x, y int, r rune, s Style) {
	if !b.has(x, y) {
		return
	}
	cell := &b.cells[y*b.w+x]
	if cell.part != whole {
		b.split(x, y)
	}
	*cell = Cell{Rune: narrowed(r), Style: s}
}

// Restyle changes the style of the character at x, y.
func (b *Buffer) Restyle(x, y int, s Style) {
	if !b.has(x, y) {
		return
	}
	row := b.row(y)
	row[x].Style = s
	switch row[x].part {
	case leftHalf:
		row[x+1].Style = s
	case rightHalf:
		row[x-1].Style = s
	}
}

// Fill sets every cell of area, as [Buffer.Set] would.
func (b *Buffer) Fill(area Rect, r rune, s Style) {
	area = b.clip(area)
	cell := Cell{Rune: narrowed(r), Style: s}
	for y := area.Y; y < area.Y+area.H; y++ {
		fill(b.claim(area.X, y, area.W), cell)
	}
}

// Blit copies all of src, another buffer, with its top left corner at x, y.
func (b *Buffer) Blit(x, y int, src *Buffer) {
	area := b.clip(Rect{x, y, src.w, src.h})
	for row := area.Y; row < area.Y+area.H; row++ {
		span := b.claim(area.X, row, area.W)
		copy(span, src.row(row - y)[area.X-x:])
		if first := &span[0]; first.part == rightHalf {
			first.erase()
		}
		if last := &span[len(span)-1]; last.part == leftHalf {
			last.erase()
		}
	}
}

// String returns the characters of b, a line for each row, without styles or
// trailing spaces.
func (b *Buffer) String() string {
	lines := make([]string, b.h)
	for y := range lines {
		var line []byte
		for _, c := range b.row(y) {
			if c.part != rightHalf {
				line = c.appendText(line)
			}
		}
		lines[y] = strings.TrimRight(string(line), " ")
	}
	return strings.Join(lines, "\n")
}

func (b *Buffer) has(x, y int) bool { return uint(x) < uint(b.w) && uint(y) < uint(b.h) }

func (b *Buffer) row(y int) []Cell { return b.cells[y*b.w : (y+1)*b.w] }

// clip returns the part of r that is inside b, or the zero Rect.
func (b *Buffer) clip(r Rect) Rect {
	x, y := max(r.X, 0), max(r.Y, 0)
	w, h := min(r.X+r.W, b.w)-x, min(r.Y+r.H, b.h)-y
	if w <= 0 || h <= 0 {
		return Rect{}
	}
	return Rect{x, y, w, h}
}

// claim returns n cells from x, y to be overwritten, having erased any wide
// character that lies across either end.
func (b *Buffer) claim(x, y, n int) []Cell {
	b.split(x, y)
	b.split(x+n-1, y)
	return b.row(y)[x : x+n]
}

// split erases the other half of the wide character at x, y, if there is one.
func (b *Buffer) split(x, y int) {
	switch row := b.row(y); row[x].part {
	case leftHalf:
		row[x+1].erase()
	case rightHalf:
		row[x-1].erase()
	}
}

// erase makes c a space and keeps its style.
func (c *Cell) erase() { c.Rune, c.part = ' ', whole }

// fill sets all of cells to c. Doubling copies are several times faster than a loop.
func fill(cells []Cell, c Cell) {
	if len(cells) == 0 {
		return
	}
	cells[0] = c
	for done := 1; done < len(cells); done *= 2 {
		copy(cells[done:], cells[:done])
	}
}
