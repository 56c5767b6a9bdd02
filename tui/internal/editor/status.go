package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// notice is a line for the user. It lasts until their next key or click.
type notice struct {
	text   string
	colour screen.Color
}

func (e *Editor) say(text string) { e.notice = notice{text, art.Sky} }

// complain shows an error, if there is one.
func (e *Editor) complain(err error) {
	if err != nil {
		e.notice = notice{sentence(err), art.Red}
	}
}

func sentence(err error) string { return capital(err.Error()) + "." }

// capital gives a text a capital letter, unless it begins with a file's name.
func capital(text string) string {
	if word, _, _ := strings.Cut(text, " "); strings.Contains(word, ".map") || strings.Contains(word, ".toml") {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func (e *Editor) drawTop(b *screen.Buffer) {
	w, h := e.draft.Size()
	place, state, summary := fmt.Sprintf("%v of %d×%d", e.cursor, w, h), "", notice{}
	if _, inText := e.dialog.(*text); inText {
		place = fmt.Sprint("line ", e.textRow+1)
	} else if e.view.panel.W == 0 {
		place = fmt.Sprintf("%s %v", tools[e.tool].name, e.cursor)
	}
	if e.unsaved() {
		state = " • unsaved"
	} else if e.locked != nil {
		state = " • read only"
	}
	if e.checks.known {
		summary = summaryOf(e.checks.findings)
	}
	next := e.nextFinding
	if n := e.errorsElsewhere(); n > 0 && e.checks.known {
		own := summary.text + ", "
		if len(e.checks.findings) == 0 {
			own, next = "", e.openOverview
		}
		summary = notice{own + count(n, "error") + " elsewhere: F2", art.Red}
	}
	e.drawBar(b, e.name, state, e.draft.Legend().Title, summary, place, next)
}

// drawBar draws the top row. A click on the summary of the findings calls next.
func (e *Editor) drawBar(b *screen.Buffer, name, state, title string, summary notice, place string, next func()) {
	on := func(c screen.Color) screen.Style { return screen.Style{Fg: c, Bg: art.Slate} }
	b.Fill(screen.Rect{W: e.window.Width, H: 1}, ' ', on(0))
	end := e.window.Width - 1
	if e.window.Width < bothWidth { // the name matters more
		summary.text, state = strings.Replace(summary.text, " (Ctrl+N)", "", 1), strings.Replace(state, " unsaved", "", 1)
		if screen.Width(name+state+summary.text+place)+5 > end {
			summary.text = strings.NewReplacer("no problems", "ok", " errors", "!", " error", "!", " warnings", "?", " warning", "?", ",", "", " elsewhere:", "").Replace(summary.text)
		}
	}
	end -= art.Right(b, end, 0, place, on(art.Grey)) + 2
	if summary.text != "" {
		used := art.Right(b, end, 0, summary.text, on(summary.colour))
		e.buttons = append(e.buttons, button{screen.Rect{X: end - used, W: used, H: 1}, next})
		end -= used + 2
	}
	x := 1 + art.Line(b, 1, 0, end-1-screen.Width(state), name, screen.Style{Fg: art.Gold, Bg: art.Slate, Attr: screen.Bold})
	x += b.Text(x, 0, end-x, state, on(art.Ember)) + 2
	if screen.Width(title) <= end-x {
		b.Text(x, 0, end-x, title, on(art.Grey))
	}
}

// statusLines returns the most pressing thing that there is to say.
func (e *Editor) statusLines() (lines []notice) {
	n, r := cmp.Or(e.notice, e.status()), e.view.status
	if e.task != nil && e.task.doing != "" {
		n = notice{e.task.doing + "…", art.Grey}
	}
	add := func(n notice) {
		for _, line := range art.Wrap(n.text, r.W) {
			lines = append(lines, notice{line, n.colour})
		}
	}
	switch {
	case e.inOverview && n.text == "" && e.dialog == nil:
		lines = e.overviewStatus()
	case !e.inOverview && e.dialog == nil && e.stroke == nil && e.route == 0 && e.linked().words != "":
		add(n)
		add(notice{e.linked().words, linkColour})
	default:
		add(n)
	}
	rise := e.view.board.H / 4
	if _, y, _ := e.view.place(e.cursor); e.view.panel.W == 0 { // lines are shorter here, and may come up to the cursor
		rise = min(max(r.Y-y-1, rise), e.view.board.H/2)
	}
	if most := r.H + rise; len(lines) > most {
		lines = lines[:most]
		lines[most-1].text = art.Clip(lines[most-1].text+" …", r.W)
	}
	return lines
}

// drawStatus draws those lines. If they are many, they rise over the map.
func (e *Editor) drawStatus(b *screen.Buffer, lines []notice) {
	r := e.view.status
	for i, line := range lines {
		y := r.Y + i - max(len(lines)-r.H, 0)
		b.Fill(screen.Rect{Y: y, W: e.window.Width, H: 1}, ' ', screen.Style{})
		b.Text(r.X, y, r.W, line.text, art.Plain(line.colour))
	}
}

// status says what is in hand, or else what is at the cursor.
func (e *Editor) status() notice {
	legend, s := e.draft.Legend(), e.stroke
	t, inText := e.dialog.(*text)
	switch _, height := e.draft.Size(); {
	case inText:
		return t.status()
	case e.inOverview || e.dialog != nil:
		return notice{}
	case height == 0:
		return notice{"There is no grid to show. Ctrl+D edits the file as text, and Ctrl+O starts a grid.", art.Ember}
	case e.route != 0:
		return notice{fmt.Sprintf("The patrol has %s. Move to each corner of its route in turn, and add it.", count(len(e.patrol()), "point")), art.Violet}
	case s != nil && s.tool == pasteTool:
		return notice{"Move the piece to its place, and put it down.", art.Sky}
	case s != nil:
		w, h := s.area().Size()
		if s.tool == selectTool {
			return notice{fmt.Sprintf("%d×%d selected. Type a glyph to fill it.", w, h), art.Sky}
		}
		size := ""
		if w*h > 1 {
			size = fmt.Sprintf(", %d×%d", w, h)
		}
		return notice{s.tool.name + size + ". Enter draws it as shown; a typed glyph draws it in that.", art.Sky}
	}
	if i := slices.IndexFunc(e.checks.findings, func(f maps.Finding) bool { return f.OnGrid && f.Cell == e.cursor }); i >= 0 {
		return noticeOf(e.checks.findings[i])
	}
	glyph := e.draft.At(e.cursor)
	m := legend.Meaning(glyph)
	switch {
	case glyph == draft.Void:
		return notice{"Past the end of the row, which is blocked.", art.Grey}
	case m.Portal != "":
		return notice{fmt.Sprintf("%c %s. F3 goes there, and Ctrl+E edits it.", glyph, describe(m)), art.White}
	case e.locked != nil:
		return notice{fmt.Sprintf("%c %s. %s", glyph, describe(m), sentence(e.locked)), art.Grey}
	case m.Kind == wiring.Terrain && m.Known:
		return notice{fmt.Sprintf("%c %s. Ctrl+E makes something here.", glyph, describe(m)), art.Grey}
	case m.Kind > wiring.Start:
		return notice{fmt.Sprintf("%c %s. Ctrl+E edits it.", glyph, describe(m)), art.White}
	}
	return notice{fmt.Sprintf("%c %s", glyph, describe(m)), art.Grey}
}

func (e *Editor) drawHints(b *screen.Buffer) {
	var hints []string
	flips := []string{"Ctrl+F", "flip", "Ctrl+U", "upturn"}
	switch s := e.stroke; {
	case e.dialog != nil:
		hints = e.dialog.hints()
	case e.inOverview:
		hints = e.overviewHints()
	case e.route != 0:
		hints = []string{"Enter", "add a point", "Backspace", "take back", "Esc", "done"}
	case s == nil:
		hints = []string{
			"F1", "help", "Tab", "tool", "Enter", tools[e.tool].start, "Ctrl+P", "play", "Ctrl+S", "save", "Ctrl+Q", "quit",
			"Ctrl+Z", "undo", "Ctrl+N", "next problem", "Ctrl+T", "settings", "Ctrl+K", "talks", "Ctrl+R", "resize", "Ctrl+O", "generate",
		}
		if len(e.linked().glyphs) > 0 {
			hints = slices.Replace(hints, 4, 6, "Ctrl+W", "follow wire")
		}
		if e.draft.Legend().Meaning(e.draft.At(e.cursor)).Portal != "" {
			hints = slices.Replace(hints, 4, 6, "F3", "follow")
		}
		if !e.alone { // in place of the less useful of two, so that the way to quit fits 80 columns
			spare := 2
			if hints[4] == "Enter" && tools[e.tool] == selectTool {
				spare = 4
			}
			hints = slices.Insert(slices.Delete(hints, spare, spare+2), 2, "F2", "rooms")
		}
	case s.tool == selectTool:
		hints = slices.Concat([]string{"Ctrl+C", "copy", "Ctrl+X", "cut", "Ctrl+V", "paste"}, flips, []string{"Esc", "drop"})
	case s.tool == pasteTool:
		hints = append([]string{"Enter", s.tool.finish, "Esc", "cancel"}, flips...)
	default:
		hints = []string{"Enter", s.tool.finish, "Esc", "cancel"}
	}
	e.drawKeys(b, e.view.hints, keepingWayOut(hints, e.view.hints.W)...)
}

// keepingWayOut returns the hints, or if the one that leads out is beyond a width, that and as many of the first as fit.
func keepingWayOut(hints []string, width int) []string {
	out := slices.IndexFunc(hints, func(key string) bool { return key == "Esc" || key == "Ctrl+Q" })
	for ; out > 0 && screen.Width(strings.Join(hints[:out+2], " "))+out/2 > width; out -= 2 {
		hints = slices.Delete(hints[:out+2], out-2, out)
	}
	return hints
}

// drawKeys draws pairs of a key and what it does. A click on one presses the key.
func (e *Editor) drawKeys(b *screen.Buffer, r screen.Rect, pairs ...string) {
	art.Hints(b, r.X, r.Y, r.W, pairs...)
	x := r.X
	for pair := range slices.Chunk(pairs, 2) {
		at := screen.Rect{X: x, Y: r.Y, W: screen.Width(strings.Join(pair, " ")), H: 1}
		if key, ok := keyCalled(pair[0]); ok && x+at.W <= r.X+r.W {
			e.buttons = append(e.buttons, button{at, func() { e.press(key) }})
		}
		x += at.W + 2
	}
}

var namedKeys = map[string]rune{"Enter": tea.KeyEnter, "Esc": tea.KeyEscape, "Tab": tea.KeyTab, "Backspace": tea.KeyBackspace, "F1": tea.KeyF1, "F2": tea.KeyF2, "F3": tea.KeyF3}

func keyCalled(name string) (tea.KeyPressMsg, bool) {
	if letter, ok := strings.CutPrefix(name, "Ctrl+"); ok {
		return tea.KeyPressMsg{Code: unicode.ToLower(rune(letter[0])), Mod: tea.ModCtrl}, true
	}
	if len(name) == 1 {
		return tea.KeyPressMsg{Code: rune(name[0]), Text: name}, true
	}
	code, ok := namedKeys[name]
	return tea.KeyPressMsg{Code: code}, ok
}
