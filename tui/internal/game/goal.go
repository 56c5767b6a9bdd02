package game

import (
	"cmp"

	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/tui/internal/art"
)

// compass is indexed by the signs of the rows and of the columns to go, each plus one.
var compass = [3][3]rune{{'↖', '↑', '↗'}, {'←', '◆', '→'}, {'↙', '↓', '↘'}}

// drawGoal marks the goal's cell, or points to it from the edge of the board.
func (p *play) drawGoal(b *screen.Buffer) {
	if p.Me.Sheet.GetGoalCell() == nil {
		return
	}
	goal, cam := wire.DecodeCell(p.Me.Sheet.GetGoalCell()), &p.camera
	at := goal
	at.X = min(max(at.X, cam.corner.X), cam.corner.X+cam.view.W/2-1)
	at.Y = min(max(at.Y, cam.corner.Y), cam.corner.Y+cam.view.H-1)
	arrow := compass[cmp.Compare(goal.Y, at.Y)+1][cmp.Compare(goal.X, at.X)+1]
	if at != goal {
		p.put(b, client.SpotOf(at), art.Tile{Glyphs: [2]rune{'◆', arrow}, Style: art.Lit(art.Ember)})
		return
	}
	// Beside it, since whoever is there would hide it.
	if x, y, visible := cam.place(client.Spot{Column: 2*at.X + 2, Row: at.Y}); visible {
		b.Set(x, y, '◆', screen.Style{Fg: art.Ember, Bg: art.Ground(b, x, y), Attr: screen.Bold})
	}
}
