package editor

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

// previewReach is how many cells beyond the view the preview of a fill looks
// for a way round. It keeps the preview instant on the largest map.
const previewReach = 128

// sight is the rows that are in view, the one below, and those above from which a
// monster may reach in, as they would be if the stroke ended now.
type sight struct {
	top  int
	rows [][]rune
}

func (e *Editor) sight() sight {
	area := e.view.area()
	s := sight{top: area.Min.Y - rules.MaxSize + 1}
	for y := s.top; y <= area.Max.Y+1; y++ {
		s.rows = append(s.rows, e.draft.Row(y))
	}
	if e.stroke == nil || e.stroke.tool == selectTool {
		return s
	}
	width, height := e.draft.Size()
	near := shape.Area{
		Min: grid.Cell{X: area.Min.X - previewReach, Y: area.Min.Y - previewReach},
		Max: grid.Cell{X: area.Max.X + previewReach, Y: area.Max.Y + previewReach},
	}
	for _, run := range e.stroke.tool.runs(e.draft, e.stroke, e.brush, near) {
		if i := run.From.Y - s.top; 0 <= i && i < len(s.rows) && run.From.Y < height {
			s.rows[i] = run.Over(s.rows[i], width)
		}
	}
	return s
}

func (s sight) at(c grid.Cell) rune {
	if row := s.rows[c.Y-s.top]; 0 <= c.X && c.X < len(row) {
		return row[c.X]
	}
	return draft.Void
}

// layTerrain brings the part of the terrain that is in sight up to date.
func (e *Editor) layTerrain(s sight) {
	if w, h := e.draft.Size(); e.terrain == nil || e.terrain.Width() != w || e.terrain.Height() != h {
		e.terrain = grid.New(w, h)
	}
	legend, area := e.draft.Legend(), e.view.area()
	for c := area.Min; c.Y < s.top+len(s.rows); c.Y++ {
		for c.X = area.Min.X; c.X <= area.Max.X; c.X++ {
			if m := legend.Meaning(s.at(c)); m.Kind == wiring.Terrain {
				e.terrain.Set(c, m.Terrain)
			} else {
				e.terrain.Set(c, e.checks.ground(c))
			}
		}
	}
}

func (e *Editor) drawBoard(b *screen.Buffer) {
	legend, area, sight := e.draft.Legend(), e.view.area(), e.sight()
	theme := art.ThemeNamed(legend.Theme)
	e.layTerrain(sight)
	b.SetCamera(e.view.board, 2*area.Min.X, area.Min.Y)
	for c := area.Min; c.Y <= area.Max.Y; c.Y++ {
		for c.X = area.Min.X; c.X <= area.Max.X; c.X++ {
			x, y, _ := e.view.place(c)
			theme.Tile(e.terrain, c).Draw(b, x, y)
		}
	}
	e.drawThings(b, sight)
	e.drawMarks(b)
	if x, y, visible := e.view.place(e.cursor); visible {
		b.Set(x-1, y, '[', art.Lit(art.White))
		written(sight.at(e.cursor), ']', art.Lit(art.White)).Draw(b, x, y)
	}
}

// drawThings draws what stands on the terrain, the selection, and what the thing at the cursor is wired to.
func (e *Editor) drawThings(b *screen.Buffer, s sight) {
	legend, area, linked := e.draft.Legend(), e.view.area(), e.linked().glyphs
	selection, selected := e.selection()
	for c := (grid.Cell{Y: s.top}); c.Y <= area.Max.Y; c.Y++ {
		for c.X = area.Min.X - rules.MaxSize + 1; c.X <= area.Max.X; c.X++ {
			m := legend.Meaning(s.at(c))
			if t, ok := e.figure(m); ok {
				e.drawFigure(b, t, c, m)
			}
			switch x, y, visible := e.view.place(c); {
			case visible && selected && selection.Contains(c):
				written(m.Glyph, ' ', art.Lit(art.Sky)).Draw(b, x, y)
			case visible && slices.Contains(linked, m.Glyph):
				written(m.Glyph, linkSign, art.Lit(linkColour)).Draw(b, x, y)
			}
		}
	}
}

// drawFigure draws a thing on all of its cells, as the game does.
func (e *Editor) drawFigure(b *screen.Buffer, figure art.Tile, corner grid.Cell, m draft.Meaning) {
	size, picture := e.size(m), e.picture(m)
	for c := range rules.Footprint(corner, size) {
		t := figure.Part(grid.Cell{X: c.X - corner.X, Y: c.Y - corner.Y}, size, picture)
		if x, y, visible := e.view.place(c); visible {
			t.Over(b, x, y)
		}
	}
}

// drawMarks shows the findings, and the points of the patrol that is of interest.
func (e *Editor) drawMarks(b *screen.Buffer) {
	for i, point := range e.patrol() {
		if x, y, visible := e.view.place(point); visible {
			b.Text(x, y, 2, fmt.Sprintf("%-2d", i+1), art.Lit(art.Violet))
		}
	}
	for _, f := range e.checks.findings {
		if x, y, visible := e.view.place(f.Cell); visible && f.OnGrid {
			sign, colour := severity(f)
			written(e.draft.At(f.Cell), sign, art.Lit(colour)).Draw(b, x, y)
		}
	}
}
