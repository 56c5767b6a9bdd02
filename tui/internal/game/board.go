package game

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// imminent is how long before a blow its cells turn from a warning to an alarm.
const imminent rules.Millis = 300

var (
	warning = art.Tile{Glyphs: [2]rune{'×', '×'}, Style: screen.Style{Fg: 167, Bg: 52}}
	alarm   = art.Tile{Glyphs: [2]rune{'×', '×'}, Style: screen.Style{Fg: 217, Bg: 160, Attr: screen.Bold}}
)

// drawBoard draws the map and all on it, from the ground up.
func (p *play) drawBoard(b *screen.Buffer) {
	cam, theme := &p.camera, art.ThemeNamed(p.Chart.Theme)
	b.SetCamera(cam.view, 2*cam.corner.X, cam.corner.Y)
	for y := range cam.view.H {
		for x := range cam.view.W / 2 {
			theme.Tile(p.Chart.Grid, grid.Cell{X: cam.corner.X + x, Y: cam.corner.Y + y}).Draw(b, cam.view.X+2*x, cam.view.Y+y)
		}
	}
	p.drawLabels(b)
	for _, exit := range p.Chart.Exits {
		p.put(b, client.SpotOf(exit.Cell), art.Portal)
	}
	p.drawGoal(b)
	for _, o := range p.Objects() {
		tile := warning
		if o.LandsAt-p.now <= imminent {
			tile = alarm
		}
		for _, c := range o.Danger {
			p.put(b, client.SpotOf(c), tile)
		}
	}
	for _, m := range p.sparks.marks {
		p.put(b, client.SpotOf(m.cell), m.tile)
	}
	for _, f := range p.sparks.floats {
		p.label(b, f.spot(p.now), f.text, f.style)
	}
	for _, creatures := range []bool{false, true} {
		for _, o := range p.Objects() {
			if o.Template.Creature() == creatures {
				p.put(b, o.Shown, p.figure(o))
			}
		}
	}
	p.put(b, client.SpotOf(p.Me.Body.Cell), p.myFigure())
}

func (p *play) put(b *screen.Buffer, at client.Spot, t art.Tile) {
	if x, y, visible := p.camera.place(at); visible {
		t.Over(b, x, y)
	}
}

func (p *play) figure(o *client.Object) art.Tile {
	t := art.Figure(o.Template, o.Name, o.Facing)
	switch {
	case o.State == rules.Dead:
		t = art.Tile{Glyphs: [2]rune{'†', ' '}, Style: art.Bold(art.Grey)}
	case p.sparks.flashing(o.ID):
		t.Style = art.Lit(art.Red)
	case len(o.Danger) > 0:
		t.Glyphs[1] = '!'
	}
	return t
}

func (p *play) myFigure() art.Tile {
	t, body := art.Me(p.Me.Body.Facing), p.Me.Body
	switch {
	case body.Doing == rules.Dead:
		t.Glyphs[1], t.Style = '†', art.Lit(art.Grey)
	case p.sparks.flashing(p.Me.ID):
		t.Style = art.Lit(196)
	case p.inDanger(body.Cell):
		t.Glyphs[1], t.Style = '!', art.Lit(202)
	}
	return t
}

func (p *play) inDanger(c grid.Cell) bool {
	for _, o := range p.Objects() {
		for _, d := range o.Danger {
			if d == c {
				return true
			}
		}
	}
	return false
}

// dangerChanges returns when the next warning turns to an alarm.
func (p *play) dangerChanges() rules.Millis {
	next := never
	for _, o := range p.Objects() {
		if at := o.LandsAt - imminent; len(o.Danger) > 0 && at > p.now {
			next = min(next, at)
		}
	}
	return next
}

// drawLabels names the exits and the people nearby. They go under everything
// else, so that a name never hides a foe.
func (p *play) drawLabels(b *screen.Buffer) {
	for _, exit := range namedExits(p.Chart) {
		p.labelAbove(b, client.SpotOf(exit.Cell), exit.Title, art.Violet)
	}
	for _, id := range p.panel.named {
		if o := p.Object(id); o != nil {
			p.labelAbove(b, o.Shown, o.Name, art.LookOf(o.Template).Tint)
		}
	}
}

func (p *play) labelAbove(b *screen.Buffer, at client.Spot, text string, colour screen.Color) {
	if _, y, visible := p.camera.place(at); visible {
		if at.Row--; y == p.camera.view.Y {
			at.Row += 2
		}
		p.label(b, at, text, screen.Style{Fg: colour, Bg: 234})
	}
}

// label draws text centred on a spot, but within the view.
func (p *play) label(b *screen.Buffer, at client.Spot, text string, s screen.Style) {
	x, y, visible := p.camera.place(at)
	if !visible {
		return
	}
	view, width := p.camera.view, screen.Width(text)
	x = max(min(x+1-(width+1)/2, view.X+view.W-width), view.X)
	width = b.Text(x, y, view.W, text, s)
	for i := range width {
		if c := b.At(x+i, y); c.Rune == '@' { // that glyph is MyPlayer's alone
			b.Set(x+i, y, 'a', c.Style)
		}
	}
}
