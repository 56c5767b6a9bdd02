package chart

import (
	"strings"
	"testing"

	"github.com/cango/cango/grid"
)

func picture(c *Chart) string {
	rows := make([][]rune, c.Max.Y-c.Min.Y+1)
	for y := range rows {
		rows[y] = []rune(strings.Repeat(" ", c.Max.X-c.Min.X+1))
	}
	for name, at := range c.Places {
		copy(rows[at.Y-c.Min.Y][at.X-c.Min.X:], []rune(name+strings.Repeat(".", LabelWidth-len(name))))
	}
	for _, line := range c.Lines {
		for _, m := range line.Marks {
			rows[m.At.Y-c.Min.Y][m.At.X-c.Min.X] = m.Glyph
		}
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString("\n" + strings.TrimRight(string(row), " "))
	}
	return text.String()
}

func TestATreeWithAShortCutAndAnIsland(t *testing.T) {
	t.Parallel()
	c := New(map[string][]string{
		"town": {"cave", "pit", "wood"}, "cave": {"town", "wood"}, "wood": {"cave", "missing", "town", "wood"}, "pit": nil, "island": nil,
	}, "town")
	const want = `
              ╭──▸pit.........
town........──┼───cave........
              │         │
              ╰───wood........

island......`
	if got := picture(c); got != want {
		t.Errorf("the chart is%s", got)
	}
	if got := c.Toward("town", grid.Cell{X: 1}); got != "cave" {
		t.Errorf("right of the town is %s", got)
	}
}
