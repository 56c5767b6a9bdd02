package editor

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/tui/internal/draft"
)

// worldFile is the world.toml beside the map, as it was when last read.
type worldFile struct {
	path string
	info fs.FileInfo
	// text is nil if there is no such file, or if reading it gave err.
	text []byte
	err  error
	// rules is the last that had no mistake, or the built-in ones.
	rules *rules.Rules
}

// refresh reads the file again if it has changed, and reports whether it had.
func (w *worldFile) refresh() bool {
	info, _ := os.Stat(w.path) // reading tells a missing file from a forbidden one
	if w.rules != nil && unchanged(w.info, info) {
		return false
	}
	w.info, w.rules = info, cmp.Or(w.rules, rules.Default())
	if w.text, w.err = worldfiles.ReadRules(filepath.Dir(w.path)); w.text == nil {
		w.rules = rules.Default()
	} else if loaded, err := rules.Load(w.text, nil); err == nil { // the checks report a mistake
		w.rules = loaded
	}
	return true
}

// unchanged compares two looks at a file. One that is missing is nil.
func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

func (w *worldFile) monsters() []string { return slices.Sorted(maps.Keys(w.rules.Monsters)) }

// addItem writes a key or a token at the end of the file.
func (w *worldFile) addItem(id, kind string) error {
	file, err := draft.NewFile(w.path, "")
	if err != nil {
		return err
	}
	text, err := file.Load()
	if err != nil {
		return err
	}
	words := strings.Fields(strings.ReplaceAll(id, "_", " "))
	for i, word := range words {
		words[i] = capital(word)
	}
	lines := []string{"", "[" + draft.Path{"item", id}.String() + "]", "name = " + strconv.Quote(strings.Join(words, " ")), "kind = " + strconv.Quote(kind)}
	if text.Lines() == 0 {
		lines = lines[1:]
	}
	text.ReplaceLines(text.Lines(), 0, lines...)
	if _, err := rules.Load(text.Bytes(), nil); err != nil {
		return err
	}
	return file.Save(text)
}

// offerToAdd asks whether to make an item, if the world does not have it.
func (e *Editor) offerToAdd(id string) {
	if slices.Contains(e.world.rules.ItemIDs(), id) {
		return
	}
	add := func(kind string) func() {
		return func() {
			if err := e.world.addItem(id, kind); err != nil {
				e.complain(fmt.Errorf("%s was not added to %s: %w", id, worldfiles.RulesName, err))
				return
			}
			e.refreshWorld()
			e.say(fmt.Sprintf("Added the %s %s to %s.", kind, id, worldfiles.RulesName))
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

// refreshWorld takes up a change to world.toml.
func (e *Editor) refreshWorld() {
	if e.world.refresh() {
		e.checks.asked = nil
	}
}

// editable says why a path cannot be edited as a map, if its name tells that.
func editable(path string) error {
	if filepath.Base(path) == worldfiles.RulesName {
		return fmt.Errorf("%s is not a map; change it in a text editor, and name a .map file beside it here", path)
	}
	for at := path; at != filepath.Dir(at); at = filepath.Dir(at) {
		if info, err := os.Stat(at); worldfiles.IsZip(at) && (err != nil || !info.IsDir()) {
			return fmt.Errorf("%s is a .zip, which is read only; unpack it into a folder, and edit a map there", at)
		}
	}
	return nil
}
