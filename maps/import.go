package maps

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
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

// Import converts a file that is one map and needs no other, as [Importer.Import]
// does. The characters in walls are blocked, besides those that the format blocks.
// file labels the findings, and is not opened; if there are any, the error is a *ParseError.
func Import(file string, r io.Reader, walls string) (Conversion, error) {
	imported, err := importFrom(file, r, importers.Options{Walls: walls, Alone: true})
	return imported.Conversion, err
}

// Importer converts other tools' files. The zero value goes by the file alone.
type Importer struct {
	// Format is one of [ImportFormats], or empty to tell it by content and by the file's ending.
	Format string
	// Walls holds further characters that are blocked, in a format that has characters.
	Walls string
	// Layers names the layers that block, in a Tiled or an LDtk file.
	Layers []string
	// Level names the one level to take from an LDtk or a Sokoban file.
	Level string
}

// ImportFormats returns the names of the formats that can be imported.
func ImportFormats() []string { return importers.Names() }

// Imported is what an [Importer] made of a file.
type Imported struct {
	Conversion
	// Rooms holds map files by name, in place of Text, for a format that makes a world.
	Rooms map[string][]byte
	// Rule says what was taken to be blocked, and Notes what else to know of the result.
	Rule  string
	Notes []string
}

// Import converts the file at path. It also reads the tilesets, templates and levels
// that the file names, if it needs them. A mistake with a place in the file is a *ParseError.
func (i Importer) Import(path string) (Imported, error) {
	file, err := os.Open(path)
	if err != nil {
		return Imported{}, fmt.Errorf("cannot open the map: %w", err)
	}
	defer func() { _ = file.Close() }() // only read, so nothing is lost
	return importFrom(path, file, importers.Options{Format: i.Format, Walls: i.Walls, Layers: i.Layers, Level: i.Level})
}

func importFrom(file string, r io.Reader, options importers.Options) (Imported, error) {
	im := importer{ledger: ledger{file: file}, walls: options.Walls}
	found, err := importers.Read(file, r, options)
	imported := Imported{Conversion: Conversion{Format: found.Format}, Rule: found.Rule, Notes: found.Notes}
	switch flaw, placed := errors.AsType[*maptext.Flaw](err); {
	case placed:
		im.add(lineAt(flaw.Line, flaw.Column), flaw.Code, flaw.Text)
	case err != nil:
		return Imported{}, fmt.Errorf("cannot import %s: %w", file, err)
	case found.Puzzles != nil:
		imported.Rooms = puzzleRooms(found.Puzzles)
	default:
		imported.Conversion = im.convert(found)
	}
	if len(im.findings) > 0 {
		return Imported{}, &ParseError{im.sorted()}
	}
	return imported, nil
}

type importer struct {
	ledger
	walls string
}

func (im *importer) convert(f importers.Result) Conversion {
	// With no rules of the format's own, an @ may be the start and any character may be meant as a wall.
	freehand := f.Terrain == nil
	if freehand {
		f.Terrain = im.freehandTerrain(f)
	}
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
		if freehand && g.Walkable(c) && !strings.ContainsRune(". @/", glyph) {
			guessed = append(guessed, glyph)
		}
	}
	slices.Sort(guessed)
	start, drawn := firsts['@']
	if !drawn || !freehand || !g.Walkable(start) || !hasFloorBeside(g, start) {
		start = middleOfLargestRegion(g)
	}
	return Conversion{Format: f.Format, Text: draw(g, start), Guessed: string(guessed)}
}

// lay fills in g, and returns the first cell of each character.
func (im *importer) lay(g *grid.Grid, f importers.Result) map[rune]grid.Cell {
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

func (im *importer) terrain(f importers.Result, glyph rune, at position) grid.Terrain {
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
