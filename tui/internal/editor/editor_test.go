package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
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

// finish goes on from each task, as the program would.
func finish(e *Editor) {
	for e.task != nil {
		<-e.task.done
		e.Update(e.task)
	}
}

func TestEveryThemeOfferedIsKnown(t *testing.T) {
	t.Parallel()
	for _, theme := range limits.Themes {
		if _, err := maps.Parse("a.map", strings.NewReader("+++\ntheme = '"+theme+"'\n+++\n..")); err != nil {
			t.Error(err)
		}
	}
}

// fill types a value over that of the open form's field, and applies the form from its first field.
func fill(e *Editor, label, value string) {
	f := e.dialog.(*form)
	f.row = slices.IndexFunc(f.fields, func(f *field) bool { return f.label == label })
	f.fields[f.row].offered = true
	for _, r := range value {
		e.Update(tea.KeyPressMsg{Code: r, Text: string(r)})
	}
	f.row = 0
	e.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
}

func TestCapacityIsSetAndLifted(t *testing.T) {
	t.Parallel()
	e := open(t, "+++\ncapacity = 8\n+++\n@.\n", 80, 24)
	for _, want := range []int{limits.Capacity, 0, 12} {
		e.openSettings()
		fill(e, "Capacity", strconv.Itoa(want))
		if got, _ := strconv.Atoi(e.draft.Legend().Values(nil).Text("capacity")); got != want || e.dialog != nil {
			t.Fatalf("the capacity is %d, not %d; the dialog is %v", got, want, e.dialog)
		}
	}
}

func TestFormGoesToItsMistake(t *testing.T) {
	t.Parallel()
	e := open(t, "@.\n", 80, 24)
	e.openSettings()
	fill(e, "Capacity", strconv.Itoa(limits.Capacity+1))
	if f, ok := e.dialog.(*form); !ok || f.err == nil || f.fields[f.row].label != "Capacity" {
		t.Errorf("the dialog is %+v", e.dialog)
	}
}

func TestGoToTakesAWholeCell(t *testing.T) {
	t.Parallel()
	e := open(t, strings.Repeat("........\n", 4), 80, 24)
	for typed, want := range map[string]grid.Cell{"6,2": {X: 6, Y: 2}, "3, 1": {X: 3, Y: 1}, "7 0": {X: 7}} {
		e.openGoTo()
		fill(e, "X", typed)
		if e.cursor != want || e.dialog != nil {
			t.Errorf("%q leads to %v; the dialog is %v", typed, e.cursor, e.dialog)
		}
	}
	e.openGoTo()
	fill(e, "X", "1,9")
	if f, ok := e.dialog.(*form); !ok || f.err == nil || f.fields[f.row].label != "Y" {
		t.Errorf("off the map, the dialog is %+v", e.dialog)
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

func TestHelpWarnsOfTheEscapeOnlyOverSSH(t *testing.T) {
	t.Parallel()
	e := open(t, "@.\n", 80, 24)
	for _, overSSH := range []bool{false, true} {
		e.options.OverSSH = overSSH
		e.openHelp()
		if intro := e.dialog.(*menu).intro; strings.Contains(intro, "ssh -e none") != overSSH {
			t.Errorf("with OverSSH %v, the help says %q", overSSH, intro)
		}
	}
}

func TestAClickFindsItsItemAmongWrappedOnes(t *testing.T) {
	t.Parallel()
	e, frame := open(t, "@.\n", 40, 12), screen.NewBuffer(40, 12)
	e.openStartOver()
	e.Draw(frame)
	y := slices.IndexFunc(strings.Split(frame.String(), "\n"), func(line string) bool { return strings.Contains(line, "whole file") })
	e.Update(tea.MouseClickMsg{X: 12, Y: y, Button: tea.MouseLeft})
	if f, ok := e.dialog.(*form); !ok || f.title != "A dungeon" {
		t.Errorf("a click on line %d opened %+v, from\n%s", y, e.dialog, frame)
	}
}

func TestAFileNameKeepsItsCase(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"vaults/vv.map was not made": "vaults/vv.map was not made", "world.toml: no": "world.toml: no", "not saved: a.map": "Not saved: a.map"} {
		if got := capital(text); got != want {
			t.Errorf("%q becomes %q", text, got)
		}
	}
}

func TestTheChartSaysThatItIsLoading(t *testing.T) {
	t.Parallel()
	e, frame := open(t, "@.\n", 80, 24), screen.NewBuffer(80, 24) // no survey ever comes to it
	e.openOverview()
	e.Draw(frame)
	if !strings.Contains(frame.String(), "Loading the world") {
		t.Errorf("the screen is\n%s", frame)
	}
}
