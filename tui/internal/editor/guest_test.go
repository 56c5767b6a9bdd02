package editor

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/test/termtest"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/tui/internal/term"
)

// shared is a folder with a server's manners: Bo holds the cave, only rooms can be written, and water is refused.
type shared struct {
	workshop.Files
	// saving, while it is locked, holds up a save.
	saving sync.Mutex
	held   sync.Map
	boLeft atomic.Bool
}

func (s *shared) List(ctx context.Context) ([]workshop.Entry, error) {
	entries, err := s.Files.List(ctx)
	for i, entry := range entries {
		entries[i].ReadOnly = !isRoom(entry.Name)
		if entry.Name == "cave.map" && !s.boLeft.Load() {
			entries[i].Holder = "Bo"
		}
	}
	return entries, err
}

func (s *shared) Hold(_ context.Context, name string, held bool) error {
	if name == "cave.map" && !s.boLeft.Load() {
		return &workshop.Refusal{Reason: "Bo is building cave"}
	}
	s.held.Store(name, held)
	return nil
}

func (s *shared) Write(ctx context.Context, changes []workshop.Change) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	if strings.Contains(string(changes[0].Data), "~") {
		return &workshop.Refusal{Reason: "that would break the world", Findings: []string{"yard.map:1:2: error: it is wet"}}
	}
	return s.Files.Write(ctx, changes)
}

// visit edits the yard of a shared world in a window of 40x12, and returns how to wait for the end.
func visit(t *testing.T) (*termtest.Terminal, *shared, func() error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"yard.map": "@...\n", "cave.map": "@.\n", "world.toml": "[[story.quest]]\nid = 'a'\ngoal = 'Jump'\ndo = 'jump'\nroom = 'yard'\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files, screen, result := &shared{Files: workshop.Folder(dir, t.TempDir())}, termtest.New(t, 40, 12), make(chan error, 1)
	e, err := New(t.Context(), Options{Files: files, Room: "yard", Cursor: &grid.Cell{X: 2}, ASCII: true})
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = term.Run(t.Context(), e, term.Options{Remote: &term.Remote{In: screen.Input(), Out: screen, Env: []string{"TERM=xterm"}, Size: term.Size{Width: 40, Height: 12}}})
		result <- e.Close()
	}()
	ended := sync.OnceValue(func() error { return <-result })
	t.Cleanup(func() { _ = ended() })
	screen.WaitFor("Select 2,0")
	return screen, files, ended
}

const ctrlQ, ctrlS, f2, up = "\x11", "\x13", "\x1bOQ", "\x1b[A"

func TestKeysWaitForASlowSave(t *testing.T) {
	t.Parallel()
	screen, files, ended := visit(t)
	files.saving.Lock()
	screen.Type("#" + ctrlS + ctrlQ)
	screen.WaitFor("Saving")
	files.saving.Unlock()
	if err := ended(); err != nil {
		t.Error(err)
	}
	text, _, _ := files.Read(t.Context(), "yard.map")
	if held, _ := files.held.Load("yard.map"); string(text) != "@.#.\n" || held != false {
		t.Errorf("the yard is %q, and held is %v", text, held)
	}
}

func TestARefusalShowsItsFindingsAndKeepsTheWork(t *testing.T) {
	t.Parallel()
	screen, files, ended := visit(t)
	screen.Type("~" + ctrlS)
	screen.WaitFor("it is wet")
	screen.CloseInput()
	if err := ended(); err != nil {
		t.Error(err)
	}
	if kept, _ := files.Kept(t.Context(), "yard.map"); !strings.HasSuffix(string(kept), "\n@.~.\n") {
		t.Errorf("%q is kept", kept)
	}
}

func TestWhatIsHeldOrReadOnlyStaysAsItIs(t *testing.T) {
	t.Parallel()
	screen, _, ended := visit(t)
	screen.Type(f2 + "rlawn\r")
	screen.WaitFor("Not renamed: world.toml would have")
	screen.Type("wx")
	screen.WaitFor("but not")
	screen.Type(f2 + up + up)
	screen.WaitFor("@Bo")
	screen.Type("\r#\t\r\t") // a glyph, and a pencil that is put down
	screen.WaitFor("Bo is building cave")
	screen.Type(ctrlQ) // with nothing to save, it does not ask
	if err := ended(); err != nil {
		t.Error(err)
	}
}

func TestARoomIsTakenUpWhenItsBuilderLeaves(t *testing.T) {
	t.Parallel()
	screen, files, _ := visit(t)
	screen.Type(f2 + up + "\r")
	screen.WaitFor("read only")
	files.boLeft.Store(true)
	screen.Wait("the cave to be free", func(text string) bool { return !strings.Contains(text, "read only") })
	screen.Type("#" + ctrlS)
	screen.WaitFor("Saved cave.map")
	if held, _ := files.held.Load("yard.map"); held != false {
		t.Error("the yard is still held")
	}
}

func TestAGuestKeepsWithinItsBounds(t *testing.T) {
	t.Parallel()
	e, err := New(t.Context(), Options{Files: workshop.Folder(t.TempDir(), ""), Room: "yard"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	e.Start(func(tea.Msg) {})
	finish(e)
	e.openText()
	e.Update(tea.PasteMsg{Content: strings.Repeat("#", guestBounds.side+1) + "\n"})
	if e.unsaved() {
		t.Error("a map grew past its bound")
	}
	e.dialog = nil
	for i := range guestBounds.open + 1 {
		e.Update(tea.KeyPressMsg{Text: "~"})
		e.enter(string(rune('a'+i))+".map", func() {})
		finish(e)
	}
	if len(e.documents) != guestBounds.open || !strings.Contains(e.notice.text, "save some first") {
		t.Errorf("%d files are open, and it says %q", len(e.documents), e.notice.text)
	}
}
