package maps

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

// unityBound is a line of a Unity header. A leading zero or a tenth digit marks
// a row of a digit grid instead.
var unityBound = regexp.MustCompile(`^(0|-?[1-9][0-9]{0,8})$`)

// unitySize returns the size that a Unity header gives, if lines start with one.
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
	width, height = bounds[1]-bounds[0]+1, bounds[3]-bounds[2]+1
	// The first rows of a narrow grid of digits look like four numbers too.
	ragged := slices.ContainsFunc(lines, func(l maptext.Line) bool { return len(l.Text) != len(lines[0].Text) })
	agrees := height > 0 && height == len(lines)-headerLines && width == len(lines[headerLines].Text)
	return width, height, ragged || agrees
}

func (im *importer) unity(lines []maptext.Line, width, height int) foreign {
	header, rows := lines[:headerLines], lines[headerLines:]
	if width < 1 || height < 1 {
		im.add(lineAt(header[0].Number, 1), "header", "these four numbers must be min x, max x, min y and max y, but a max is below its min; put them in that order")
	} else {
		im.requireSize(header, rows, width, height)
	}
	return foreign{format: "Unity tilemap", rows: rows, terrain: func(glyph rune, at position) grid.Terrain {
		if glyph < '0' || glyph > '9' {
			im.add(at, "unknown-glyph", fmt.Sprintf("%s is not a digit; the rows of a Unity export have 1 for a wall and another digit for floor", quote(string(glyph))))
		}
		if glyph == '1' {
			return grid.Wall
		}
		return grid.Floor
	}}
}

// headerField splits a line of a Moving AI header, such as "height 32".
func headerField(line maptext.Line) (key, value string) {
	key, value, _ = strings.Cut(strings.Join(strings.Fields(strings.ToLower(line.Text)), " "), " ")
	return key, value
}

// opensForeignHeader reports whether a file that starts with line needs importing.
// No map starts so, as these characters mean nothing without a legend.
func opensForeignHeader(line maptext.Line) bool {
	return visible(line) == "type octile" || unityBound.MatchString(visible(line))
}

func isMovingAI(lines []maptext.Line) bool {
	key, _ := headerField(lines[0])
	return key == "type" || key == "height" || key == "width"
}

func (im *importer) movingAI(lines []maptext.Line) foreign {
	sizes := map[string]int{}
	for i, line := range lines[:min(len(lines), headerLines)] {
		key, value := headerField(line)
		sizes[key], _ = strconv.Atoi(value) // anything but a number counts as no size
		if key == "map" && sizes["width"] > 0 && sizes["height"] > 0 {
			im.requireSize(lines[:i+1], lines[i+1:], sizes["width"], sizes["height"])
			return foreign{format: "Moving AI map", rows: lines[i+1:], terrain: movingAITerrain}
		}
	}
	im.add(lineAt(lines[0].Number, 1), "header", `this Moving AI header is incomplete; it needs the four lines "type octile", "height 32", "width 32" and "map", with the map's own size`)
	return foreign{}
}

func movingAITerrain(glyph rune, _ position) grid.Terrain {
	switch glyph {
	case '.', 'G', 'S':
		return grid.Floor
	case 'T':
		return grid.Tree
	case 'W':
		return grid.Water
	}
	return grid.Wall
}

func (im *importer) textGrid(lines []maptext.Line) foreign {
	if hasFrontMatter(lines) {
		im.add(lineAt(lines[0].Number, 1), "front-matter", "this is a cango map already, and an import would lose its settings; use the file as it is")
	} else if last := len(lines) - 1; last > 0 {
		im.refuseCaption(lines[0], lines[1])
		im.refuseCaption(lines[last], lines[last-1])
	}
	return foreign{format: "text grid", rows: lines, freehand: true, terrain: func(glyph rune, _ position) grid.Terrain {
		if m := builtinGlyphs.lookUp(glyph); m != nil && (m.terrain == grid.Wall || m.terrain.Walkable()) {
			return m.terrain
		}
		return grid.Floor
	}}
}

// setting is how a line of front matter begins.
var setting = regexp.MustCompile(`^\s*(\[legend|(` + strings.Join(keys(settings), "|") + `)\s*=)`)

// hasFrontMatter tells front matter from a wall that is drawn as +++.
func hasFrontMatter(lines []maptext.Line) bool {
	i := slices.IndexFunc(lines, func(l maptext.Line) bool { return l.Text != "" && !l.IsComment() })
	return i >= 0 && lines[i].IsFence() && slices.ContainsFunc(lines[i:], func(l maptext.Line) bool { return setting.MatchString(l.Text) })
}

// refuseCaption reports a first or last line that is words rather than cells.
// Any letter may be a cell, so the line must also be out of step with the next.
func (im *importer) refuseCaption(line, next maptext.Line) {
	isProse := func(word string) bool { return isWord(word) && !strings.ContainsAny(word, im.walls) }
	if utf8.RuneCountInString(line.Text) != utf8.RuneCountInString(next.Text) && slices.ContainsFunc(strings.Fields(line.Text), isProse) {
		im.add(lineAt(line.Number, 1), "stray-text", "this line looks like a title or a note; delete it, or if it is a row, make it as long as the row next to it")
	}
}
