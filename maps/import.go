package maps

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/maps/internal/importers"
)

// Conversion is a map that was made from another tool's file.
type Conversion struct {
	// Format names what the file was taken for, for people.
	Format string
	// Text is the map, as a bare grid of the same width and height.
	Text []byte
	// Guessed holds the characters that became floor only because nothing said
	// that they were walls.
	Guessed string
}

// Import converts a Unity tilemap collision export, a Moving AI benchmark map
// or any other text grid, which it tells apart by content. The characters in
// walls are blocked, besides those that the format blocks. file labels the
// findings; if there are any, the error is a *ParseError.
func Import(file string, r io.Reader, walls string) (Conversion, error) {
	im := importer{ledger: ledger{file: file}, walls: walls}
	lines, err := im.read(r)
	if err != nil {
		return Conversion{}, err
	}
	var conversion Conversion
	if len(im.findings) == 0 {
		conversion = im.convert(im.recognize(lines))
	}
	if len(im.findings) > 0 {
		return Conversion{}, &ParseError{im.sorted()}
	}
	return conversion, nil
}

type importer struct {
	ledger
	walls string
}

// foreign is another tool's grid, without its header.
type foreign struct {
	importers.Grid
	// freehand marks a format with no rules of its own, in which an @ may be
	// the start and any character may be meant as a wall.
	freehand bool
}

// read returns the visible text of the lines, without the blank ones around
// them. It stops as soon as no format could fit the size limit.
func (im *importer) read(r io.Reader) ([]maptext.Line, error) {
	reader := maptext.NewReader(r)
	var lines []maptext.Line
	filled, end := 0, 0
	for line, more := reader.Next(); more; line, more = reader.Next() {
		if line.Text = visible(line); line.Text == "" {
			if filled > 0 {
				lines = append(lines, line)
			}
			continue
		}
		if !im.fits(line.Text, filled-importers.HeaderLines, line.Number) {
			return nil, nil
		}
		lines = append(lines, line)
		filled, end = filled+1, len(lines)
	}
	if reader.Err() == nil && filled == 0 {
		im.add(lineAt(1, 1), "empty", "the file has no grid to import")
	}
	return lines[:end], im.addFlaw(reader.Err())
}

func (im *importer) recognize(lines []maptext.Line) foreign {
	g, known := importers.Read(lines)
	if !known {
		return im.textGrid(lines)
	}
	if g.Flaw != nil {
		im.add(lineAt(g.Flaw.Line, g.Flaw.Column), g.Flaw.Code, g.Flaw.Text)
	}
	return foreign{Grid: g}
}

func (im *importer) convert(f foreign) Conversion {
	width := 0
	for y, row := range f.Rows {
		if !im.fits(row.Text, y, row.Number) {
			break
		}
		width = max(width, utf8.RuneCountInString(row.Text))
	}
	if len(im.findings) > 0 {
		return Conversion{}
	}
	g := grid.New(width, len(f.Rows))
	firsts := im.lay(g, f)

	var guessed []rune
	for glyph, c := range firsts {
		if f.freehand && g.Walkable(c) && !strings.ContainsRune(". @/", glyph) {
			guessed = append(guessed, glyph)
		}
	}
	slices.Sort(guessed)
	start, drawn := firsts['@']
	if !drawn || !f.freehand || !g.Walkable(start) || !hasFloorBeside(g, start) {
		start = middleOfLargestRegion(g)
	}
	return Conversion{Format: f.Format, Text: draw(g, start), Guessed: string(guessed)}
}

// lay fills in g, and returns the first cell of each character.
func (im *importer) lay(g *grid.Grid, f foreign) map[rune]grid.Cell {
	firsts := map[rune]grid.Cell{}
	terrains := make([]grid.Terrain, unicode.MaxRune+1) // Void until a character is met
	for y, row := range f.Rows {
		c := grid.Cell{Y: y}
		for _, glyph := range row.Text {
			if terrains[glyph] == grid.Void {
				firsts[glyph], terrains[glyph] = c, im.terrain(f, glyph, lineAt(row.Number, c.X+1).about(c))
			}
			g.Set(c, terrains[glyph])
			c.X++
		}
	}
	return firsts
}

func (im *importer) terrain(f foreign, glyph rune, at position) grid.Terrain {
	if !canBeGlyph(glyph) {
		code, text := explainUnknown(glyph)
		im.add(at, code, text)
		return grid.Wall
	}
	if !strings.ContainsRune(im.walls, glyph) {
		terrain, objection := f.Terrain(glyph)
		if objection != "" {
			im.add(at, "unknown-glyph", objection)
		}
		return terrain
	}
	switch glyph {
	case '~':
		return grid.Water
	case 'T':
		return grid.Tree
	}
	return grid.Wall
}

func hasFloorBeside(g *grid.Grid, c grid.Cell) bool {
	dirs := grid.Dirs()
	return slices.ContainsFunc(dirs[:], func(d grid.Dir) bool { return g.Walkable(c.Step(d, 1)) })
}

// middleOfLargestRegion returns a start with the map all around it. If there is
// no floor, the cell is off the grid.
func middleOfLargestRegion(g *grid.Grid) grid.Cell {
	largest := largestRegion(g)
	if largest.size == 0 {
		return grid.Cell{X: -1}
	}
	middle, best := grid.Cell{X: g.Width() / 2, Y: g.Height() / 2}, largest.first
	for c := range reach.Flood(largest.first, g.Walkable, reach.NewSet(g)) {
		if c.Distance(middle) < best.Distance(middle) {
			best = c
		}
	}
	return best
}

// importGlyphs holds the glyph for each terrain that an import makes. Void is
// left out at the end of a row, where the format means just that.
var importGlyphs = [...]byte{grid.Floor: '.', grid.Blank: ' ', grid.Wall: '#', grid.Water: '~', grid.Tree: 'T', grid.Doorway: '/'}

// draw returns the text of an imported grid. A row with no cells becomes a
// wall, since a blank line would not count as a row.
func draw(g *grid.Grid, start grid.Cell) []byte {
	text := make([]byte, 0, (g.Width()+1)*g.Height())
	for y := range g.Height() {
		c := grid.Cell{Y: y}
		for ; g.At(c) != grid.Void; c.X++ {
			if c == start {
				text = append(text, '@')
			} else {
				text = append(text, importGlyphs[g.At(c)])
			}
		}
		if c.X == 0 {
			text = append(text, bytes.Repeat([]byte{'#'}, g.Width())...)
		}
		text = append(text, '\n')
	}
	return text
}
