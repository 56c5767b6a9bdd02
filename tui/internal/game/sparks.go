package game

import (
	"math"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	markTime   rules.Millis = 160
	flashTime  rules.Millis = 120
	floatTime  rules.Millis = 700
	bannerTime rules.Millis = 2000
	// rippleTime is how long a wave takes to cross a cell.
	rippleTime rules.Millis = 60
	// maxRadius bounds the work that one effect can ask for.
	maxRadius = 12
)

// sparks are the passing things on screen, which change nothing.
type sparks struct {
	marks       []mark
	floats      []float
	flashes     []flash
	beacons     []beacon
	banner      string
	bannerUntil rules.Millis
}

type mark struct {
	cell        grid.Cell
	tile        art.Tile
	from, until rules.Millis
}

// float is a word or a number that rises from a creature.
type float struct {
	from  client.Spot
	text  string
	style screen.Style
	until rules.Millis
}

type flash struct {
	id    grid.ID
	until rules.Millis
}

func (f float) risesAt() rules.Millis { return f.until - floatTime/2 }

func (f float) spot(now rules.Millis) client.Spot {
	if f.from.Row--; now >= f.risesAt() {
		f.from.Row--
	}
	return f.from
}

func (s *sparks) float(from client.Spot, text string, style screen.Style, now rules.Millis) {
	s.floats = append(s.floats, float{from, text, style, now + floatTime})
}

func (s *sparks) mark(cells []grid.Cell, glyphs string, colour screen.Color, now rules.Millis) {
	for _, c := range cells {
		s.marks = append(s.marks, mark{c, art.Tile{Glyphs: [2]rune([]rune(glyphs)), Style: art.Bold(colour)}, now, now + markTime})
	}
}

// ripple marks a disc in a wave from its centre.
func (s *sparks) ripple(g *grid.Board, centre grid.Cell, radius int, glyphs string, colour screen.Color, now rules.Millis) {
	tile := art.Tile{Glyphs: [2]rune([]rune(glyphs)), Style: art.Bold(colour)}
	for _, c := range rules.Disc(g, centre, radius) {
		away := math.Round(math.Hypot(float64(c.X-centre.X), float64(c.Y-centre.Y)))
		from := now + rippleTime*rules.Millis(max(away-1, 0))
		s.marks = append(s.marks, mark{c, tile, from, from + 2*rippleTime})
	}
}

func (s *sparks) flashing(id grid.ID) bool {
	return slices.ContainsFunc(s.flashes, func(f flash) bool { return f.id == id })
}

func (s *sparks) announce(text string, now rules.Millis) {
	s.banner, s.bannerUntil = text, now+bannerTime
}

// effects says how each effect is drawn: over a disc, or along a line ahead.
var effects = map[rules.Effect]struct {
	glyphs string
	colour screen.Color
	line   bool
}{
	rules.StrikeEffect:   {"╱╱", art.White, true},
	rules.TeleportEffect: {"·✦", art.Violet, true},
	rules.WhirlEffect:    {"╲╱", 229, false},
	rules.FrostEffect:    {"✦·", art.Ice, false},
	rules.BlastEffect:    {"**", 213, false},
	rules.GlowEffect:     {"✦ ", art.Gold, false},
}

// dashes are the tracks of one, by its direction.
var dashes = [...]string{grid.None: "··", grid.Up: "↑↑", grid.Down: "↓↓", grid.Left: "««", grid.Right: "»»"}

func (s *sparks) show(e client.Event, g *grid.Board, now rules.Millis) {
	radius := min(e.Radius, maxRadius)
	switch look, known := effects[e.Effect]; {
	case e.Dash:
		s.mark(append(rules.Line(g, e.Cell, e.Facing, radius), e.Cell), dashes[e.Facing], art.White, now)
	case e.Effect == rules.GlowEffect && radius > 1:
		s.ripple(g, e.Cell, radius, look.glyphs, look.colour, now)
	case e.Effect == rules.HowlEffect && radius > 0: // a blow that pushes
		s.ripple(g, e.Cell, radius, "≈ ", 195, now)
	case e.Effect == rules.HowlEffect:
		s.float(client.SpotOf(e.Cell), "Awoo!", art.Bold(art.Ember), now)
	case e.Effect == rules.ShootEffect:
		s.mark(rules.Line(g, e.Cell, e.Facing, 1), "··", art.White, now)
	case look.line:
		s.mark(append(rules.Line(g, e.Cell, e.Facing, radius), e.Cell), look.glyphs, look.colour, now)
	case known:
		s.mark(rules.Disc(g, e.Cell, radius), look.glyphs, look.colour, now)
	}
}

// expire drops what is over, and returns when the picture changes next.
func (s *sparks) expire(now rules.Millis) rules.Millis {
	next := never
	over := func(at rules.Millis) bool {
		if at > now {
			next = min(next, at)
		}
		return at <= now
	}
	s.marks = slices.DeleteFunc(s.marks, func(m mark) bool { return over(m.from) && over(m.until) })
	s.floats = slices.DeleteFunc(s.floats, func(f float) bool { return over(f.risesAt()) && over(f.until) })
	s.flashes = slices.DeleteFunc(s.flashes, func(f flash) bool { return over(f.until) })
	s.beacons = slices.DeleteFunc(s.beacons, func(c beacon) bool { return over(c.until) })
	if over(s.bannerUntil) {
		s.banner = ""
	}
	return next
}
