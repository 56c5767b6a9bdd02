package game

import (
	"strings"
	"testing"

	"github.com/cango/cango/internal/screen"
)

func TestWhyNobodyCanBeSeenIsInABoxWithTheKeys(t *testing.T) {
	t.Parallel()
	s := newScene(t, "@.")
	s.Halted = "bob is not playing just now."
	b := screen.NewBuffer(80, 24)
	(&watch{client: s.Client, prefs: s.prefs, name: "bob"}).draw(b)
	for _, want := range []string{"  │ bob is not playing just now. │", "  │ Tab next player  Esc list    │"} {
		if !strings.Contains(b.String(), want) {
			t.Errorf("%q is not on the screen:\n%s", want, b)
		}
	}
	s.prefs.plainTerminal = true
	s.want("just now... ")
}
