package game

import (
	"cmp"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// compass is indexed by the signs of the rows and of the columns to go, each plus one.
var compass = [3][3]rune{{'↖', '↑', '↗'}, {'←', '◆', '→'}, {'↙', '↓', '↘'}}

// goalMark returns where the goal's mark goes, and the way on from there if the goal is off the board.
func (p *play) goalMark() (at client.Spot, arrow rune, marked bool) {
	goal, marked := p.GoalCell()
	if !marked {
		return at, 0, false
	}
	edge, cam := goal, &p.camera
	edge.X = min(max(edge.X, cam.corner.X), cam.corner.X+cam.view.W/2-1)
	edge.Y = min(max(edge.Y, cam.corner.Y), cam.corner.Y+cam.view.H-1)
	at = client.SpotOf(edge)
	if edge != goal {
		return at, compass[cmp.Compare(goal.Y, edge.Y)+1][cmp.Compare(goal.X, edge.X)+1], true
	}
	// Beside it, since whoever is there would hide it.
	size := 1
	if o := p.CreatureAt(goal); o != nil {
		at, size = o.Shown, o.Size
	}
	if edge.X+size > cam.corner.X+cam.view.W/2-1 || p.Me.Body.Cell == goal.Step(grid.Right, size) {
		at.Column--
	} else {
		at.Column += 2 * size
	}
	return at, 0, true
}

// drawGoal marks the goal's cell, or points to it from the edge of the board.
func (p *play) drawGoal(b *screen.Buffer) {
	at, arrow, marked := p.goalMark()
	switch x, y, visible := p.camera.place(at); {
	case !marked || !visible:
	case arrow != 0:
		p.put(b, at, art.Tile{Glyphs: [2]rune{'◆', arrow}, Style: art.Lit(art.Ember)})
	default:
		b.Set(x, y, '◆', screen.Style{Fg: art.Ember, Bg: art.Ground(b, x, y), Attr: screen.Bold})
	}
}
