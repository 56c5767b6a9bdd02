package importers

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

// unityBound is a line of a Unity header. A leading zero or a tenth digit marks
// a row of a digit grid instead.
var unityBound = regexp.MustCompile(`^(0|-?[1-9][0-9]{0,8})$`)

// unity reads a tilemap's collision export: four bounds, and then rows of digits.
func unity(lines []maptext.Line) (Grid, bool) {
	width, height, ok := unitySize(lines)
	if !ok {
		return Grid{}, false
	}
	header := lines[:HeaderLines]
	g := Grid{Format: "Unity tilemap", Rows: lines[HeaderLines:], Terrain: unityTerrain}
	if width < 1 || height < 1 {
		g.Flaw = &maptext.Flaw{Line: header[0].Number, Column: 1, Code: "header",
			Text: "these four numbers must be min x, max x, min y and max y, but a max is below its min; put them in that order"}
	} else {
		g.Flaw = checkSize(header, g.Rows, width, height)
	}
	return g, true
}

// unitySize returns the size that a Unity header gives, if lines start with one.
func unitySize(lines []maptext.Line) (width, height int, ok bool) {
	if len(lines) < HeaderLines {
		return 0, 0, false
	}
	var bounds [HeaderLines]int
	for i := range bounds {
		text := strings.Replace(strings.TrimSpace(lines[i].Text), "−", "-", 1) // .NET writes U+2212 in some locales
		if !unityBound.MatchString(text) {
			return 0, 0, false
		}
		bounds[i], _ = strconv.Atoi(text) // the pattern allows nothing that could fail
	}
	width, height = bounds[1]-bounds[0]+1, bounds[3]-bounds[2]+1
	// The first rows of a narrow grid of digits look like four numbers too.
	ragged := slices.ContainsFunc(lines, func(l maptext.Line) bool { return len(l.Text) != len(lines[0].Text) })
	agrees := height > 0 && height == len(lines)-HeaderLines && width == len(lines[HeaderLines].Text)
	return width, height, ragged || agrees
}

func unityTerrain(glyph rune) (grid.Terrain, string) {
	switch {
	case glyph == '1':
		return grid.Wall, ""
	case glyph < '0' || glyph > '9':
		return grid.Floor, fmt.Sprintf("%q is not a digit; the rows of a Unity export have 1 for a wall and another digit for floor", string(glyph))
	}
	return grid.Floor, ""
}
