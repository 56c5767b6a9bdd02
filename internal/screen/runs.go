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

// add takes the cells of row y that differ, as if they were shown. It does nothing, and reports false,
// for a row that must be painted in order: one with a wide character, or one that may join the next.
func (r *runs) add(want, shown []Cell, y int) bool {
	if r.count+len(want) > len(r.all) || y > placeMask {
		return false
	}
	count, start, style := r.count, 0, Style{}
	open, bare := false, false
	end := func(x int) {
		if open {
			r.all[count], open = newRun(style, y, start, x-start), false
			count++
		}
	}
	shown = shown[:len(want)]
	for x, c := range want {
		switch {
		case c == shown[x]:
			end(x)
		case c.part != whole || shown[x].part != whole || c.mayJoin():
			return false
		case open && c.Style == style, open && c.bare() && c.Style.Bg == style.Bg && style.Attr&(Reverse|Underline) == 0:
		case open && bare && c.Style.Bg == style.Bg && c.Style.Attr&(Reverse|Underline) == 0:
			style, bare = c.Style, false
		default:
			end(x)
			open, bare, start, style = true, c.bare(), x, c.Style
		}
	}
	end(len(want))
	r.count = count
	copy(shown, want)
	return true
}

// paintRuns writes them all, and forgets them.
func (p *Painter) paintRuns(out []byte, r *runs) []byte {
	slices.Sort(r.all[:r.count])
	for _, run := range r.all[:r.count] {
		y, x, n := run.place()
		for i, c := range p.want.row(y)[x : x+n] {
			out = p.pen.write(p.reach(out, x+i, y), c)
			p.advance(c)
		}
	}
	r.count = 0
	return out
}
