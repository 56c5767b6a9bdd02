package input

import (
	"io"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/tui/internal/term"
)

// listener is a model that keeps the keys pressed.
type listener struct{ keys []tea.Key }

func (*listener) Start(func(tea.Msg)) {}
func (*listener) Draw(*screen.Buffer) {}

func (l *listener) Update(msg tea.Msg) tea.Cmd {
	if press, ok := msg.(tea.KeyPressMsg); ok {
		l.keys = append(l.keys, press.Key())
	}
	return nil
}

// decode sends a terminal's bytes in two packets, on a fake clock, and returns the one key that they make.
func decode(t *testing.T, sent string, split int) tea.Key {
	t.Helper()
	var l listener
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		go func() {
			defer keyboard.Close()
			for _, packet := range []string{sent[:split], sent[split:]} {
				_, _ = io.WriteString(keyboard, packet) // a lost key fails the test below
				time.Sleep(100 * time.Millisecond)
			}
		}()
		if err := term.Run(t.Context(), &l, term.Options{Remote: &term.Remote{In: in, Out: io.Discard}}); err != io.EOF {
			t.Errorf("Run returned %v", err)
		}
	})
	if len(l.keys) != 1 {
		t.Fatalf("%q, split at %d, is the keys %v", sent, split, l.keys)
	}
	return l.keys[0]
}

func TestDirectionsInEveryEncoding(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		dir       grid.Dir
		walk, run []string
	}{
		{
			grid.Up,
			[]string{"w", "k", "ц", "ㅈ", "ς", "\x1b[A", "\x1bOA", "\x1b[1;1A", "\x1b[1;1:1A", "\x1b[57419u", "\x1b[119;65u", "\x1b[1589::119u"},
			[]string{"W", "K", "Ц", "ㅉ", "\x1b[1;2A", "\x1b[a", "\x1b[119:87;2u"},
		},
		{grid.Down, []string{"s", "j", "ы", "і", "ㄴ", "σ", "\x1b[B", "\x1bOB"}, []string{"S", "Ы", "\x1b[1;2B"}},
		{grid.Left, []string{"a", "h", "ф", "ㅁ", "α", "\x1b[D", "\x1bOD"}, []string{"A", "Ф", "\x1b[1;2D"}},
		{grid.Right, []string{"d", "l", "в", "ㅇ", "δ", "\x1b[C", "\x1bOC"}, []string{"D", "В", "\x1b[1;2C"}},
		{grid.None, []string{"q", "z", "\x17", "\x1b[1;5A", "\x1b[119;3u"}, nil},
	} {
		for run, encodings := range map[bool][]string{false: c.walk, true: c.run} {
			for _, sent := range encodings {
				for split := range len(sent) {
					k := decode(t, sent, split)
					if _, shift := Letter(k); Direction(k) != c.dir || shift != run {
						t.Errorf("%q, split at %d, is %v with Shift %v; want %v with %v", sent, split, Direction(k), shift, c.dir, run)
					}
				}
			}
		}
	}
}

func TestEveryLayoutHasEveryKey(t *testing.T) {
	t.Parallel()
	for _, layout := range layouts {
		if got := len([]rune(layout)); got != len(layouts[0]) {
			t.Errorf("%q has %d keys", layout, got)
		}
	}
}

func TestIsEnter(t *testing.T) {
	t.Parallel()
	for sent, want := range map[string]bool{"\r": true, "\n": true, "\x1bOM": true, "\x1b[13u": true, "j": false, " ": false} {
		if got := IsEnter(decode(t, sent, 0)); got != want {
			t.Errorf("IsEnter(%q) = %v", sent, got)
		}
	}
}
