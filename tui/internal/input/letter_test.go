package input

import (
	"io"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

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

func TestIsEnter(t *testing.T) {
	t.Parallel()
	for sent, want := range map[string]bool{"\r": true, "\n": true, "\x1bOM": true, "\x1b[13u": true, "j": false, " ": false} {
		if got := IsEnter(decode(t, sent, 0)); got != want {
			t.Errorf("IsEnter(%q) = %v", sent, got)
		}
	}
}

func TestLetterInEveryScript(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]rune{
		"ў": 'o', "њ": 'w', "ש": 'a', "ص": 'w', "ไ": 'w', "წ": 'w', "ჭ": 'W', "ै": 'w', "۸": '8', "Ц": 'W',
		"é": 'é', "ù": 'ù', "Ö": 'Ö', "²": '²', "ß": 'ß', ";": ';', "'": '\'', "\x1b[233::50u": 'é', "\x1b[122::119u": 'z',
		"\x1b[39::119u": 'w', "\x1b[39::113u": '\'', "\x1b[5121::119u": 'w',
	} {
		if key, shift := Letter(decode(t, typed, 0)); key != unicode.ToLower(want) || shift != unicode.IsUpper(want) {
			t.Errorf("%q is %c with Shift %t, want %c", typed, key, shift, want)
		}
	}
}
