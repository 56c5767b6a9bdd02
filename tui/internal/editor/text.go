package editor

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/art"
)

// maxLineRunes is the longest line that a map's file may have.
const maxLineRunes = 16 * grid.MaxSide

// text is a dialog that edits the file line by line: for comments, and for
// mistakes that cannot be mended by drawing.
type text struct {
	list
	e    *Editor
	line *art.Field
	// taken is the revision from which line was taken, or that it made.
	taken int
}

// openText begins at the finding that was last visited, if that has no cell, or else at the cursor.
func (e *Editor) openText() {
	t := &text{e: e}
	if _, height := e.draft.Size(); e.isRules() {
		t.row = e.textRow
	} else if f, ok := e.checks.current(); ok && !f.OnGrid && !inWorldFile(f) {
		t.row = f.Line - 1
	} else if height > 0 {
		t.row = e.draft.LineOf(e.cursor.Y)
	}
	t.take(0)
	e.dialog = t
}

// lines counts one for an empty file, so that there is a line to type on.
func (t *text) lines() int { return max(t.e.draft.Lines(), 1) }

func (t *text) lineAt(i int) string {
	if i < t.e.draft.Lines() {
		return t.e.draft.Line(i)
	}
	return ""
}

// take begins to edit the present line, at a column.
func (t *text) take(column int) {
	t.row = min(t.row, t.lines()-1)
	t.line, t.taken, t.e.textRow = art.NewField(t.lineAt(t.row), maxLineRunes), t.e.draft.Revision(), t.row
	runes := []rune(t.line.Value())
	column = min(column, len(runes))
	t.line.Set(string(runes[:column]), string(runes[column:]))
}

// replace puts texts in place of n lines from the present one.
func (t *text) replace(n int, texts ...string) {
	t.e.draft.ReplaceLines(t.row, min(n, t.e.draft.Lines()), texts...)
	t.taken = t.e.draft.Revision()
}

func (t *text) hints() []string {
	if t.e.isRules() {
		return []string{"Esc", "rooms", "Ctrl+S", "save", "Ctrl+F", "find", "Ctrl+Z", "undo", "Ctrl+N", "next problem", "Ctrl+X", "delete line"}
	}
	return []string{"Esc", "done", "Enter", "new line", "Ctrl+X", "delete line", "Ctrl+S", "save"}
}

func (t *text) update(msg tea.Msg) bool {
	k, _ := msg.(tea.KeyPressMsg)
	paste, _ := msg.(tea.PasteMsg)
	before, after := t.line.Split()
	switch name, column := keyName(k), utf8.RuneCountInString(before); {
	case cancels(msg) || name == "ctrl+d" || name == "f2":
		if t.e.isRules() || name == "f2" {
			t.e.draft.Commit(t.e.cursor)
			t.e.worldChanged()
			t.e.openOverview()
		}
		return false
	case name == "ctrl+s":
		t.e.saveThis()
	case name == "ctrl+p" && t.e.isRules():
		t.e.explainNoPlay()
	case name == "ctrl+z":
		t.undoOrRedo(t.e.draft.Undo)
	case name == "ctrl+y":
		t.undoOrRedo(t.e.draft.Redo)
	case name == "ctrl+f":
		t.openFind()
	case name == "ctrl+n":
		t.nextFinding()
	case t.browse(msg, t.lines()):
		t.take(column)
	case confirms(msg) && (after == "" || !t.e.isRules()):
		t.replace(1, t.lineAt(t.row), "")
		t.row++
		t.take(0)
	case confirms(msg):
		t.insert(before+"\n", after)
	case strings.ContainsAny(paste.Content, "\r\n"):
		t.insert(before+strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(paste.Content), after)
	case name == "backspace" && before == "" && t.row > 0:
		t.row--
		column = utf8.RuneCountInString(t.lineAt(t.row))
		t.replace(2, t.lineAt(t.row)+t.lineAt(t.row+1))
		t.take(column)
	case t.lines() > 1 && (name == "ctrl+x" || name == "backspace" && before+after == ""):
		t.replace(1)
		t.take(0)
	default:
		// The field tidies what it is given, so only a line that was typed in is written back.
		if t.line.Update(msg); t.line.Value() != before+after {
			t.replace(1, t.line.Value())
		}
	}
	return true
}

// insert makes the present line into several, with the cursor between the two parts.
func (t *text) insert(before, after string) {
	lines := strings.Split(before+after, "\n")
	t.replace(1, lines...)
	t.row += len(lines) - 1
	t.take(utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]))
}

// undoOrRedo takes that step, and goes to the first line that this changes.
func (t *text) undoOrRedo(step func() (grid.Cell, bool)) {
	was := make([]string, t.lines())
	for i := range was {
		was[i] = t.lineAt(i)
	}
	t.e.draft.Commit(t.e.cursor)
	if _, ok := step(); ok {
		t.row = 0
		for t.row < len(was) && was[t.row] == t.lineAt(t.row) {
			t.row++
		}
		t.take(maxLineRunes)
	}
}

// openFind goes to the next line that has some words, round the end of the file.
func (t *text) openFind() {
	words := offeredField("Find", "In any case, from the next line on.", t.e.sought, limits.SpeechRunes)
	t.e.afterwards(func() { t.e.dialog = t })
	t.e.dialog = &form{title: "Find", fields: []*field{words}, submit: func() error {
		t.e.sought = words.value()
		for i := range t.lines() {
			row := (t.row + 1 + i) % t.lines()
			if before, _, found := strings.Cut(strings.ToLower(t.lineAt(row)), strings.ToLower(t.e.sought)); found {
				t.row, t.first = row, max(row-2, 0)
				t.take(utf8.RuneCountInString(before))
				return nil
			}
		}
		return errors.New("no line has that")
	}}
}

// findings returns those that are in this file.
func (t *text) findings() []maps.Finding {
	return slices.DeleteFunc(slices.Clone(t.e.checks.findings), func(f maps.Finding) bool { return inWorldFile(f) != t.e.isRules() })
}

func (t *text) nextFinding() {
	found := t.findings()
	if len(found) == 0 {
		t.e.say(nothingToMend)
		return
	}
	slices.SortStableFunc(found, func(a, b maps.Finding) int { return a.Line - b.Line })
	f := found[max(slices.IndexFunc(found, func(f maps.Finding) bool { return f.Line > t.row+1 }), 0)]
	t.row = max(f.Line-1, 0)
	t.take(max(f.Column-1, 0))
}

// status returns the finding on the present line, or else a word of help.
func (t *text) status() notice {
	for _, f := range t.findings() {
		if f.Line == t.row+1 {
			return noticeOf(f)
		}
	}
	if t.e.isRules() {
		return notice{"It takes all that cango rules prints. Lines that start with # are comments.", art.Grey}
	}
	return notice{"The file as it will be saved. Lines that start with ; are comments.", art.Grey}
}

func (t *text) draw(b *screen.Buffer, area screen.Rect) {
	title := "Text"
	if t.e.isRules() {
		title = "Monsters, items and quests"
	}
	t.frame(b, area, title, area.W, max(t.lines(), area.H-2), 0)
	r, gutter := t.rows, len(strconv.Itoa(t.e.draft.Lines()))
	t.rows.H = min(r.H, t.lines())
	for i := t.first; i < t.first+t.rows.H; i++ {
		x, y := r.X+gutter+2, r.Y+i-t.first
		art.Right(b, r.X+gutter, y, strconv.Itoa(i+1), art.Plain(art.Dim))
		if i == t.row {
			t.line.Draw(b, x, y, r.X+r.W-x, art.Bold(art.White))
		} else {
			art.Line(b, x, y, r.X+r.W-x, t.lineAt(i), art.Plain(art.Grey))
		}
	}
	for _, f := range t.findings() {
		if y := f.Line - 1 - t.first; 0 <= y && y < r.H {
			sign, colour := severity(f)
			b.Set(r.X+gutter, r.Y+y, sign, art.Lit(colour))
		}
	}
}
