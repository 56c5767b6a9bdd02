//go:build unix

package term

import (
	"io"
	"os"
	"testing"

	"github.com/creack/pty"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/test/termtest"
)

// attach makes file this process's standard input and output until the test ends.
func attach(t *testing.T, file *os.File) {
	in, out := os.Stdin, os.Stdout
	os.Stdin, os.Stdout = file, file
	t.Cleanup(func() {
		os.Stdin, os.Stdout = in, out
		_ = file.Close()
	})
}

func TestLocalTerminal(t *testing.T) {
	master, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminals:", err)
	}
	t.Cleanup(func() { _ = master.Close() })
	if err := pty.Setsize(tty, &pty.Winsize{Cols: 60, Rows: 5}); err != nil {
		t.Fatal(err)
	}
	attach(t, tty)
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("NO_COLOR", "")
	term := termtest.New(t, 60, 5)
	term.Kitty()
	go func() { _, _ = io.Copy(term, master) }()
	go func() { _, _ = io.Copy(master, term.Input()) }()

	result := make(chan error)
	go func() { result <- Run(t.Context(), &recorder{wishes: Wishes{Mouse: true}}, Options{}) }()
	term.WaitFor("60x5 kitty:7")
	term.Type("한\x1b[<0;5;3M")
	term.WaitFor("60x5 kitty:7 한 click:4,2")
	if got, want := term.Cell(0, 0).Style, (screen.Style{Fg: 220, Bg: 233}); got != want {
		t.Errorf("got style %v, want %v", got, want)
	}

	term.Type("Q")
	if err := <-result; err != nil {
		t.Error(err)
	}
	term.Wait("the terminal to be restored", func(string) bool { return term.Restored() })
}

func TestLocalNeedsATerminal(t *testing.T) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	attach(t, null)
	if err := Run(t.Context(), new(recorder), Options{}); err != ErrNoTerminal {
		t.Errorf("got %v", err)
	}
}
