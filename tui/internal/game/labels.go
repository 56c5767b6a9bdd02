package game

import (
	"slices"
	"strings"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// labelGround is the colour behind a name on the board.
const labelGround screen.Color = 234

// reserve takes the space of all that no word or mark may cover.
func (p *play) reserve() {
	p.keepClear(client.SpotOf(p.Me.Body.Cell), 1)
	if text, x, y := p.placeBanner(); text != "" {
		p.spaces.take(x, y, screen.Width(text))
	}
	for _, exit := range p.Map.Exits {
		p.keepClear(client.SpotOf(exit.Cell), 1)
	}
	for _, o := range p.Objects() {
		if o.Template.Family() != rules.Projectile && (o.Template != rules.Hazard || o.On) { // or names would flicker as shots pass
			p.keepClear(o.Shown, o.Size)
		}
	}
	if p.dark.here != nil {
		for c := range p.dark.here.things {
			p.keepClear(client.SpotOf(c), 1)
		}
	}
}

func (p *play) keepClear(at client.Spot, size int) {
	x, y, _ := p.camera.place(at)
	for row := range size {
		p.spaces.take(x, y+row, 2*size)
	}
}

// drawLabels names the exits and the people nearby, where there is space.
func (p *play) drawLabels(b *screen.Buffer) {
	p.nameExits(b)
	for _, id := range p.panel.named {
		switch o := p.Object(id); {
		case o == nil || p.friend(o) != nil:
		case isElite(o):
			if o.State != rules.Dead {
				p.label(b, o.Shown, "★"+o.Trait, art.Bold(art.Gold))
			}
		case isRare(o):
			p.label(b, o.Shown, o.Trait, art.Bold(art.RarityColour(o.Trait)))
		default:
			p.label(b, o.Shown, strings.TrimSpace(o.Name+" "+o.Title), art.Plain(art.LookOf(o.Template).Tint))
		}
	}
}

// label names a spot from above, or else from below or beside, or not at all if those are taken.
func (p *play) label(b *screen.Buffer, at client.Spot, text string, style screen.Style) {
	x, y, visible := p.camera.place(at)
	if !visible {
		return
	}
	width := screen.Width(text)
	middle, right, left := p.centred(x, width), p.spaces.inside(x, width), p.spaces.inside(x+2-width, width)
	style.Bg = labelGround
	for _, try := range [...][2]int{
		{middle, y - 1}, {middle, y + 1}, {right, y - 1}, {left, y - 1}, {right, y + 1}, {left, y + 1}, {x + 3, y}, {x - 1 - width, y},
	} {
		if p.spaces.claim(try[0], try[1], width) {
			p.write(b, try[0], try[1], text, style)
			p.spaces.take(try[0]-1, try[1], width+2) // so that two names do not read as one
			return
		}
	}
}

// drawFloats draws the rising numbers, the newest first. Each moves aside or is
// left out rather than lose a digit, or gain one.
func (p *play) drawFloats(b *screen.Buffer) {
	if len(p.sparks.floats) == 0 {
		return
	}
	for _, o := range p.Objects() {
		if o.Template != rules.Hazard {
			p.keepClear(o.Shown, 1)
		}
	}
	for _, f := range slices.Backward(p.sparks.floats) {
		if _, _, visible := p.camera.place(f.from); !visible {
			continue
		}
		x, y, _ := p.camera.place(f.spot(p.now))
		width := screen.Width(f.text)
		for _, aside := range [...][2]int{{0, 0}, {0, -1}, {-2, 0}, {2, 0}, {-5, 0}, {5, 0}, {0, -2}, {-5, 1}, {5, 1}, {0, 2}, {0, 3}} {
			if start := p.centred(x+aside[0], width); p.spaces.claim(start, y+aside[1], width) {
				p.write(b, start, y+aside[1], f.text, f.style)
				p.spaces.take(start-1, y+aside[1], width+2)
				break
			}
		}
	}
}

// bannerMargin goes on each side of a banner.
const bannerMargin = "  "

// placeBanner returns what fits of the banner, and a place for it that hides neither MyPlayer
// nor a chief. If there is none it returns "", and the log has the words.
func (p *play) placeBanner() (text string, x, y int) {
	r := p.camera.inSight()
	if p.sparks.banner == "" || r.H < 2 {
		return "", 0, 0
	}
	text = art.Clip(p.sparks.banner, r.W)
	margin := bannerMargin[:min(len(bannerMargin), max(r.W-screen.Width(text), 0)/2)]
	text = margin + text + margin
	width := screen.Width(text)
	x = r.X + (r.W-width)/2
	for _, y := range [...]int{r.Y + 1, r.Y, r.Y + r.H - 1} {
		hides := func(at client.Spot, size int) bool {
			left, top, _ := p.camera.place(at)
			return top <= y && y < top+size && left < x+width && x < left+2*size
		}
		if !hides(client.SpotOf(p.Me.Body.Cell), 1) &&
			!slices.ContainsFunc(p.Objects(), func(o *client.Object) bool { return o.Chief != nil && hides(o.Shown, o.Size) }) {
			return text, x, y
		}
	}
	return "", 0, 0
}

func (p *play) drawBanner(b *screen.Buffer) {
	text, x, y := p.placeBanner()
	p.write(b, x, y, text, screen.Style{Fg: art.Gold, Bg: art.Slate, Attr: screen.Bold})
}

// centred returns where words begin that are centred on the cell at column x, but within the view.
func (p *play) centred(x, width int) int { return p.spaces.inside(x+1-(width+1)/2, width) }

// write draws words on the board.
func (p *play) write(b *screen.Buffer, x, y int, text string, s screen.Style) {
	for i := range b.Text(x, y, p.camera.view.W, text, s) {
		if c := b.At(x+i, y); c.Rune == '@' { // that glyph is MyPlayer's alone
			b.Set(x+i, y, 'a', c.Style)
		}
	}
}
