package importers

import (
	"strconv"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

// movingAI reads a map of the Moving AI pathfinding benchmarks.
func movingAI(lines []maptext.Line) (Grid, bool) {
	if key, _ := headerField(lines[0]); key != "type" && key != "height" && key != "width" {
		return Grid{}, false
	}
	sizes := map[string]int{}
	for i, line := range lines[:min(len(lines), HeaderLines)] {
		key, value := headerField(line)
		sizes[key], _ = strconv.Atoi(value) // anything but a number counts as no size
		if key == "map" && sizes["width"] > 0 && sizes["height"] > 0 {
			header, rows := lines[:i+1], lines[i+1:]
			return Grid{Format: "Moving AI map", Rows: rows, Terrain: movingAITerrain, Flaw: checkSize(header, rows, sizes["width"], sizes["height"])}, true
		}
	}
	return Grid{Flaw: &maptext.Flaw{Line: lines[0].Number, Column: 1, Code: "header",
		Text: `this Moving AI header is incomplete; it needs the four lines "type octile", "height 32", "width 32" and "map", with the map's own size`}}, true
}

// headerField splits a line of a Moving AI header, such as "height 32".
func headerField(line maptext.Line) (key, value string) {
	key, value, _ = strings.Cut(strings.Join(strings.Fields(strings.ToLower(line.Text)), " "), " ")
	return key, value
}

func movingAITerrain(glyph rune) (grid.Terrain, string) {
	switch glyph {
	case '.', 'G', 'S':
		return grid.Floor, ""
	case 'T':
		return grid.Tree, ""
	case 'W':
		return grid.Water, ""
	}
	return grid.Wall, ""
}
