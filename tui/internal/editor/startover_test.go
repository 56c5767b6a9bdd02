package editor

import (
	"bytes"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/cango/cango/maps"
)

func TestStartingOver(t *testing.T) {
	t.Parallel()
	const before = "+++\ntitle = \"Mine\"\n+++\n@.\n"
	e := open(t, before, 80, 24)
	e.openDungeon()
	fill(e, "Seed", "7")
	depths, _ := maps.NewDepths(maps.Builtin().WithRules(nil), nil)
	if _, want, err := depths.Floor(7, 1, ""); err != nil || !bytes.Equal(e.draft.Bytes(), want) {
		t.Fatalf("%v; the draft is\n%s", err, e.draft.Bytes())
	}
	e.Update(tea.KeyPressMsg{Code: 'z', Mod: tea.ModCtrl})
	if got := string(e.draft.Bytes()); got != before {
		t.Fatalf("after undoing, the draft is\n%s", got)
	}
}

func TestAnEmptyRoomKeepsTheSettings(t *testing.T) {
	t.Parallel()
	const front = "+++\ntitle = \"Mine\"\n+++\n"
	e := open(t, front+strings.Repeat("@.s\n", 5), 80, 24)
	e.openEmpty()
	fill(e, "Width", "6")
	if got := string(e.draft.Bytes()); got != front+string(bareRoom(6, 5)) {
		t.Fatalf("the draft is\n%s", got)
	}
}

func TestAStairIsMadeAndEdited(t *testing.T) {
	t.Parallel()
	e := open(t, ".@\n", 80, 24)
	e.openNew()
	e.Update(tea.KeyPressMsg{Code: '>', Text: ">"})
	e.Update(tea.KeyPressMsg{Code: tea.KeyEnter})
	e.editThing()
	fill(e, "When", "level 2")
	if got := string(e.draft.Bytes()); !strings.Contains(got, `">" = { stair = "run", when = "level 2" }`) {
		t.Fatalf("the draft is\n%s", got)
	}
}
