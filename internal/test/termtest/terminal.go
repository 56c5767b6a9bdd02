// Package termtest is a terminal for tests: they type on it, and read from its
// screen what a player would see.
package termtest

import (
	"bytes"
	"image/color"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"github.com/cango/cango/internal/screen"
)

// patience is how long any wait lasts: long enough for a busy machine with the
// race detector on.
const patience = 45 * time.Second

// A Terminal is a terminal emulator that any goroutine may use. Its waits fail
// the test, so they are for the test's own goroutine.
type Terminal struct {
	t     testing.TB
	input *queue

	mu       sync.Mutex
	emulator *vt.Emulator
	modes    *modes
	raw      []byte
	changed  chan struct{} // closed and replaced on every change
	flowing  chan struct{} // closed unless the terminal is stalled
}

// New returns a terminal of w columns and h rows, whose input ends with the test.
func New(t testing.TB, w, h int) *Terminal {
	term := &Terminal{
		t:        t,
		input:    newQueue(),
		emulator: vt.NewEmulator(w, h),
		changed:  make(chan struct{}),
		flowing:  make(chan struct{}),
	}
	close(term.flowing)
	term.modes = watchModes(term.emulator, term.input)

	// The emulator blocks on a query until its answer has been read.
	var answering sync.WaitGroup
	answering.Go(func() { _, _ = io.Copy(term.input, term.emulator) })
	t.Cleanup(func() {
		// Closing the emulator itself would race with its reader.
		_ = term.emulator.InputPipe().(io.Closer).Close()
		answering.Wait()
		term.CloseInput()
	})
	return term
}

// Write shows a program's output.
func (term *Terminal) Write(p []byte) (int, error) {
	term.mu.Lock()
	flowing := term.flowing
	term.mu.Unlock()
	<-flowing

	term.mu.Lock()
	defer term.mu.Unlock()
	defer term.announce()
	term.raw = append(term.raw, p...)
	_, err := term.emulator.Write(p)
	return len(p), err
}

// Stall blocks writes, like a terminal that has stopped reading, until resume
// is called or the test ends.
func (term *Terminal) Stall() (resume func()) {
	flowing := make(chan struct{})
	resume = sync.OnceFunc(func() { close(flowing) })
	term.t.Cleanup(resume)
	term.mu.Lock()
	defer term.mu.Unlock()
	term.flowing = flowing
	return resume
}

// Input returns the program's input: what is typed, and answers to its queries.
func (term *Terminal) Input() io.Reader { return term.input }

// Type adds keys to the input, byte for byte. It never blocks.
func (term *Terminal) Type(keys string) { _, _ = io.WriteString(term.input, keys) }

// CloseInput ends the input after what has been typed.
func (term *Terminal) CloseInput() { term.input.close() }

// Resize changes the size of the screen. Telling the program is up to the caller.
func (term *Terminal) Resize(w, h int) {
	term.mu.Lock()
	defer term.mu.Unlock()
	defer term.announce()
	term.emulator.Resize(w, h)
}

// Raw returns all the output so far.
func (term *Terminal) Raw() []byte {
	term.mu.Lock()
	defer term.mu.Unlock()
	return bytes.Clone(term.raw)
}

// Text returns the screen, a line for each row, without trailing spaces.
func (term *Terminal) Text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.text()
}

// Cell returns the cell at x, y. Its colours are the palette numbers that the
// program set, or 0 if it set none. The second half of a wide character, like a
// place off the screen, is the zero Cell.
func (term *Terminal) Cell(x, y int) screen.Cell {
	term.mu.Lock()
	defer term.mu.Unlock()
	c := term.emulator.CellAt(x, y)
	if c == nil || c.Content == "" {
		return screen.Cell{}
	}
	style := screen.Style{Fg: paletteNumber(c.Style.Fg), Bg: paletteNumber(c.Style.Bg)}
	for attr, on := range map[screen.Attr]bool{
		screen.Bold:      c.Style.Attrs&uv.AttrBold != 0,
		screen.Faint:     c.Style.Attrs&uv.AttrFaint != 0,
		screen.Reverse:   c.Style.Attrs&uv.AttrReverse != 0,
		screen.Underline: c.Style.Underline != uv.UnderlineNone,
	} {
		if on {
			style.Attr |= attr
		}
	}
	return screen.Cell{Rune: []rune(c.Content)[0], Style: style}
}

// Find returns the column and row where text first appears.
func (term *Terminal) Find(text string) (x, y int, ok bool) {
	for y, line := range strings.Split(term.Text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return ansi.StringWidth(before), y, true
		}
	}
	return 0, 0, false
}

// WaitFor waits until text is on the screen.
func (term *Terminal) WaitFor(text string) {
	term.t.Helper()
	term.Wait(`"`+text+`"`, func(screen string) bool { return strings.Contains(screen, text) })
}

// Wait waits until cond holds, and tries it whenever there is output. If that
// takes too long it fails the test, and prints what was awaited and the screen.
// Cond may call the Terminal's other methods.
func (term *Terminal) Wait(what string, cond func(screen string) bool) {
	term.t.Helper()
	timeout := time.After(patience)
	for {
		term.mu.Lock()
		text, changed := term.text(), term.changed
		term.mu.Unlock()
		if cond(text) {
			return
		}
		select {
		case <-changed:
		case <-timeout:
			term.t.Fatalf("gave up waiting for %s; the screen is:\n%s", what, text)
		}
	}
}

func (term *Terminal) announce() {
	close(term.changed)
	term.changed = make(chan struct{})
}

func (term *Terminal) text() string {
	lines := make([]string, term.emulator.Height())
	for y := range lines {
		var line strings.Builder
		for x := range term.emulator.Width() {
			line.WriteString(term.emulator.CellAt(x, y).Content)
		}
		lines[y] = strings.TrimRight(line.String(), " ")
	}
	return strings.Join(lines, "\n")
}

func paletteNumber(c color.Color) screen.Color {
	switch c := c.(type) {
	case nil:
		return 0
	case ansi.BasicColor:
		return screen.Color(c)
	case ansi.IndexedColor:
		return screen.Color(c)
	}
	return screen.Color(ansi.Convert256(c))
}
