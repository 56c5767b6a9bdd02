package editor

import (
	"math/rand/v2"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/internal/screen"
)

func anyInput(r *rand.Rand, window tea.WindowSizeMsg) tea.Msg {
	const glyphs, commands = "#.s1; éLHnkgwf", "lleezyczvfungtrodxkkw"
	keys := []rune{tea.KeyUp, tea.KeyDown, tea.KeyLeft, tea.KeyRight, tea.KeyEnter, tea.KeyEnter, tea.KeyEscape, tea.KeyTab, tea.KeyBackspace, tea.KeyPgDown}
	mouse := tea.Mouse{X: r.IntN(window.Width), Y: r.IntN(window.Height), Button: tea.MouseLeft}
	glyph := []rune(glyphs)[r.IntN(len([]rune(glyphs)))]
	key := tea.KeyPressMsg{Code: keys[r.IntN(len(keys))]}
	inputs := []tea.Msg{
		key, key, key, key, key,
		tea.KeyPressMsg{Code: glyph, Text: string(glyph)},
		tea.KeyPressMsg{Code: rune(commands[r.IntN(len(commands))]), Mod: tea.ModCtrl},
		tea.MouseClickMsg(mouse), tea.MouseMotionMsg(mouse), tea.MouseReleaseMsg(mouse), tea.MouseWheelMsg(mouse),
		tea.PasteMsg{Content: "~\n.T"},
	}
	if r.IntN(100) == 0 {
		return tea.KeyPressMsg{Code: tea.KeyF2}
	}
	if r.IntN(50) == 0 {
		return tea.WindowSizeMsg{Width: 1 + r.IntN(130), Height: 1 + r.IntN(40)}
	}
	return inputs[r.IntN(len(inputs))]
}

const wired = `+++
on = [{ when = "gate", xp = 1 }]
[legend]
H = { npc = "Hermit", talk = "a" }
L = { lever = "gate" }
"=" = { door = "Gate", when = "gate", key = "bone_key" }
"?" = { one_of = ["L", "s"] }
[talk.a]
choices = [{ say = "Yes", goto = "a", sets = "gate" }, { say = "No" }]
+++
HL=
?@.
`

func TestWhateverIsPressedCanBeUndone(t *testing.T) {
	t.Parallel()
	files := []string{"#####\n#@.s#\n###\n", "+++\nx", "; only this", "+++\ntitle = oops\n+++\nA title\n\n#\t\xff?\n", "+++\n[legend]\ns = 5\n+++\n.s", wired, "+++\non = [5]\ntalk = 5\n+++\n."}
	for seed := range 28 {
		r, file := rand.New(rand.NewPCG(uint64(seed), 0)), files[seed%len(files)]
		e := open(t, file, 80, 24)
		var frame screen.Buffer
		for i := 0; i < 300 && !e.quitting; i++ {
			e.Update(anyInput(r, e.window))
			finish(e)
			if i%10 == 0 && !e.inOverview && e.world.text == nil {
				e.Update(judge(e.name, e.present(), e.world.rules))
			} else if i%10 == 0 && e.overview.chart == nil {
				e.Update(surveyOf(e.present()))
			}
			frame.Resize(e.window.Width, e.window.Height)
			e.Draw(&frame)
		}
		d := e.opened("a.map")
		for more := true; more; {
			_, more = d.draft.Undo()
		}
		if got := string(d.draft.Bytes()); got != file {
			t.Errorf("seed %d: %q became %q", seed, file, got)
		}
	}
}
