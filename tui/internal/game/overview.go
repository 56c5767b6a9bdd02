package game

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// overviewRefresh is how often the open map asks where everyone is.
const overviewRefresh rules.Millis = 1000

// overview is the whole room at a glance. A column is scale cells wide, and a row twice as many high.
// Where there is space it is zoomed, to the scale of the board.
type overview struct {
	play    *play
	askedAt rules.Millis
	box     art.Box
	spaces  spaces
}

func (*overview) press(tea.Key) bool { return false }

// refresh keeps the map current, and returns when it must be called again.
func (v *overview) refresh(now rules.Millis) rules.Millis {
	if v.askedAt == 0 || now >= v.askedAt+overviewRefresh {
		if v.askedAt = now; v.play.Present {
			v.play.Tell(&proto.C_Play{Overview: true})
		}
	}
	return v.askedAt + overviewRefresh
}

func (v *overview) draw(b *screen.Buffer, area screen.Rect) {
	p := v.play
	g, theme := p.Map.Grid, art.ThemeNamed(p.Map.Theme)
	maxW, maxH := area.W-4, area.H-2
	scale := max((g.Width()+maxW-1)/maxW, (g.Height()+2*maxH-1)/(2*maxH), 1)
	zoom := min(max(min(maxW/g.Width(), 2*maxH/g.Height()), 1), 2)
	w, h := (zoom*g.Width()+scale-1)/scale, (zoom*g.Height()+2*scale-1)/(2*scale)
	frame := screen.Rect{W: min(max(w+4, 44), area.W), H: h + 2}
	frame.X, frame.Y = (area.W-frame.W)/2, (area.H-frame.H)/2
	health, colour := p.health()
	r := v.box.Frame(b, frame, art.Clip(p.Map.Title, frame.W-len(health)-8), art.Gold)
	left := r.X + (r.W-w)/2
	for y := range h {
		for x := range w {
			upper := grid.Cell{X: x * scale / zoom, Y: 2 * y * scale / zoom}
			if lower := upper.Step(grid.Down, scale/zoom); p.dark.knows(upper) || p.dark.knows(lower) {
				theme.Pixels(g.At(upper), g.At(lower)).Put(b, left+x, r.Y+y)
			}
		}
	}
	place := func(c grid.Cell) (x, y int) { return left + c.X*zoom/scale, r.Y + c.Y*zoom/scale/2 }
	v.spaces.reset(r)
	pin := func(c grid.Cell, glyph rune, style screen.Style) {
		x, y := place(c)
		b.Set(x, y, glyph, style)
		v.spaces.take(x, y, 1)
	}
	name := func(c grid.Cell, text string, style screen.Style) {
		x, y := place(c)
		width := screen.Width(text)
		for _, at := range [...][2]int{{x + 1, y}, {x - width, y}, {x, y - 1}, {x + 1 - width, y - 1}, {x, y + 1}, {x + 1 - width, y + 1}} {
			if v.spaces.claim(at[0], at[1], width) {
				b.Text(at[0], at[1], width, text, style)
				v.spaces.take(at[0]-1, at[1], width+2) // so that two names do not read as one
				return
			}
		}
	}
	for _, exit := range p.Map.Exits {
		if p.dark.knows(exit.Cell) {
			pin(exit.Cell, 'O', art.Portal.Style)
		}
	}
	for _, o := range p.Overview {
		if figure := art.Figure(o.Template, o.Name, o.Facing); p.friend(o) == nil {
			pin(o.Cell, figure.Glyphs[0], figure.Style)
		}
	}
	for _, c := range p.sparks.beacons {
		if g.Contains(c.cell) {
			pin(c.cell, '!', art.Lit(c.colour))
		}
	}
	for _, f := range p.friends {
		if f.here && g.Contains(f.cell) {
			pin(f.cell, '•', art.Lit(colourOf(f.PartyMember)))
		}
	}
	if goal, marked := p.GoalCell(); marked && g.Contains(goal) {
		pin(goal, '◆', art.Lit(art.Ember))
	}
	pin(p.Me.Body.Cell, '@', art.Lit(art.Gold))
	for _, f := range p.friends {
		if f.here {
			name(f.cell, f.GetName(), art.Friendly(colourOf(f.PartyMember)))
		}
	}
	for _, exit := range namedExits(p.Map) {
		if p.dark.knows(exit.Cell) {
			name(exit.Cell, exit.Title, art.Plain(art.Violet))
		}
	}
	for _, family := range [...]rules.Template{rules.NPC, rules.Player} {
		for _, o := range p.Overview {
			if o.Template.Family() == family && p.friend(o) == nil {
				name(o.Cell, o.Name, art.Plain(art.LookOf(o.Template).Tint))
			}
		}
	}
	art.Right(b, r.X+r.W, frame.Y, " "+health+" ", art.Bold(colour))
	b.Text(r.X, frame.Y+frame.H-1, r.W, " O exit  ◆ goal  Any key closes. ", art.Plain(art.Grey))
}

// namedExits returns one exit of each wide gate.
func namedExits(roomMap *wire.Map) (named []wire.Exit) {
	const gateWidth = 4
	for _, exit := range roomMap.Exits {
		recent := named[max(len(named)-gateWidth, 0):]
		if !slices.ContainsFunc(recent, func(n wire.Exit) bool { return n.Title == exit.Title && n.Cell.Distance(exit.Cell) < gateWidth }) {
			named = append(named, exit)
		}
	}
	return named
}
