package termtest

import (
	"fmt"
	"io"
	"testing"

	"go.uber.org/goleak"

	"github.com/cango/cango/internal/screen"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestFindCountsColumns(t *testing.T) {
	term := New(t, 20, 2)
	go func() { _, _ = io.WriteString(term, "\r\n한글 \x1b[1;38;5;220;44m@") }()
	term.WaitFor("한글 @")

	x, y, ok := term.Find("@")
	want := screen.Cell{Rune: '@', Style: screen.Style{Fg: 220, Bg: 4, Attr: screen.Bold}}
	if got := term.Cell(x, y); x != 5 || y != 1 || !ok || got != want {
		t.Errorf("found %v at %d,%d; want %v at 5,1", got, x, y, want)
	}
}

func TestQueriesAreAnswered(t *testing.T) {
	term := New(t, 20, 2)
	term.Kitty()
	_, _ = io.WriteString(term, "\x1b[>3u\x1b[?uab\x1b[6n")

	const want = "\x1b[?3u\x1b[1;3R"
	got := make([]byte, len(want))
	if _, err := io.ReadFull(term.Input(), got); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestRestored(t *testing.T) {
	term := New(t, 20, 2)
	for set, reset := range map[string]string{
		"?1049h": "?1049l", "?25l": "?25h", "?7l": "?7h", "?1002h": "?1002l", ">7u": "<u", ">4;2m": ">4m",
	} {
		if _, _ = fmt.Fprint(term, "\x1b[", set); term.Restored() {
			t.Errorf("restored after %s", set)
		}
		if _, _ = fmt.Fprint(term, "\x1b[", reset); !term.Restored() {
			t.Errorf("not restored after %s", reset)
		}
	}
}
