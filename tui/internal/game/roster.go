package game

import (
	"cmp"
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// rosterBar is the width of a member's health, which leaves most rooms' titles whole beside it.
const rosterBar = 7

// plight returns what is wrong with a friend, if anything is.
func (f friend) plight() (string, screen.Style) {
	switch {
	case !f.GetOnline() && f.object == nil:
		return "offline", art.Plain(art.Grey)
	case f.downed:
		return "down", art.Lit(art.Red)
	case f.hp <= 0:
		return "dead", art.Plain(art.Red)
	}
	return "", screen.Style{}
}

func (f friend) drawName(b *screen.Buffer, x, y, width int) int {
	return b.Text(x, y, width, ansi.Truncate(f.GetName(), width, "…"), art.Friendly(colourOf(f.PartyMember)))
}

func (f friend) drawHealth(b *screen.Buffer, x, y, width int) {
	art.Bar(b, x, y, width, int64(f.hp), int64(f.maxHP), healthColour(f.hp, f.maxHP))
}

// drawRoster lists the party in the panel, with two rows for each member.
func (p *play) drawRoster(b *screen.Buffer, r screen.Rect) {
	for i, f := range p.friends {
		y := r.Y + 2*i
		state, style := f.plight()
		if state == "" {
			state, style = strconv.Itoa(f.hp)+"/"+strconv.Itoa(f.maxHP), art.Plain(art.White)
		}
		f.drawName(b, r.X, y, r.W-1-art.Right(b, r.X+r.W, y, state, style))
		f.drawHealth(b, r.X, y+1, rosterBar)
		if f.here {
			art.Right(b, r.X+r.W, y+1, "here", art.Plain(art.Grey))
		} else {
			art.Right(b, r.X+r.W, y+1, ansi.Truncate(f.GetRoomTitle(), r.W-rosterBar-1, "…"), art.Plain(art.Violet))
		}
	}
}

// drawRosterRow lists the party along one row, where the panel has no space for it.
func (p *play) drawRosterRow(b *screen.Buffer, r screen.Rect) {
	const shortBar, shortestTitle = 4, 4
	for i, f := range p.friends {
		each := r.W / len(p.friends)
		x, end := r.X+i*each, r.X+(i+1)*each-1
		state, style := f.plight()
		width := cmp.Or(len(state), shortBar)
		x += f.drawName(b, x, r.Y, max(end-x-width-1, 1)) + 1
		if state == "" {
			f.drawHealth(b, x, r.Y, width)
		} else {
			b.Text(x, r.Y, width, state, style)
		}
		if x += width + 1; !f.here && end-x >= shortestTitle {
			b.Text(x, r.Y, end-x, ansi.Truncate(f.GetRoomTitle(), end-x, "…"), art.Plain(art.Violet))
		}
	}
}
