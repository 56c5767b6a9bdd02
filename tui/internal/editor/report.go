package editor

import (
	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

// report is a dialog that shows findings in full.
type report struct {
	list
	title, intro string
	findings     []string
	// tops counts the lines that can be scrolled to the top.
	tops int
}

func (r *report) hints() []string { return []string{"Esc", "close", "↑↓", "scroll"} }

func (r *report) update(msg tea.Msg) bool {
	r.browse(msg, r.tops)
	return !cancels(msg) && !confirms(msg)
}

func (r *report) draw(b *screen.Buffer, area screen.Rect) {
	width := min(dialogWidth, area.W) - 4
	var lines []notice
	for _, line := range art.Wrap(r.intro, width) {
		lines = append(lines, notice{line, art.White})
	}
	for _, finding := range r.findings {
		lines = append(lines, notice{})
		for _, line := range art.Wrap(finding, width) {
			lines = append(lines, notice{line, art.Red})
		}
	}
	r.first = r.row
	r.frame(b, area, r.title, dialogWidth, len(lines), 0)
	r.tops = len(lines) - r.rows.H + 1
	for i, line := range lines[r.first : r.first+r.rows.H] {
		b.Text(r.rows.X, r.rows.Y+i, r.rows.W, line.text, art.Plain(line.colour))
	}
}
