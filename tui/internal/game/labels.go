package game

import (
	"slices"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// stretches are the parts of rows that a name must keep off, since half a name
// reads as something else.
type stretches []screen.Rect

func (s *stretches) take(x, y, width int) { *s = append(*s, screen.Rect{X: x, Y: y, W: width, H: 1}) }

// claim takes a stretch if it is free and within an area, and reports whether it was.
func (s *stretches) claim(area screen.Rect, x, y, width int) bool {
	inside := x >= area.X && x+width <= area.X+area.W && y >= area.Y && y < area.Y+area.H
	if !inside || slices.ContainsFunc(*s, func(r screen.Rect) bool { return r.Y == y && r.X < x+width && x < r.X+r.W }) {
		return false
	}
	s.take(x, y, width)
	return true
}

// drawLabels names the exits and the people nearby. They go under everything
// else, so that a name never hides a foe.
func (p *play) drawLabels(b *screen.Buffer) {
	p.taken = p.taken[:0]
	p.keepClear(client.SpotOf(p.Me.Body.Cell))
	if p.sparks.banner != "" {
		_, y, _ := p.camera.place(p.camera.topMiddle())
		p.taken.take(p.camera.view.X, y, p.camera.view.W)
	}
	if at, _, marked := p.goalMark(); marked {
		p.keepClear(at)
	}
	for _, exit := range p.Map.Exits {
		p.keepClear(client.SpotOf(exit.Cell))
	}
	for _, o := range p.Objects() {
		if o.Template.Creature() || o.Template.Family() == rules.Thing {
			p.keepClear(o.Shown)
		}
	}
	for _, exit := range namedExits(p.Map) {
		if p.dark.knows(exit.Cell) {
			p.name(b, client.SpotOf(exit.Cell), exit.Title, art.Violet)
		}
	}
	for _, id := range p.panel.named {
		if o := p.Object(id); o != nil {
			p.name(b, o.Shown, o.Name, art.LookOf(o.Template).Tint)
		}
	}
}

func (p *play) keepClear(at client.Spot) {
	if x, y, visible := p.camera.place(at); visible {
		p.taken.take(x, y, 2)
	}
}

// name labels a spot from above, or else from below, or not at all if both are taken.
func (p *play) name(b *screen.Buffer, at client.Spot, text string, colour screen.Color) {
	x, y, visible := p.camera.place(at)
	if !visible {
		return
	}
	width := screen.Width(text)
	for _, rows := range [...]int{-1, 1} {
		if p.taken.claim(p.camera.view, p.labelStart(x, width), y+rows, width) {
			p.label(b, client.Spot{Column: at.Column, Row: at.Row + rows}, text, screen.Style{Fg: colour, Bg: 234})
			return
		}
	}
}

// drawFloats draws the rising numbers, the newest first. One that would overlap
// another moves aside or is left out, since together they would read as a third.
func (p *play) drawFloats(b *screen.Buffer) {
	p.taken = p.taken[:0]
	for _, f := range slices.Backward(p.sparks.floats) {
		width := screen.Width(f.text)
		for _, aside := range [...]int{0, -2, 2} {
			at := f.spot(p.now)
			at.Column += aside
			if x, y, visible := p.camera.place(at); visible && p.taken.claim(p.camera.view, p.labelStart(x, width), y, width) {
				p.label(b, at, f.text, f.style)
				break
			}
		}
	}
}

// labelStart returns where a label begins that is centred on the cell at column x, but within the view.
func (p *play) labelStart(x, width int) int {
	view := p.camera.view
	return max(min(x+1-(width+1)/2, view.X+view.W-width), view.X)
}

// label draws text centred on a spot.
func (p *play) label(b *screen.Buffer, at client.Spot, text string, s screen.Style) {
	x, y, visible := p.camera.place(at)
	if !visible {
		return
	}
	x = p.labelStart(x, screen.Width(text))
	for i := range b.Text(x, y, p.camera.view.W, text, s) {
		if c := b.At(x+i, y); c.Rune == '@' { // that glyph is MyPlayer's alone
			b.Set(x+i, y, 'a', c.Style)
		}
	}
}
