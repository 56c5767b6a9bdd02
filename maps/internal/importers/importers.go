// Package importers reads other tools' map formats, with a file for each. It
// knows nothing of cango's own: package maps turns what it reads into that.
package importers

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

// HeaderLines is the length of the longest header.
const HeaderLines = 4

// Grid is another tool's map, without its header.
type Grid struct {
	// Format names the tool, for people.
	Format string
	Rows   []maptext.Line
	// Terrain returns what the format means by a character, and an objection if it means nothing.
	Terrain func(glyph rune) (t grid.Terrain, objection string)
	// Flaw is why the file is not a whole map of this format, or nil.
	Flaw *maptext.Flaw
}

// formats are tried in order. Each is given a file's lines, and says whether they are its own.
var formats = []func([]maptext.Line) (Grid, bool){movingAI, unity}

// Read returns the map in lines, of which one at least is not blank, if they are in a known format.
func Read(lines []maptext.Line) (Grid, bool) {
	// A header gives the height, so there a blank line cannot be a row.
	filled := slices.DeleteFunc(slices.Clone(lines), func(l maptext.Line) bool { return l.Text == "" })
	for _, read := range formats {
		if g, ok := read(filled); ok {
			return g, true
		}
	}
	return Grid{}, false
}

// OpensHeader reports whether a file that starts with this line needs importing.
// No cango map starts so, as these characters mean nothing without a legend.
func OpensHeader(line string) bool { return line == "type octile" || unityBound.MatchString(line) }

// checkSize returns the first way in which rows differ from their header, or nil.
func checkSize(header, rows []maptext.Line, width, height int) *maptext.Flaw {
	differs := func(line, column int, how string) *maptext.Flaw {
		return &maptext.Flaw{Line: line, Column: column, Code: "size", Text: "the header says " + how + "; mend the one that is wrong, or export the map again"}
	}
	if width > grid.MaxSide || height > grid.MaxSide {
		return &maptext.Flaw{Line: header[0].Number, Column: 1, Code: "too-large", Text: fmt.Sprintf(
			"the header says %d by %d cells, but a map can be at most %d by %[3]d, so split it into rooms", width, height, grid.MaxSide)}
	}
	for y, row := range rows {
		if y == height {
			return differs(row.Number, 1, fmt.Sprintf("%d rows, but there are %d", height, len(rows)))
		}
		if n := utf8.RuneCountInString(row.Text); n != width {
			return differs(row.Number, min(n, width)+1, fmt.Sprintf("%d cells a row, but this row has %d", width, n))
		}
	}
	if len(rows) < height {
		last := slices.Concat(header, rows)[len(header)+len(rows)-1]
		return differs(last.Number+1, 1, fmt.Sprintf("%d rows, but the file ends after %d", height, len(rows)))
	}
	return nil
}
