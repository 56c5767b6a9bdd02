package editor

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/tui/internal/draft"
)

// worldFile is world.toml, saved or not.
type worldFile struct {
	// text is nil if there is no such file.
	text []byte
	// rules is the last that had no mistake, or the built-in ones.
	rules *rules.Rules
}

// worldChanged takes up a change to any file but the one in hand.
func (e *Editor) worldChanged() {
	e.checks.asked, e.overview.surveyed = nil, false
	text := e.present().text(worldfiles.RulesName)
	if bytes.Equal(text, e.world.text) {
		return
	}
	e.world.text = text
	if loaded, err := rules.Load(text, nil); err == nil { // the checks report a mistake
		e.world.rules = loaded
	}
}

func (w *worldFile) monsters() []string { return slices.Sorted(maps.Keys(w.rules.Monsters)) }

// addItem writes a key or a token at the end of world.toml.
func addItem(text *draft.Draft, id, kind string) error {
	words := strings.Fields(strings.ReplaceAll(id, "_", " "))
	for i, word := range words {
		words[i] = capital(word)
	}
	lines := []string{"", "[" + draft.Path{"item", id}.String() + "]", "name = " + strconv.Quote(strings.Join(words, " ")), "kind = " + strconv.Quote(kind)}
	if text.Lines() == 0 {
		lines = lines[1:]
	}
	text.ReplaceLines(text.Lines(), 0, lines...)
	_, err := rules.Load(text.Bytes(), nil)
	return err
}

// offerToAdd asks whether to make an item, if the world does not have it.
func (e *Editor) offerToAdd(id string) {
	if slices.Contains(e.world.rules.ItemIDs(), id) {
		return
	}
	if e.shelf[worldfiles.RulesName].ReadOnly {
		e.complain(fmt.Errorf("this world has no %s, and only its host can add that to %s", id, worldfiles.RulesName))
		return
	}
	add := func(kind string) func() {
		return func() {
			e.refresh(func() {
				var a amendment
				a.add(worldfiles.RulesName, func(text *draft.Draft) error { return addItem(text, id, kind) })
				e.amend(a, id+" was not added", func(int) {
					e.say(fmt.Sprintf("Added the %s %s to %s.", kind, id, worldfiles.RulesName))
				})
			})
		}
	}
	e.dialog = &menu{title: "New item", intro: fmt.Sprintf("This world has no %s yet. Add it to %s now?", id, worldfiles.RulesName), items: []item{
		{key: "k", label: "As a key", note: "opens doors, and is never used up", run: add("key")},
		{key: "t", label: "As a token", note: "is carried for a quest", run: add("token")},
		{key: "Esc", label: "Not now", run: func() {}},
	}}
}

// freshKey returns an id for a key that the world does not have yet.
func (e *Editor) freshKey() string {
	for i := 0; ; i++ {
		id := fmt.Sprint("key", i+1)
		if metals := []string{"brass", "iron", "silver", "gold", "bone"}; i < len(metals) {
			id = metals[i] + "_key"
		}
		if e.world.rules.Items[id] == nil {
			return id
		}
	}
}
