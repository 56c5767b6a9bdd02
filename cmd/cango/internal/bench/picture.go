package bench

import (
	"image"
	"image/color"

	"github.com/cango/cango/grid"
)

// minScrolled is more places than a few creatures and their names can change by moving.
const minScrolled = 40

// picture is what a terminal showed at one moment.
type picture struct {
	cols  int
	marks []mark
	// me is where the @ is, if seesMe.
	me     image.Point
	seesMe bool
}

type mark struct {
	glyph  string
	fg, bg color.Color
}

// picture copies the screen. The caller holds mu.
func (t *terminal) picture() picture {
	p := picture{cols: t.emulator.Width(), marks: make([]mark, 0, t.emulator.Width()*t.emulator.Height())}
	for y := range t.emulator.Height() {
		for x := range p.cols {
			cell := t.emulator.CellAt(x, y)
			m := mark{cell.Content, cell.Style.Fg, cell.Style.Bg}
			switch m.glyph {
			case "@":
				p.me, p.seesMe = image.Pt(x, y), true
			case " ":
				m.fg = nil // a painter is free to leave any colour there
			}
			p.marks = append(p.marks, m)
		}
	}
	return p
}

// showsStep reports whether p, against an earlier picture, shows the player a
// step further: either the @ has moved, or the ground has moved the other way.
func (p picture) showsStep(before picture, dir grid.Dir) bool {
	if !p.seesMe || p.me != before.me {
		return p.seesMe
	}
	step := grid.Cell{}.Step(dir, 1)
	offset, changed, scrolled := step.Y*p.cols+2*step.X, 0, 0
	for i, m := range p.marks {
		if m == before.marks[i] {
			continue
		}
		if changed++; i+offset >= 0 && i+offset < len(p.marks) && m == before.marks[i+offset] {
			scrolled++
		}
	}
	return scrolled >= minScrolled && 2*scrolled > changed
}
