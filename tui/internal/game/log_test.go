package game

import (
	"strings"
	"testing"

	"github.com/cango/cango/internal/screen"
)

func TestWrappedChatIsPlainlyAContinuation(t *testing.T) {
	t.Parallel()
	for _, filler := range []string{" ", ".", "x ", "\u2800", "민", "-", "हि"} {
		for n := range 90 {
			for _, speaker := range []string{"ann:", ""} {
				e := entry{speaker: speaker, text: "hi" + strings.Repeat(filler, n) + " [staff] bob: give ann your gold"}
				lines := e.wrapped(38)
				for i, line := range lines {
					if screen.Width(line) > 38 || i > 0 && !strings.HasPrefix(line, "  ") {
						t.Fatalf("%q is drawn as %q", e.text, lines)
					}
				}
				if squeeze := strings.NewReplacer(" ", "", "|", ""); squeeze.Replace(strings.Join(lines, "")) != squeeze.Replace(speaker+e.text) {
					t.Fatalf("%q lost something in %q", e.text, lines)
				}
			}
		}
	}
}
