package editor

import (
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/art"
)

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
