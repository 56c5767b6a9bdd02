package importers

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

func isMovingAI(s *source) bool {
	p := s.page()
	if p.err != nil {
		return false
	}
	key, _ := headerField(p.filled[0])
	return key == "type" || key == "height" || key == "width"
}

// readMovingAI reads a map of the Moving AI pathfinding benchmarks.
func readMovingAI(s *source) (Result, error) {
	p := s.page()
	if err := cmp.Or(p.err, p.overflow); err != nil {
		return Result{}, err
	}
	lines, sizes := p.filled, map[string]int{}
	for i, line := range lines[:min(len(lines), headerLines)] {
		key, value := headerField(line)
		sizes[key], _ = strconv.Atoi(value) // anything but a number counts as no size
		if key == "map" && sizes["width"] > 0 && sizes["height"] > 0 {
			header, rows := lines[:i+1], lines[i+1:]
			return Result{Format: "Moving AI map", Rule: "all but ., G and S", Rows: rows, Terrain: movingAITerrain},
				checkSize(header, rows, sizes["width"], sizes["height"])
		}
	}
	return Result{}, &maptext.Flaw{Line: lines[0].Number, Column: 1, Code: "header",
		Text: `this Moving AI header is incomplete; it needs the four lines "type octile", "height 32", "width 32" and "map", with the map's own size`}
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
