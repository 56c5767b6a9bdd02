package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

const (
	// toolColumns sets the tools side by side, which leaves more rows to the palette.
	toolColumns = 2
	// The list of findings grows to findingRows, and then into what the palette does not need. Only a
	// window with roomyPanel rows for the panel has it.
	findingRows, roomyPanel = 10, 32
)

// panel is the side of the screen: the tools, the palette and the findings.
type panel struct {
	tools, palette, findings art.Box
	// first is the first glyph shown, and brush the one that was last scrolled to.
	first int
	brush rune
}

func (e *Editor) drawPanel(b *screen.Buffer, height int) {
	rest := e.view.panel
	if rest.W == 0 {
		return
	}
	rest.H = height
	take := func(box *art.Box, rows int, title string, colour screen.Color) screen.Rect {
		r := rest
		r.H, rest.Y, rest.H = rows, rest.Y+rows, rest.H-rows
		r = box.Frame(b, r, title, colour)
		return screen.Rect{X: r.X - 1, Y: r.Y, W: r.W + 1, H: r.H} // the marker goes in the margin
	}
	e.drawTools(b, take(&e.panel.tools, len(tools)/toolColumns+2, "Tools", art.Gold))
	if e.view.panel.H < roomyPanel {
		e.drawPalette(b, take(&e.panel.palette, rest.H, "Palette", art.Dim))
		return
	}
	rows := min(max(len(e.checks.findings), 1)+2, max(findingRows, rest.H-len(palette(e.draft.Legend()))-3))
	e.drawPalette(b, take(&e.panel.palette, rest.H-rows, "Palette", art.Dim))
	e.drawFindings(b, take(&e.panel.findings, rows, "Checks", art.Dim))
}

func (e *Editor) drawTools(b *screen.Buffer, r screen.Rect) {
	for i, t := range tools {
		at := screen.Rect{X: r.X + i/r.H*(r.W/toolColumns), Y: r.Y + i%r.H, W: r.W / toolColumns, H: 1}
		mark, style := marker(i == e.tool)
		b.Text(at.X, at.Y, at.W, mark+t.name, style)
		e.buttons = append(e.buttons, button{at, func() { e.chooseTool(i) }})
	}
}

func (e *Editor) drawPalette(b *screen.Buffer, r screen.Rect) {
	p, legend, rows := &e.panel, e.draft.Legend(), r.H-1
	glyphs := palette(legend)
	if i := slices.Index(glyphs, e.brush); i >= 0 && p.brush != e.brush {
		p.first, p.brush = scrolled(p.first, i, rows), e.brush
	}
	p.first = max(min(p.first, len(glyphs)-rows), 0)
	shown := glyphs[p.first:min(p.first+rows, len(glyphs))]
	for i, glyph := range shown {
		y, m := r.Y+i, legend.Meaning(glyph)
		mark, style := marker(glyph == e.brush)
		b.Text(r.X, y, 1, mark, style)
		b.Set(r.X+1, y, glyph, art.Plain(art.Gold))
		e.swatch(m).Draw(b, r.X+3, y)
		art.Line(b, r.X+6, y, r.W-6, label(m), style)
		e.buttons = append(e.buttons, button{screen.Rect{X: r.X, Y: y, W: r.W, H: 1}, func() { e.chooseBrush(glyph) }})
	}
	more := "add more…"
	if hidden := len(glyphs) - len(shown); hidden > 0 {
		more = fmt.Sprint(hidden, " more…")
	}
	e.drawKeys(b, screen.Rect{X: r.X + 1, Y: r.Y + rows, W: r.W - 1, H: 1}, "Ctrl+L", more)
}

func (e *Editor) drawFindings(b *screen.Buffer, r screen.Rect) {
	findings := e.checks.findings
	if len(findings) == 0 {
		b.Text(r.X+1, r.Y, r.W-1, "nothing to mend", art.Plain(art.Dim))
	}
	first := scrolled(0, e.checks.visited, r.H)
	for i := first; i < min(first+r.H, len(findings)); i++ {
		at, f := screen.Rect{X: r.X + 1, Y: r.Y + i - first, W: r.W - 1, H: 1}, findings[i]
		sign, colour := severity(f)
		b.Set(at.X, at.Y, sign, art.Bold(colour))
		art.Line(b, at.X+2, at.Y, at.W-2, where(f)+": "+strings.ReplaceAll(f.Code, "-", " "), art.Plain(art.Grey))
		e.buttons = append(e.buttons, button{at, func() { e.visit(i) }})
	}
}
