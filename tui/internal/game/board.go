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
	cam, theme := &p.camera, art.ThemeNamed(p.Map.Theme)
	b.SetCamera(cam.view, 2*cam.corner.X, cam.corner.Y)
	for y := range cam.view.H {
		for x := range cam.view.W / 2 {
			theme.Tile(p.Map.Grid, grid.Cell{X: cam.corner.X + x, Y: cam.corner.Y + y}).Draw(b, cam.view.X+2*x, cam.view.Y+y)
		}
	}
	p.drawLabels(b)
	for _, exit := range p.Map.Exits {
		p.put(b, client.SpotOf(exit.Cell), art.Portal)
	}
	p.drawGoal(b)
	for _, m := range p.sparks.marks {
		p.put(b, client.SpotOf(m.cell), m.tile)
	}
	for _, o := range p.Objects() { // over the sparks, so that a friend's skill never hides a warning
		tile := warning
		if o.LandsAt-p.now <= imminent {
			tile = alarm
		}
		for _, c := range o.Danger {
			p.put(b, client.SpotOf(c), tile)
		}
	}
	p.drawFloats(b)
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
