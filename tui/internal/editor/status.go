package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
