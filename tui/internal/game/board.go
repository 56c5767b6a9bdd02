package game

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// drawBoard draws the map and all on it, from the ground up.
func (p *play) drawBoard(b *screen.Buffer) {
	cam, theme := &p.camera, art.ThemeNamed(p.Map.Theme)
	b.SetCamera(cam.view, 2*cam.corner.X, cam.corner.Y)
	p.spaces.reset(cam.inSight())
	p.drawGround(b)
	low, solid := p.sortOut()
	for _, o := range low {
		if x, y, visible := cam.place(o.Shown); visible && o.Template == rules.Patch {
			theme.Sample(o.Terrain, o.Cell).Draw(b, x, y)
		} else if visible && o.Template.IsDoor() { // which may be drawn over a wall, if it was hidden
			theme.Sample(grid.Blank, o.Cell).Draw(b, x, y)
		}
	}
	p.drawVastWarnings(b)
	for _, o := range low {
		if o.Template == rules.Hazard {
			p.put(b, o.Shown, art.Hazard(o.Glyph, o.Colour, o.On))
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
	for _, o := range low { // under the warnings, so that a trap's shows
		if tile, drawn := art.Thing(o.Template, o.On); drawn {
			p.put(b, o.Shown, tile)
		}
	}
	p.drawErrand(b)
	if marked {
		p.put(b, goalAt, goal)
	}
	for _, m := range p.sparks.marks {
		if p.prefs.on(fewerFlashesOption) {
			m.tile.Style = art.Plain(art.Dim)
		}
		if p.now >= m.from {
			p.put(b, client.SpotOf(m.cell), m.tile)
		}
	}
	p.drawWarnings(b) // over the sparks, so that a friend's skill never hides one
	p.drawFloats(b)
	for _, o := range low {
		if o.Template.Family() != rules.Thing {
			p.drawFigure(b, o)
		}
	}
	for _, o := range solid {
		p.drawFigure(b, o)
	}
	p.put(b, client.SpotOf(p.Me.Body.Cell), p.myFigure())
}

// sortOut returns the objects that are in sight: those that can be walked over, and the rest.
func (p *play) sortOut() (low, solid []*client.Object) {
	low, solid = p.layers[0][:0], p.layers[1][:0]
	for _, o := range p.Objects() {
		switch {
		case o.Size == 1 && !p.inSight(o):
		case o.Template.Solid():
			solid = append(solid, o)
		default:
			low = append(low, o)
		}
	}
	p.layers = [2][]*client.Object{low, solid}
	return low, solid
}

func (p *play) put(b *screen.Buffer, at client.Spot, t art.Tile) {
	if x, y, visible := p.camera.place(at); visible {
		t.Over(b, x, y)
	}
}
