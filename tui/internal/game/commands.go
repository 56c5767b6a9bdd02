package game

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/input"
)

// commandList is the server's slash commands, which scroll if they must.
type commandList struct {
	commands []*proto.CommandInfo
	keys     *input.Keymap
	// rows is the list wrapped to width, of which shown are drawn from first.
	rows                []string
	width, first, shown int
	box                 art.Box
}

func synopsis(c *proto.CommandInfo) string {
	return strings.TrimSpace("/" + c.GetName() + " " + c.GetUsage())
}

func (l *commandList) press(k tea.Key) bool {
	switch {
	case l.shown > 0 && l.shown >= len(l.rows):
		return false
	case l.keys.Direction(k) == grid.Up:
		l.first--
	case l.keys.Direction(k) == grid.Down:
		l.first++
	case k.Code == tea.KeyPgUp:
		l.first -= l.shown
	case k.Code == tea.KeyPgDown || k.Code == tea.KeySpace:
		l.first += l.shown
	default:
		return false
	}
	return true
}

// wrap puts what each command does beside it, or in a narrow window below it.
func (l *commandList) wrap(width int) {
	const column, wide = 18, 50
	indent := 2
	if width >= wide {
		indent = column + max(width-80, 0)/2
	}
	l.rows, l.width = nil, width
	for _, c := range l.commands {
		head := ansi.Truncate(synopsis(c), width, "…")
		if screen.Width(head) >= indent {
			l.rows, head = append(l.rows, art.Tinted(art.Gold, head)), ""
		}
		l.rows = append(l.rows, art.Hang(art.Tinted(art.Gold, head), indent, c.GetAbout(), width)...)
	}
}

func (l *commandList) draw(b *screen.Buffer, area screen.Rect) {
	const widest = 94
	if width := min(area.W-4, widest); width != l.width {
		l.wrap(width)
	}
	l.shown = min(len(l.rows), area.H-3)
	l.first = max(min(l.first, len(l.rows)-l.shown), 0)
	footer := "Any key closes this."
	if below := len(l.rows) - l.shown - l.first; below > 0 {
		footer = fmt.Sprintf("↑↓ scroll (%d more)  Esc close", below)
	} else if l.first > 0 {
		footer = "↑↓ scroll  Esc close"
	}
	body := strings.Join(l.rows[l.first:l.first+l.shown], "\n")
	l.box.Dialog(b, area, "Commands", body+"\n"+art.Tinted(art.Grey, pad(footer, l.width)), art.Gold)
}
