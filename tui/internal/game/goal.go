package game

import (
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/tui/internal/art"
)

// goalMark returns the goal's mark and where it goes, and takes that space. It is
// on the goal's cell if that is bare, or else points from beside it or from the edge of the board.
func (p *play) goalMark() (at client.Spot, mark art.Tile, marked bool) {
	goal, marked := p.GoalCell()
	if !marked {
		return at, mark, false
	}
	edge, arrow := p.camera.toward(goal)
	at, size := client.SpotOf(edge), 1
	if arrow != 0 {
		p.keepClear(at, 1)
		return at, art.Tile{Glyphs: [2]rune{'◆', arrow}, Style: art.Lit(art.Ember)}, true
	}
	if o := p.CreatureAt(goal); o != nil {
		at, size = o.Shown, o.Size
	}
	for _, side := range [...]struct {
		columns, rows int
		glyphs        [2]rune
	}{
		{0, 0, [2]rune{'◆', ' '}}, {2 * size, 0, [2]rune{'◂', '◆'}}, {-2, 0, [2]rune{'◆', '▸'}},
		{0, size, [2]rune{'▴', '◆'}}, {0, -1, [2]rune{'▾', '◆'}},
		{2*size + 2, 0, [2]rune{'←', '◆'}}, {-4, 0, [2]rune{'◆', '→'}},
		{0, size + 1, [2]rune{'↑', '◆'}}, {0, -2, [2]rune{'↓', '◆'}},
	} {
		beside := client.Spot{Column: at.Column + side.columns, Row: at.Row + side.rows}
		if x, y, _ := p.camera.place(beside); p.spaces.claim(x, y, 2) {
			return beside, art.Tile{Glyphs: side.glyphs, Style: art.Bold(art.Ember)}, true
		}
	}
	return at, mark, false
}
