package maps

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/generate"
	"github.com/cango/cango/maps/internal/solve"
)

// position is a place in a file, from 1, in characters.
type position struct {
	line, column int
	// cell is the cell that is written or spoken of there, if onGrid is set.
	cell   grid.Cell
	onGrid bool
}

// lineAt returns a place that concerns no cell.
func lineAt(line, column int) position { return position{line: line, column: column} }

// about returns the same place, as one that concerns c.
func (p position) about(c grid.Cell) position {
	p.cell, p.onGrid = c, true
	return p
}

// source is what a map remembers of its file, so that anything in it can be
// traced back to where it was written.
type source struct {
	file   string
	front  frontMatter
	legend legend
	// rowLines holds the line number of each row. Comments may lie between rows.
	rowLines []int
	// rows is kept only if there are few enough for a vault.
	rows []string
	// firsts holds the first cell that is drawn with each glyph.
	firsts map[rune]grid.Cell
	// mentions holds every name in the front matter that something else must answer to.
	mentions []mention
	// vault says where the map goes if it is used as one.
	vault generate.Placing
	// faulty is set if the parser found a mistake.
	faulty bool
	plans  *solve.Cache
}

// mention is a place where a condition or an effect names something.
type mention struct {
	written *tomltree.Value
	// glyph is that of the entry that it is in, or 0.
	glyph rune
	// term is a signal or a flag that a condition reads, or an item or a level.
	term wiring.Term
	// taken is set for an item that an effect takes.
	taken bool
	// effects is set instead, for their portal, and at is then where that arrives, or nil.
	effects *wiring.Effects
	at      *tomltree.Value
}

// cellOf returns the first cell on which a glyph stands, itself or by a one_of.
func (s *source) cellOf(glyph rune) (grid.Cell, bool) {
	c, drawn := s.firsts[glyph]
	if drawn || glyph == 0 {
		return c, drawn
	}
	for other, m := range s.legend {
		first, used := s.firsts[other]
		offers := slices.ContainsFunc(m.Options, func(e *wiring.Entry) bool { return e.Glyph == glyph })
		if used && offers && (!drawn || wiring.ReadingOrder(first, c) < 0) {
			c, drawn = first, true
		}
	}
	return c, drawn
}

// locate returns where the cell c is written.
func (s *source) locate(c grid.Cell) position { return lineAt(s.rowLines[c.Y], c.X+1).about(c) }
