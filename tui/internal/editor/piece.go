package editor

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

// piece is part of a map, with what the legend said of its glyphs. It is not changed once made.
type piece struct {
	cells   shape.Clip
	entries []carried
}

// carried is an entry of the legend. Its patrol is counted from the piece's corner, and is not among its pairs.
type carried struct {
	glyph  rune
	pairs  []draft.Pair
	patrol []grid.Cell
}

func (e *Editor) pairsOf(glyph rune) []draft.Pair {
	return slices.DeleteFunc(e.draft.Legend().Pairs(draft.EntryPath(glyph)), func(p draft.Pair) bool { return p.Key == "patrol" })
}

func (e *Editor) pieceOf(area shape.Area) piece {
	p, legend := piece{cells: shape.Copy(e.draft, area)}, e.draft.Legend()
	for _, glyph := range legend.Declared {
		if slices.ContainsFunc(p.cells, func(row []rune) bool { return slices.Contains(row, glyph) }) {
			p.entries = append(p.entries, carried{glyph, e.pairsOf(glyph), legend.Meaning(glyph).Patrol})
		}
	}
	return p.moved(p.cells, func(c grid.Cell) grid.Cell { return grid.Cell{X: c.X - area.Min.X, Y: c.Y - area.Min.Y} })
}

// moved returns the piece with other cells, and each point of a patrol moved.
func (p piece) moved(cells shape.Clip, move func(grid.Cell) grid.Cell) piece {
	entries := slices.Clone(p.entries)
	for i, entry := range entries {
		entries[i].patrol = nil
		for _, point := range entry.patrol {
			entries[i].patrol = append(entries[i].patrol, move(point))
		}
	}
	return piece{cells, entries}
}

func (p piece) mirrored() piece {
	return p.moved(p.cells.Mirrored(), func(c grid.Cell) grid.Cell { return grid.Cell{X: len(p.cells[0]) - 1 - c.X, Y: c.Y} })
}

func (p piece) upturned() piece {
	return p.moved(p.cells.Upturned(), func(c grid.Cell) grid.Cell { return grid.Cell{X: c.X, Y: len(p.cells) - 1 - c.Y} })
}

// lay puts a piece down, and brings the legend into line. An entry takes a new glyph if its own is needed as it is.
func (e *Editor) lay(p piece, corner grid.Cell) {
	p = p.moved(p.cells, func(c grid.Cell) grid.Cell { return grid.Cell{X: c.X + corner.X, Y: c.Y + corner.Y} })
	legend, taken, renamed := e.draft.Legend(), "", map[rune]rune{}
	for _, entry := range p.entries {
		taken += string(entry.glyph)
	}
	var changes []draft.Change
	for _, entry := range p.entries {
		patrol := slices.DeleteFunc(entry.patrol, func(c grid.Cell) bool { return c != e.onGrid(c) })
		glyph, pairs := entry.glyph, []draft.Pair{draft.Patrol(patrol)}
		alike := func(glyph rune) bool {
			return slices.Equal(e.pairsOf(glyph), entry.pairs) && slices.Equal(legend.Meaning(glyph).Patrol, patrol)
		}
		switch twin := slices.IndexFunc(legend.Declared, alike); {
		case alike(glyph):
			continue
		case slices.Equal(e.pairsOf(glyph), entry.pairs) && !e.drawnOutside(glyph, corner, p.cells):
		case !legend.Meaning(glyph).Known:
			pairs = slices.Concat(entry.pairs, pairs)
		case twin >= 0:
			renamed[glyph] = legend.Declared[twin]
			continue
		case spareGlyph(legend, "", taken) == "":
			continue
		default:
			glyph, pairs = []rune(spareGlyph(legend, "", taken))[0], slices.Concat(entry.pairs, pairs)
			renamed[entry.glyph], taken = glyph, taken+string(glyph)
		}
		changes = append(changes, draft.Change{Table: draft.EntryPath(glyph), Pairs: pairs})
	}
	if changes != nil {
		if err := e.draft.Write(changes...); err != nil {
			e.complain(err)
			clear(renamed)
		}
	}
	e.draft.Paint(p.cells.Renamed(renamed).At(corner)...)
}

// drawnOutside reports whether a glyph is on a cell that a clip would not cover.
func (e *Editor) drawnOutside(glyph rune, corner grid.Cell, clip shape.Clip) bool {
	covered := shape.Between(corner, grid.Cell{X: corner.X + len(clip[0]) - 1, Y: corner.Y + len(clip) - 1})
	_, height := e.draft.Size()
	for y := range height {
		for x, drawn := range e.draft.Row(y) {
			if drawn == glyph && !covered.Contains(grid.Cell{X: x, Y: y}) {
				return true
			}
		}
	}
	return false
}
