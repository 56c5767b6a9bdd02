package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/maps"
)

func open(t testing.TB, text string, w, h int) *Editor {
	t.Helper()
	file := filepath.Join(t.TempDir(), "a.map")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	e, err := New(t.Context(), Options{File: file})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	e.Start(func(tea.Msg) {})
	e.Update(tea.WindowSizeMsg{Width: w, Height: h})
	return e
}

func TestEveryThemeOfferedIsKnown(t *testing.T) {
	t.Parallel()
	for _, theme := range themes {
		if _, err := maps.Parse("a.map", strings.NewReader("+++\ntheme = '"+theme+"'\n+++\n..")); err != nil {
			t.Error(err)
		}
	}
}

// BenchmarkKey is a step, a glyph and a frame of 160x48, on the largest map.
func BenchmarkKey(b *testing.B) {
	e := open(b, strings.Repeat(strings.Repeat(".", grid.MaxSide)+"\n", grid.MaxSide), 160, 48)
	frame := screen.NewBuffer(160, 48)
	for i := 0; b.Loop(); i++ {
		e.Update(tea.KeyPressMsg{Code: tea.KeyRight})
		e.Update(tea.KeyPressMsg{Text: []string{"#", "~"}[i%2]})
		e.Draw(frame)
	}
}
