package tui_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/cango/cango/internal/test/termtest"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/server"
	"github.com/cango/cango/tui"
)

// desk is an editor on a terminal of 80x24, without colour and in plain ASCII.
type desk struct {
	*termtest.Terminal
	t          *testing.T
	file, data string
	// ended waits for the editor's result.
	ended func() error
}

// newDesk edits a file that holds text, or is missing if there is none.
func newDesk(t *testing.T, text string) *desk {
	t.Helper()
	d := &desk{t: t, file: filepath.Join(t.TempDir(), "a.map"), data: t.TempDir()}
	if text != "" {
		d.write(d.file, text)
	}
	d.start()
	return d
}

func (d *desk) write(file, text string) {
	d.t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) start() {
	d.t.Helper()
	term, result := termtest.New(d.t, 80, 24), make(chan error, 1)
	ended := sync.OnceValue(func() error { return <-result })
	d.Terminal, d.ended = term, ended
	options := tui.EditOptions{
		File: d.file, DataDir: d.data, ASCII: true, Playtest: servePlaytest,
		Terminal: &tui.Terminal{In: term.Input(), Out: term, Env: []string{"TERM=xterm", "NO_COLOR=1"}, Width: 80, Height: 24},
	}
	go func() { result <- tui.Edit(d.t.Context(), options) }()
	d.t.Cleanup(func() { _ = ended() })
	d.WaitFor("F1 help")
}

func servePlaytest(world *maps.World) (func(context.Context) (net.Conn, error), func() error, error) {
	s, err := server.New(server.Config{Maps: world})
	return func(context.Context) (net.Conn, error) {
		near, far := net.Pipe()
		go func() { _ = s.ServeConn(far, server.Identity{Key: "tester"}) }()
		return near, nil
	}, func() error { return s.Close() }, err
}

var (
	arrows = strings.NewReplacer("↑", "\x1b[A", "↓", "\x1b[B", "→", "\x1b[C", "←", "\x1b[D", "⏎", "\r", "⇥", "\t", "⎋", "\x1b[27u", "⌫", "\x7f",
		"②", "\x1bOQ", "③", "\x1bOR", "④", "\x1bOS")
	withCtrl = regexp.MustCompile(`\^[A-Z]`)
)

// keys types keys, with ^S for Ctrl+S and ② for F2.
func (d *desk) keys(keys string) {
	d.Type(withCtrl.ReplaceAllStringFunc(arrows.Replace(keys), func(key string) string { return string(rune(key[1] - '@')) }))
}

func (d *desk) locate(text string) (x, y int) {
	d.t.Helper()
	d.WaitFor(text)
	x, y, _ = d.Find(text)
	return x, y
}

// drag presses the left button at one column and row, and lets it go at another.
func (d *desk) drag(x, y, toX, toY int) {
	d.Type(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<32;%d;%dM\x1b[<0;%[3]d;%[4]dm", x+1, y+1, toX+1, toY+1))
}

func (d *desk) click(text string) {
	d.t.Helper()
	x, y := d.locate(text)
	d.drag(x, y, x, y)
}

// saves saves and quits, and checks the file.
func (d *desk) saves(want string) {
	d.t.Helper()
	d.keys("^S^Q")
	d.leaves(want)
}

// leaves waits for the editor to quit, and checks that it leaves the file and nothing else.
func (d *desk) leaves(want string) {
	d.t.Helper()
	d.Wait("the editor to quit", func(string) bool { return d.Restored() })
	if err := d.ended(); err != nil {
		d.t.Error(err)
	}
	if got, _ := os.ReadFile(d.file); string(got) != want {
		d.t.Errorf("the file is\n%s\nand not\n%s", got, want)
	}
	if kept, _ := os.ReadDir(filepath.Join(d.data, "recovery")); len(kept) > 0 {
		d.t.Errorf("%v is still kept", kept)
	}
}
