package game

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

func isElite(o *client.Object) bool { return o.Trait != "" && o.Template.Family() == rules.Monster }

func isRare(o *client.Object) bool { return o.Trait != "" && o.Template.Family() == rules.Item }

// drawFigure draws an object on all of its cells.
func (p *play) drawFigure(b *screen.Buffer, o *client.Object) {
	figure := p.figure(o)
	if o.Size == 1 && o.Art == nil {
		p.put(b, o.Shown, figure)
		return
	}
	for c := range rules.Footprint(grid.Cell{}, o.Size) {
		t := figure
		if o.State != rules.Dead {
			t = figure.Part(c, o.Size, o.Art)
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
	switch m := p.friend(o); {
	case m != nil:
		t.Style = art.Lit(colourOf(m))
	case isElite(o):
		t = t.Elite()
	case isRare(o):
		t = t.Rare(o.Trait)
	}
	if look, has := art.Foremost(o.Statuses); has {
		t.Glyphs[1] = look.Sign
	}
	return t
}

// figure returns how an object is drawn now. A picture has no space for a sign, so its colour changes instead.
func (p *play) figure(o *client.Object) art.Tile {
	t := p.portrait(o, o.Facing)
	switch {
	case o.Fall != nil:
		t = t.Downed()
	case o.State == rules.Dead:
		t = art.Tile{Glyphs: [2]rune{'†', ' '}, Style: art.Bold(art.Grey)}
	case p.sparks.flashing(o.ID) && o.Statuses.Has(rules.Guarded):
		t.Style = art.Lit(art.Grey)
	case p.sparks.flashing(o.ID):
		t.Style = art.Lit(art.Red)
	case isBreakable(o):
		t.Glyphs[1], t.Style = '?', art.Lit(breakColour)
	case len(o.Danger) > 0 && o.Art != nil:
		t.Style = art.Lit(art.White)
	case len(o.Danger) > 0:
		t.Glyphs[1] = '!'
	case o.Statuses.Has(rules.Stun) && p.friend(o) == nil:
		t.Style.Fg, t.Style.Bg = art.Ink, art.Ice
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
	case p.Me.Statuses.Has(rules.Root):
		t.Glyphs[1] = '#'
	}
	return t
}

func (p *play) frozenFor() rules.Millis {
	return max(p.Me.Body.Spans[rules.Stun].Until-p.Me.Clock(p.now), 0)
}

// drawStatuses names those of a set along a row, as many as fit, and returns the width that they take.
func drawStatuses(b *screen.Buffer, x, y, width int, set rules.StatusSet) (used int) {
	for _, look := range art.Statuses {
		if set.Has(look.Status) && used+len(look.Word) <= width {
			used += b.Text(x+used, y, width-used, look.Word, art.Lit(look.Colour)) + 1
		}
	}
	return used
}

// drawMyStatuses names them in the corner of the board that is farthest from MyPlayer's row.
func (p *play) drawMyStatuses(b *screen.Buffer) {
	r := p.camera.inSight()
	y := r.Y + r.H - 1
	if _, mine, _ := p.camera.place(client.SpotOf(p.Me.Body.Cell)); mine >= y-1 {
		y = r.Y
	}
	if r.H > 2 {
		drawStatuses(b, r.X+1, y, r.W-2, p.Me.Statuses&^(1<<rules.Stun)) // which has the ribbon
	}
}
