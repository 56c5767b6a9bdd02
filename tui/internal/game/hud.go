package game

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// dialogWidth is what the inventory at a merchant's needs. In a large window it and the journal grow to wideDialog.
const dialogWidth, wideDialog = 52, 68

func (p *play) draw(b *screen.Buffer) {
	w, h := b.Size()
	switch p.overlay.(type) {
	case *overview, *ending: // which have the window to themselves
		p.dark.look(p)
		p.overlay.draw(b, screen.Rect{W: w, H: h})
		return
	}
	p.drawBoard(b)
	p.drawMyStatuses(b)
	p.drawCountdown(b)
	restOfGoal := p.drawTop(b)
	if p.layout.panel.W > 0 {
		p.panel.draw(b, p)
	}
	if p.layout.rosterRow.W > 0 {
		p.drawRosterRow(b, p.layout.rosterRow)
	}
	p.ribbon.draw(b, p.now)
	p.log.draw(b, p.layout.log)
	p.drawBottom(b, restOfGoal)
	board := p.layout.board
	upper := screen.Rect{X: board.X, Y: board.Y, W: board.W, H: board.H / 2}
	switch {
	case p.Reconnecting:
		p.dialog.Dialog(b, upper, "Link lost", strings.TrimSpace(p.LostBecause+"\n"+cmp.Or(p.Halted, "reconnecting")+p.prefs.ellipsis()), art.Red)
	case p.Halted != "":
		p.dialog.Dialog(b, upper, "One moment", strings.TrimSuffix(p.Halted, ".")+p.prefs.ellipsis(), art.Ember)
	case p.Me.Body.Doing == rules.Dead && p.Me.Fall == nil && p.onlooker:
		p.dialog.Dialog(b, upper, p.Me.Name+" died", "Slain by "+art.Tinted(art.Red, p.Me.KilledBy)+".", art.Red)
	case p.Me.Body.Doing == rules.Dead && p.Me.Fall == nil && p.Me.Sheet.GetRun() != nil:
		p.dialog.Dialog(b, upper, "You died", "Slain by "+art.Tinted(art.Red, p.Me.KilledBy)+".\nThe run is over.", art.Red)
	case p.Me.Body.Doing == rules.Dead && p.Me.Fall == nil && !p.outOfRound():
		p.dialog.Dialog(b, upper, "You died", "Slain by "+art.Tinted(art.Red, p.Me.KilledBy)+".\nYou will wake "+cmp.Or(p.Me.Sheet.GetWaking(), "at the start")+" in a moment.", art.Red)
	case p.sparks.banner != "":
		p.drawBanner(b)
	}
	beside := w // the panel, whose health and gold matter meanwhile
	if p.layout.panel.X >= dialogWidth {
		beside = p.layout.panel.X
	}
	switch p.overlay.(type) {
	case nil:
		p.talk.box.draw(b)
	case *commandList:
		p.overlay.draw(b, screen.Rect{W: w, H: h})
	case *optionsMenu:
		area := screen.Rect{W: beside, H: h}
		if p.layout.panel.W > 0 { // a window with space for the goal and the chat too
			area.Y, area.H = 1, p.layout.log.Y-1
		}
		p.overlay.draw(b, area)
	case *help:
		if p.hasPerks() && !p.Me.Kit.Forbids(rules.Skill2) { // what skills do takes a wide line
			beside = w
		}
		p.overlay.draw(b, screen.Rect{W: beside, H: h})
	default: // above the log too, so that no chat is missed
		p.overlay.draw(b, screen.Rect{Y: 1, W: beside, H: p.layout.log.Y - 1})
	}
}

// drawTop draws the top line. What does not fit beside the goal gives way: first
// the room's name, then the ping. A goal that is still too long is cut at a
// word, and the rest is returned.
func (p *play) drawTop(b *screen.Buffer) (rest string) {
	r := p.layout.top
	on := func(c screen.Color) screen.Style { return screen.Style{Fg: c, Bg: art.Slate} }
	b.Fill(r, ' ', on(0))
	end := r.W - 1
	if p.layout.panel.W == 0 {
		health, colour := p.health()
		end -= art.Right(b, end, r.Y, health, on(colour)) + 2
	}
	if p.chief.object != nil {
		p.chief.draw(b, screen.Rect{X: 1, Y: r.Y, W: end - 1, H: 1})
		return ""
	}
	goal, pvp := p.prefs.keys.Reword(p.Me.Sheet.GetGoal()), ""
	if goal != "" {
		goal = "◆ " + goal
	}
	goal = cmp.Or(p.matchLine(), goal)
	if p.Map.PvP {
		pvp = " PvP"
	}
	x, needed := 1, screen.Width(goal)
	corner, _ := p.runClock()
	if corner == "" || p.ping.colour != art.Grey {
		corner = strings.TrimSpace(corner + "  " + p.ping.text)
	}
	if n := p.Me.Watchers; n > 0 && p.layout.panel.W == 0 {
		end -= art.Right(b, end, r.Y, strconv.Itoa(n)+"oo", on(art.Violet)) + 1
	}
	if x+cmp.Or(needed, screen.Width(p.Map.Title+pvp))+2+len(corner) <= end {
		end -= art.Right(b, end, r.Y, corner, on(p.ping.colour)) + 2
	}
	if goal == "" || x+screen.Width(p.Map.Title+pvp)+2+needed <= end {
		x += art.Line(b, x, r.Y, end-x-len(pvp), p.Map.Title, screen.Style{Fg: art.Gold, Bg: art.Slate, Attr: screen.Bold})
		x += b.Text(x, r.Y, end-x, pvp, on(art.Red)) + 2
	}
	if goal == "" {
		return ""
	}
	switch {
	case x+needed <= end:
	case len(p.match().GetScores()) > 0:
		goal, rest = splitScores(goal, end-x)
	default:
		first := art.Wrap(goal, end-x-screen.Width(p.prefs.ellipsis()))[0]
		goal, rest = first+p.prefs.ellipsis(), p.prefs.ellipsis()+strings.TrimSpace(strings.TrimPrefix(goal, first))
	}
	b.Text(x, r.Y, end-x, goal, on(art.White))
	if strings.HasPrefix(goal, "◆") {
		b.Restyle(x, r.Y, on(art.Ember))
	}
	return rest
}

// health returns MyPlayer's in words, for where there is no panel.
func (p *play) health() (string, screen.Color) {
	maxHP := int(p.Me.Sheet.GetMaxHp())
	if p.Me.Shield > 0 {
		return "HP " + strconv.Itoa(p.Me.HP) + "+" + strconv.Itoa(p.Me.Shield), art.Ice
	}
	return "HP " + strconv.Itoa(p.Me.HP) + "/" + strconv.Itoa(maxHP), healthColour(p.Me.HP, maxHP)
}

func (p *play) drawBottom(b *screen.Buffer, restOfGoal string) {
	const shortestRest = 10
	switch r := p.layout.bottom; {
	case p.chat.typing():
		p.chat.draw(b, r)
	case p.footer != nil:
		p.footer(b, r)
	case p.prompt() != "":
		b.Text(r.X, r.Y, r.W, p.prompt(), art.Bold(art.Ember))
	case p.Me.Fall != nil:
		art.Hints(b, r.X, r.Y, r.W, p.key(input.Call), "call", "Enter", "chat", p.key(input.Give), "give up")
	default:
		hints := p.usualHints()
		first := screen.Width(hints[0]) + 1 + len(hints[1]) // which leads out, or to the help that does
		if p.layout.panel.W == 0 {
			r.W -= p.drawAbilities(b, r, screen.Width(restOfGoal)+2+first)
		}
		if space := r.W - first - 2; restOfGoal != "" && space >= shortestRest {
			used := b.Text(r.X, r.Y, space, art.Clip(restOfGoal, space), art.Plain(art.White)) + 2
			r.X, r.W = r.X+used, r.W-used
		}
		art.Hints(b, r.X, r.Y, r.W, hints...)
	}
}
