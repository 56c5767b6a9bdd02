package game

import (
	"cmp"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// chiefTime is how long the bar outlasts the sight of its chief, which a small window often loses.
	chiefTime rules.Millis = 5000
	// The bar has from minChiefBar to maxChiefBar columns.
	minChiefBar, maxChiefBar = 10, 48
)

// chief is the one that MyPlayer is fighting. Its bar takes the top line from the goal, and so hides none of the board.
type chief struct {
	// object is nil if there is none.
	object *client.Object
	// until is when the bar goes, or 0 while there is reason for it.
	until rules.Millis
}

// update finds the chief, and returns when it must be called again.
func (c *chief) update(p *play) rules.Millis {
	for _, o := range p.Objects() {
		if o.Chief == nil || o.State == rules.Dead {
			continue
		}
		if o.HP < o.MaxHP || len(o.Danger) > 0 || o.Chief.GetHint() != "" {
			*c = chief{object: o}
			return never
		}
	}
	if c.object != nil {
		// One that is described afresh, as when its fight ends, is a new object.
		c.object, c.until = cmp.Or(p.Object(c.object.ID), c.object), cmp.Or(c.until, p.now+chiefTime)
	}
	if c.object == nil || c.object.State == rules.Dead || p.now >= c.until {
		*c = chief{}
		return never
	}
	return c.until
}

func (c *chief) hint() string {
	if c.object == nil {
		return ""
	}
	return c.object.Chief.GetHint()
}

// draw fills a stretch of the top line with the name, the health with a mark where each phase begins, and the statuses.
func (c *chief) draw(b *screen.Buffer, r screen.Rect) {
	const statusWidth = len("stunned marked ")
	const signWidth = len(" #")
	o, x, end := c.object, r.X, r.X+r.W
	name := screen.Style{Fg: art.Tint(o.Template, o.Colour), Bg: art.Slate, Attr: screen.Bold}
	x += b.Text(x, r.Y, r.W, ansi.Truncate(o.Name, max(r.W-minChiefBar-signWidth-1, 1), "…"), name) + 1
	width, colour := min(end-x-signWidth, maxChiefBar), art.Red
	if end-x >= 2*minChiefBar+statusWidth {
		width = min(width, end-x-statusWidth)
	}
	look, afflicted := art.Foremost(o.Statuses)
	if afflicted && (look.Status == rules.Guarded || look.Status == rules.Stun) {
		colour = look.Colour
	}
	art.Bar(b, x, r.Y, width, int64(o.HP), int64(o.MaxHP), colour)
	for _, percent := range o.Chief.GetPhases() {
		if percent < 100 {
			b.Set(x+width*int(percent)/100, r.Y, '│', art.Bold(art.White))
		}
	}
	for i := x; i < x+width; i++ {
		b.Restyle(i, r.Y, screen.Style{Fg: b.At(i, r.Y).Style.Fg, Bg: art.Slate})
	}
	if drawStatuses(b, x+width+1, r.Y, end-x-width-1, o.Statuses) == 0 && afflicted {
		b.Set(x+width+1, r.Y, look.Sign, art.Lit(look.Colour))
	}
}
