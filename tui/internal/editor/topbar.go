package editor

import (
	"fmt"
	"strings"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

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
