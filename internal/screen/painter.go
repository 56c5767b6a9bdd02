package screen

import "slices"

// A Painter turns the picture on a terminal into the next one in few bytes. It
// must be the only thing that draws there. The terminal may be larger than the
// picture. The zero Painter paints at [Mono].
type Painter struct {
	ascii bool
	// shown is what the terminal shows, as it was drawn. want is the next picture, during Paint.
	shown  Buffer
	want   *Buffer
	intact bool // whether shown, pen and cursor can be trusted
	pen    pen
	cursor cursor
	spare  []Cell // a row to try shifts in
}

// unknown stands for a cell that the terminal has erased, in a colour that
// terminals disagree on. It equals no cell of any picture.
var unknown = Cell{Rune: -1}

// NewPainter returns a Painter for a terminal of depth d that has all else.
func NewPainter(d Depth) *Painter { return Terminal{Depth: d}.Painter() }

// Painter returns a Painter that sends t only what it has.
func (t Terminal) Painter() *Painter {
	return &Painter{ascii: t.ASCII, pen: pen{depth: t.Depth, vt100: t.VT100}}
}

// SetDepth changes the depth, unless the terminal is a VT100. If it differs, the next Paint starts afresh.
func (p *Painter) SetDepth(d Depth) {
	if d != p.pen.depth && !p.pen.vt100 {
		p.pen.depth, p.intact = d, false
	}
}

// Reset makes the next Paint start afresh. Call it when the terminal may have
// changed its own picture, as it does when it is resized.
func (p *Painter) Reset() { p.intact = false }

// Paint appends to out the bytes that make the terminal show next, which is
// none if it already does. It keeps no reference to next.
func (p *Painter) Paint(out []byte, next *Buffer) []byte {
	if !p.intact || p.shown.w != next.w || p.shown.h != next.h {
		out = p.restart(out, next.w, next.h)
	}
	var s shift
	if !p.pen.vt100 { // which can neither insert nor delete
		s = shiftBetween(p.shown.camera, next.camera)
	}
	p.shown.camera, p.want = next.camera, next
	if p.worthScrolling(s) {
		out = p.scroll(out, s)
	}
	var runs runs
	for y := range next.h {
		if slices.Equal(next.row(y), p.shown.row(y)) {
			continue
		}
		if p.worthSliding(s, y) {
			out = p.slide(out, s, y)
		}
		if runs.count+next.w > len(runs.all) {
			out = p.paintRuns(out, &runs)
		}
		if !p.gather(&runs, y) {
			out = p.paintRow(out, y)
		}
		copy(p.shown.row(y), next.row(y))
	}
	out, p.want = p.paintRuns(out, &runs), nil
	if p.pen.vt100 { // whose cursor cannot be hidden
		out = p.cursor.moveTo(out, max(next.w-1, 0), max(next.h-1, 0))
	}
	return out
}

// look returns c as the terminal has it, such that cells that look the same are equal.
func (p *Painter) look(c Cell) Cell {
	if c == unknown {
		return c
	}
	c = p.pen.depth.resolve(c)
	if p.ascii {
		c = Cell{Rune: c.ascii(), Style: c.Style}
	}
	if p.ascii && p.pen.vt100 {
		c.Style.Attr &^= Faint
	}
	return c
}

// restart clears the terminal and forgets all about it.
func (p *Painter) restart(out []byte, w, h int) []byte {
	p.shown.Resize(w, h)
	fill(p.shown.cells, unknown)
	p.intact = true
	p.pen = pen{depth: p.pen.depth, vt100: p.pen.vt100}
	p.cursor = cursor{lost, lost}
	return append(out, resetStyle+csi+"2J"...)
}

// paintRow writes the cells of row y that differ. Going from left to right also
// repairs the other half of any wide character that is overwritten.
func (p *Painter) paintRow(out []byte, y int) []byte {
	want, shown := p.want.row(y), p.shown.row(y)
	for x, c := range want {
		c = p.look(c)
		if c == p.look(shown[x]) || c.part == rightHalf {
			continue
		}
		out = p.reach(out, x, y)
		if c.mayJoin() { // which would leave what was here before
			out = p.pen.write(out, Cell{Rune: ' ', Style: c.Style})
			out = appendPosition(out, x, y)
		}
		out = p.pen.write(out, c)
		p.advance(c)
	}
	return out
}

// reach brings the cursor to x, y. Over a short gap, writing the same
// characters again is cheaper than a move.
func (p *Painter) reach(out []byte, x, y int) []byte {
	const shortGap = 3 // a move to the right takes four bytes
	if from := p.cursor.x; p.cursor.y == y && from != lost && from < x && x-from <= shortGap {
		gap := p.want.row(y)[from:x]
		if !slices.ContainsFunc(gap, func(c Cell) bool { return c.Rune < ' ' || c.Rune > '~' || !p.pen.fits(p.look(c)) }) {
			for _, c := range gap {
				out = append(out, byte(c.Rune))
			}
			p.cursor.x = x
		}
	}
	return p.cursor.moveTo(out, x, y)
}

// advance follows the terminal's cursor past c.
func (p *Painter) advance(c Cell) {
	const firstEmoji = 0x1F000
	p.cursor.x++
	if c.part == leftHalf {
		p.cursor.x++
	}
	// After the last column the cursor is about to wrap, which in the bottom row
	// would scroll. And an emoji may be newer than the terminal's table of widths.
	if p.cursor.x >= p.shown.w || c.Rune >= firstEmoji || c.mayJoin() {
		p.cursor.x = lost
	}
}
