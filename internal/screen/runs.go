package screen

import "slices"

// A run is some cells of a row that are to be painted in one style. From the top, its
// bits are the background, the attributes, the foreground, the row, the column and the length.
type run uint64

const placeBits, placeMask = 12, 1<<12 - 1

func newRun(s Style, y, x, n int) run {
	style := run(s.Bg)<<16 | run(s.Attr)<<8 | run(s.Fg)
	return ((style<<placeBits|run(y))<<placeBits|run(x))<<placeBits | run(n)
}

func (r run) place() (y, x, n int) {
	return int(r >> (2 * placeBits) & placeMask), int(r >> placeBits & placeMask), int(r & placeMask)
}

// runs gathers changes so that they can be painted style by style. A change of style
// takes three times the bytes of a move, and a board has few styles in many places.
type runs struct {
	all   [512]run
	count int
}

// gather adds the cells of row y that look different. It does nothing, and reports false, for a row
// that must be painted in order: one with a wide character, or one that may join the next.
func (p *Painter) gather(r *runs, y int) bool {
	want := p.want.row(y)
	shown := p.shown.row(y)[:len(want)]
	if r.count+len(want) > len(r.all) || y > placeMask {
		return false
	}
	// The last run ends before column end. It is bare if it shows only its background.
	count, start, end, style, bare := r.count, 0, lost, Style{}, false
	for x, c := range want {
		if c == shown[x] {
			continue
		}
		c, old := p.look(c), p.look(shown[x])
		shares := x == end && c.Style.Bg == style.Bg && (c.Style.Attr|style.Attr)&(Reverse|Underline) == 0
		switch {
		case c == old:
			continue
		case c.part != whole || old.part != whole || c.mayJoin():
			return false
		case x == end && c.Style == style, shares && c.bare():
		case shares && bare:
			style, bare = c.Style, false
		default:
			count, start, style, bare = count+1, x, c.Style, c.bare()
		}
		end = x + 1
		r.all[count-1] = newRun(style, y, start, end-start)
	}
	r.count = count
	return true
}

// paintRuns writes them all, and forgets them.
func (p *Painter) paintRuns(out []byte, r *runs) []byte {
	slices.Sort(r.all[:r.count])
	for _, run := range r.all[:r.count] {
		y, x, n := run.place()
		for i, c := range p.want.row(y)[x : x+n] {
			c = p.look(c)
			out = p.pen.write(p.reach(out, x+i, y), c)
			p.advance(c)
		}
	}
	r.count = 0
	return out
}
