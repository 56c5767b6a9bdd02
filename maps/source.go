package maps

import "github.com/cango/cango/grid"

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
	// firsts holds the first cell that is drawn with each glyph.
	firsts map[rune]grid.Cell
}

// locate returns where the cell c is written.
func (s *source) locate(c grid.Cell) position { return lineAt(s.rowLines[c.Y], c.X+1).about(c) }
