package game

import (
	"cmp"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// An invitation stays on the ribbon for inviteTime, and a tip for tipTime.
	inviteTime, tipTime rules.Millis = 30000, 3000
	// The bar of one who is being raised has this many columns.
	raisingBar = 10
)

// ribbon is a row across the foot of the board, for the one thing that most needs saying.
type ribbon struct {
	// text is "" if there is nothing to say. short replaces it in a narrow window.
	text, short string
	style       screen.Style
	// fall adds the time left and the bar.
	fall *client.Fall
	// changesAt is when it would be drawn differently, if nothing else happens.
	changesAt rules.Millis
	area      screen.Rect
}

// passing is some words that hold for a while.
type passing struct {
	text  string
	until rules.Millis
}

var (
	quietRibbon = screen.Style{Fg: art.White, Bg: art.Slate}
	// direRibbon is made by reversing, so that it stands out from the log without colour too.
	direRibbon = screen.Style{Fg: art.Blood, Bg: art.White, Attr: screen.Reverse}
)

func (p *play) chooseRibbon() ribbon {
	if warning := p.costOfLeaving(); p.asking == toLeave && warning != "" {
		return ribbon{text: warning, style: art.Lit(art.Red)}
	}
	if p.chat.typing() {
		if help := p.chat.help(p); help != "" {
			return ribbon{text: help, style: quietRibbon}
		}
	}
	if r := p.fallRibbon(); r.text != "" {
		return r
	}
	breaking, match := p.breakRibbon(), p.matchRibbon()
	switch frozen := p.frozenFor(); {
	case frozen > 0:
		return ribbon{text: p.person("You are", " is") + " frozen: " + seconds(frozen), style: art.Lit(art.Ice), changesAt: p.now + untilNextSecond(frozen)}
	case breaking.text != "":
		return breaking
	case p.outOfRound():
		return match
	case p.now < p.inviter.until && p.Member(p.inviter.text) == nil:
		return ribbon{
			text: p.inviter.text + " invites you to a party. Type /accept", short: p.inviter.text + " invites you: /accept",
			style: art.Lit(art.Gold), changesAt: p.inviter.until,
		}
	case p.chief.hint() != "":
		return ribbon{text: p.chief.hint(), style: screen.Style{Fg: art.Gold, Bg: art.Slate, Attr: screen.Bold}}
	case p.now < p.tip.until:
		return ribbon{text: p.tip.text, style: quietRibbon, changesAt: p.tip.until}
	case match.text == "":
		return p.pickRibbon()
	}
	return match
}

func (r *ribbon) draw(b *screen.Buffer, now rules.Millis) {
	area := r.area
	if area.W == 0 {
		return
	}
	b.Fill(area, ' ', r.style)
	x, width := area.X+1, area.W-2
	if r.fall != nil {
		width -= raisingBar
		art.Bar(b, x+width, area.Y, raisingBar, int64(r.fall.Raised(now)), int64(r.fall.Raise), art.Green)
		for i := x + width; i < x+width+raisingBar; i++ {
			b.Restyle(i, area.Y, screen.Style{Fg: b.At(i, area.Y).Style.Fg, Bg: art.Blood})
		}
		width -= art.Right(b, x+width, area.Y, " "+seconds(r.fall.Left(now))+" ", r.style)
	}
	text := r.text
	if screen.Width(text) > width && r.short == "" && r.fall == nil {
		x, width = area.X, area.W
	}
	if screen.Width(text) > width {
		text = art.Clip(cmp.Or(r.short, text), width)
	}
	b.Text(x, area.Y, width, text, r.style)
}
