package game

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

func (p *play) draw(b *screen.Buffer) {
	p.drawBoard(b)
	p.drawTop(b)
	if p.layout.panel.W > 0 {
		p.panel.draw(b, p)
	}
	p.log.draw(b, p.layout.log)
	p.drawBottom(b)
	board := p.layout.board
	upper := screen.Rect{X: board.X, Y: board.Y, W: board.W, H: board.H / 2}
	switch {
	case p.Reconnecting:
		p.dialog.Dialog(b, upper, "Link lost", strings.TrimSpace(p.LostBecause+"\nreconnecting…"), art.Red)
	case p.Halted != "":
		p.dialog.Dialog(b, upper, "One moment", p.Halted+"…", art.Ember)
	case p.Me.Body.Doing == rules.Dead:
		p.dialog.Dialog(b, upper, "You died", "Slain by "+art.Tinted(art.Red, p.Me.KilledBy)+".\nYou will wake at the start in a moment.", art.Red)
	case p.sparks.banner != "":
		p.label(b, p.camera.topMiddle(), "  "+p.sparks.banner+"  ", screen.Style{Fg: art.Gold, Bg: art.Slate, Attr: screen.Bold})
	}
	if p.overlay == nil {
		p.talk.draw(b, p)
	} else {
		w, h := b.Size()
		p.overlay.draw(b, screen.Rect{W: w, H: h})
	}
}

func (p *play) drawTop(b *screen.Buffer) {
	r := p.layout.top
	on := func(c screen.Color) screen.Style { return screen.Style{Fg: c, Bg: art.Slate} }
	b.Fill(r, ' ', on(0))
	end := r.W - 1
	end -= art.Right(b, end, r.Y, p.ping.text, on(p.ping.colour)) + 2
	if me := p.Me; p.layout.panel.W == 0 {
		maxHP := int(me.Sheet.GetMaxHp())
		end -= art.Right(b, end, r.Y, "HP "+strconv.Itoa(me.HP)+"/"+strconv.Itoa(maxHP), on(healthColour(me.HP, maxHP))) + 2
	}
	x := 1 + b.Text(1, r.Y, end-1, p.Chart.Title, screen.Style{Fg: art.Gold, Bg: art.Slate, Attr: screen.Bold})
	if p.Chart.PvP {
		x += b.Text(x, r.Y, end-x, " PvP", on(art.Red))
	}
	if goal := p.Me.Sheet.GetGoal(); goal != "" {
		goal = "◆ " + goal
		if x += 2; x+screen.Width(goal) > end { // the goal matters more than the room's name
			x = 1
			b.Fill(screen.Rect{Y: r.Y, W: end, H: 1}, ' ', on(0))
		}
		b.Text(x, r.Y, end-x, goal, on(art.White))
		b.Restyle(x, r.Y, on(art.Ember))
	}
}

func (p *play) drawBottom(b *screen.Buffer) {
	switch r := p.layout.bottom; {
	case p.chat != nil:
		used := b.Text(r.X, r.Y, r.W, "Say: ", art.Bold(art.Gold))
		p.chat.Draw(b, r.X+used, r.Y, r.W-used, art.Plain(art.White))
	case p.leaving:
		b.Text(r.X, r.Y, r.W, "Press q again to leave.", art.Bold(art.Ember))
	default:
		usual := []string{"?", "help", "WASD", "move", "Space", "attack", "i", "items", "m", "map", "Enter", "chat", "q", "leave", "Shift", "run"}
		art.Hints(b, r.X, r.Y, r.W, slices.Concat(p.hints, usual)...)
	}
}

// ping is the round trip as it is shown. It ignores small changes, so that a
// still screen stays still.
type ping struct {
	shown  time.Duration
	text   string
	colour screen.Color
}

func (p *ping) update(measured time.Duration) {
	if p.text != "" && (measured-p.shown).Abs() < max(p.shown/5, 10*time.Millisecond) {
		return
	}
	p.shown, p.text, p.colour = measured, "ping "+strconv.FormatInt(measured.Milliseconds(), 10)+" ms", art.Grey
	if measured > 250*time.Millisecond {
		p.colour = art.Ember
	}
}
