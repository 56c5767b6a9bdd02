package game

import (
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// pad fills text with spaces up to a width.
func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-lipgloss.Width(text), 0))
}

func marker(selected bool) (string, screen.Style) {
	if selected {
		return "▸ ", art.Bold(art.Gold)
	}
	return "  ", art.Plain(art.Grey)
}

type styledLine struct {
	text  string
	style screen.Style
}

// appendWrapped adds the lines of a text.
func appendWrapped(lines []styledLine, text string, style screen.Style, width int) []styledLine {
	for _, line := range art.Wrap(text, width) {
		lines = append(lines, styledLine{text: line, style: style})
	}
	return lines
}

// seconds returns a time that is running out, in whole seconds rounded up.
func seconds(left rules.Millis) string { return strconv.Itoa(int(left+999)/1000) + "s" }

// untilNextSecond returns how soon seconds will say something else.
func untilNextSecond(left rules.Millis) rules.Millis { return (left-1)%1000 + 1 }
