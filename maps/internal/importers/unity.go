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

func isUnity(s *source) bool {
	lines := s.page().filled
	width, height, ok := unitySize(lines)
	if !ok {
		return false
	}
	// The first rows of a narrow grid of digits look like four numbers too.
	ragged := slices.ContainsFunc(lines, func(l maptext.Line) bool { return len(l.Text) != len(lines[0].Text) })
	return ragged || height > 0 && height == len(lines)-headerLines && width == len(lines[headerLines].Text)
}

// readUnity reads a tilemap's collision export: four bounds, and then rows of digits.
func readUnity(s *source) (Result, error) {
	p := s.page()
	if p.err != nil {
		return Result{}, p.err
	}
	width, height, ok := unitySize(p.filled)
	if !ok || width < 1 || height < 1 {
		return Result{}, &maptext.Flaw{Line: p.filled[0].Number, Column: 1, Code: "header",
			Text: "a Unity export starts with four lines, for min x, max x, min y and max y, with no max below its min; put them in that order"}
	}
	header, rows := p.filled[:headerLines], p.filled[headerLines:]
	if len(rows) > 0 && len(rows[0].Text) == width-1 && height > 1 {
		// Unity's own cellBounds end one past the last cell, and some scripts stop there.
		width, height = width-1, height-1
		s.note("Its maxima were taken to be exclusive, as its rows are one cell short of them.")
	}
	if len(rows) >= height && (p.overflow != nil || startsLayer(rows, height)) {
		s.note("Only its first layer was read, which ends on line %d.", rows[height-1].Number)
		rows = rows[:height]
	} else if p.overflow != nil {
		return Result{}, p.overflow
	}
	return Result{Format: "Unity tilemap", Rule: "the digit 1", Rows: rows, Terrain: unityTerrain}, checkSize(header, rows, width, height)
}

// startsLayer tells further layers, after the first height of rows, from rows that the header has miscounted.
func startsLayer(rows []maptext.Line, height int) bool {
	run := height
	for run < len(rows) && rows[run].Number == rows[run-1].Number+1 && len(rows[run].Text) == len(rows[0].Text) {
		run++
	}
	return len(rows) > height && run%height == 0
}

// unitySize returns the size that a Unity header gives with inclusive maxima, if lines start with one.
func unitySize(lines []maptext.Line) (width, height int, ok bool) {
	if len(lines) < headerLines {
		return 0, 0, false
	}
	var bounds [headerLines]int
	for i := range bounds {
		text := strings.Replace(strings.TrimSpace(lines[i].Text), "−", "-", 1) // .NET writes U+2212 in some locales
		if !unityBound.MatchString(text) {
			return 0, 0, false
		}
		bounds[i], _ = strconv.Atoi(text) // the pattern allows nothing that could fail
	}
	return bounds[1] - bounds[0] + 1, bounds[3] - bounds[2] + 1, true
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
