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
	p.dark.look(p)
	p.spaces.reset(cam.inSight())
	for y := range cam.view.H {
		for x := range cam.view.W / 2 {
			c := grid.Cell{X: cam.corner.X + x, Y: cam.corner.Y + y}
			p.dark.shade(c, theme.Tile(p.Map.Grid, c)).Draw(b, cam.view.X+2*x, cam.view.Y+y)
			if t := p.Map.Grid.At(c); (t == grid.Torch || t == grid.Doorway) && p.dark.knows(c) {
				p.keepClear(client.SpotOf(c), 1)
			}
		}
	}
	for _, o := range p.Objects() {
		if x, y, visible := cam.place(o.Shown); visible && o.Template == rules.Patch {
			theme.Sample(o.Terrain, o.Cell).Draw(b, x, y)
		} else if visible && o.Template.IsDoor() { // which may be drawn over a wall, if it was hidden
			theme.Sample(grid.Blank, o.Cell).Draw(b, x, y)
		}
	}
	p.reserve()
	goalAt, goal, marked := p.goalMark()
	p.drawCalls(b)
	p.labelFriends(b)
	p.drawLabels(b)
	for _, exit := range p.Map.Exits {
		if p.dark.knows(exit.Cell) {
			p.put(b, client.SpotOf(exit.Cell), p.dark.exit(exit.Cell))
		}
	}
	for _, o := range p.Objects() { // under the warnings, so that a trap's shows
		if tile, drawn := art.Thing(o.Template, o.On); drawn && !o.Template.Solid() {
			p.put(b, o.Shown, tile)
		}
	}
	if marked {
		p.put(b, goalAt, goal)
	}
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
	for _, solid := range []bool{false, true} {
		for _, o := range p.Objects() {
			if o.Template.Solid() == solid && (solid || o.Template.Family() != rules.Thing) {
				p.drawFigure(b, o)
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

// drawFigure fills a large monster's cells with its glyph, and shows its facing on the last.
func (p *play) drawFigure(b *screen.Buffer, o *client.Object) {
	figure := p.figure(o)
	for c := range rules.Footprint(grid.Cell{}, o.Size) {
		t := figure
		if c != (grid.Cell{X: o.Size - 1, Y: o.Size - 1}) && o.State != rules.Dead {
			t.Glyphs[1] = t.Glyphs[0]
		}
		p.put(b, client.Spot{Column: o.Shown.Column + 2*c.X, Row: o.Shown.Row + c.Y}, t)
	}
}

// portrait returns how an object is drawn while nothing is happening to it.
func (p *play) portrait(o *client.Object, facing grid.Dir) art.Tile {
	if t, isThing := art.Thing(o.Template, o.On); isThing {
		return t
	}
	t := art.Figure(o.Template, o.Name, facing).Dressed(o.Glyph, o.Colour)
	if m := p.friend(o); m != nil {
		t.Style = art.Lit(colourOf(m))
	}
	return t
}

func (p *play) figure(o *client.Object) art.Tile {
	t := p.portrait(o, o.Facing)
	switch {
	case o.Fall != nil:
		t = t.Downed()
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
	case p.Me.Fall != nil:
		t = t.Downed()
	case body.Doing == rules.Dead:
		t.Glyphs[1], t.Style = '†', art.Lit(art.Grey)
	case p.sparks.flashing(p.Me.ID):
		t.Style = art.Lit(196)
	case p.inDanger(body.Cell):
		t.Glyphs[1], t.Style = '!', art.Lit(202)
	case p.frozenFor() > 0:
		t.Glyphs[1], t.Style = '✦', art.Lit(art.Ice)
	}
	return t
}

func (p *play) frozenFor() rules.Millis {
	return max(p.Me.Body.Spans[rules.Stun].Until-p.Me.Clock(p.now), 0)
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
