package editor

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// maxLineRunes is the longest line that a map's file may have.
const maxLineRunes = 16 * grid.MaxSide

// text is a dialog that edits the file line by line: for comments, and for
// mistakes that cannot be mended by drawing.
type text struct {
	list
	draft  *draft.Draft
	checks *checks
	save   func()
	line   *art.Field
}

// openText begins at the finding that was last visited, if that has no cell, or else at the cursor.
func (e *Editor) openText() {
	t := &text{draft: e.draft, checks: &e.checks, save: func() { e.save(func() {}) }}
	if e.draft.Lines() == 0 {
		e.draft.ReplaceLines(0, 0, "")
	}
	_, height := e.draft.Size()
	if f, ok := e.checks.current(); ok && !f.OnGrid && !inWorldFile(f) {
		t.row = min(f.Line, e.draft.Lines()) - 1
	} else if height > 0 {
		t.row = e.draft.LineOf(e.cursor.Y)
	}
	t.take()
	e.dialog = t
}

// take begins to edit the present line.
func (t *text) take() {
	t.line = art.NewField(t.draft.Line(t.row), maxLineRunes)
	t.line.Update(tea.KeyPressMsg{Code: tea.KeyHome})
}

func (t *text) hints() []string {
	return []string{"Esc", "done", "Enter", "new line", "Ctrl+X", "delete line", "Ctrl+S", "save"}
}

func (t *text) update(msg tea.Msg) bool {
	k, _ := msg.(tea.KeyPressMsg)
	switch name := keyName(k); {
	case cancels(msg) || name == "ctrl+d":
		return false
	case name == "ctrl+s":
		t.save()
	case t.browse(msg, t.draft.Lines()):
		t.take()
	case confirms(msg):
		t.row++
		t.draft.ReplaceLines(t.row, 0, "")
		t.take()
	case t.draft.Lines() > 1 && (name == "ctrl+x" || name == "backspace" && t.line.Value() == ""):
		t.draft.ReplaceLines(t.row, 1)
		t.row = min(t.row, t.draft.Lines()-1)
		t.take()
	default:
		// The field tidies what it is given, so only a line that was typed in is written back.
		before := t.line.Value()
		if t.line.Update(msg); t.line.Value() != before {
			t.draft.ReplaceLines(t.row, 1, t.line.Value())
		}
	}
	return true
}

func (t *text) draw(b *screen.Buffer, area screen.Rect) {
	area.H -= statusRows
	b.Fill(area, ' ', screen.Style{})
	note := t.frame(b, area, "Text", area.W, max(t.draft.Lines(), area.H-2-helpRows), helpRows)
	r, gutter := t.rows, len(strconv.Itoa(t.draft.Lines()))
	t.rows.H = min(r.H, t.draft.Lines())
	for i := t.first; i < t.first+t.rows.H; i++ {
		x, y := r.X+gutter+2, r.Y+i-t.first
		art.Right(b, r.X+gutter, y, strconv.Itoa(i+1), art.Plain(art.Dim))
		if i == t.row {
			t.line.Draw(b, x, y, r.X+r.W-x, art.Bold(art.White))
		} else {
			b.Text(x, y, r.X+r.W-x, t.draft.Line(i), art.Plain(art.Grey))
		}
	}
	help := notice{"The file as it will be saved. Lines that start with ; are comments.", art.Sky}
	for _, f := range t.checks.findings {
		if inWorldFile(f) {
			continue
		}
		if y := f.Line - 1 - t.first; 0 <= y && y < r.H {
			sign, colour := severity(f)
			b.Set(r.X+gutter, r.Y+y, sign, art.Lit(colour))
		}
		if f.Line == t.row+1 {
			help = noticeOf(f)
		}
	}
	drawNote(b, note, help)
}
