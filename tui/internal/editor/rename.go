package editor

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
	"github.com/cango/cango/tui/internal/draft"
)

// plainName is safe as a file's on every system, and in TOML's quotes.
var plainName = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)

func nameField(help, value string) *field {
	return offeredField("Name", help, value, wiring.MaxNameRunes)
}

// freeName returns the file for a new name in a field, among the rooms or with vaultPrefix among the vaults.
func (e *Editor) freeName(f *field, prefix string) (string, error) {
	room := strings.TrimSuffix(f.value(), ".map")
	if !plainName.MatchString(room) {
		return "", f.refuse("a name is letters, digits, _ and -, such as sea_cave")
	}
	name := prefix + room + ".map"
	if slices.ContainsFunc(e.present().names(), func(taken string) bool { return strings.EqualFold(taken, name) }) {
		return "", f.refuse("there is a %s already; choose another name", name)
	}
	return name, nil
}

func (e *Editor) openRename(from string) {
	_, saved := e.shelf[from]
	switch {
	case from == worldfiles.RulesName:
		e.say(worldfiles.RulesName + " goes by no other name.")
		return
	case !saved:
		e.say("Save " + from + " first.")
		return
	case e.overview.kept[from]:
		e.say("Open " + from + " first: it has work that was not saved last time.")
		return
	}
	name := nameField("Every portal, effect and quest that names it is mended, and saved at once.", roomName(from))
	e.dialog = &form{title: "Rename " + from, fields: []*field{name}, submit: func() error {
		to, err := e.freeName(name, strings.TrimSuffix(from, path.Base(from)))
		if err == nil {
			e.refresh(func() { e.rename(from, to) })
		}
		return err
	}}
}

func (e *Editor) rename(from, to string) {
	a := amendment{from: from, to: to}
	a.add(from, func(*draft.Draft) error { return nil })
	if old, room := roomName(from), roomName(to); isRoom(from) {
		for name := range e.shelf {
			if isRoom(name) {
				a.add(name, func(d *draft.Draft) error { return d.RenameRoom(old, room) })
			}
		}
		told := e.tellsBuiltinStory()
		a.add(worldfiles.RulesName, func(d *draft.Draft) error {
			if err := d.RenameRoomInRules(old, room); err != nil || !told {
				return err
			}
			return moveBuiltinQuests(d, old, room)
		})
		e.keepStart(&a, room)
	}
	e.amend(a, "not renamed", func(written int) {
		e.overview.chosen = to
		also := ""
		if others := written - 2; others > 0 { // the move itself is two changes
			also = ", and mended " + count(others, "other file")
		}
		e.say(fmt.Sprintf("Renamed %s to %s%s.", roomName(from), roomName(to), also))
	})
}

// keepStart has the room where players begin say so, if it is that only by its name and an amendment that brings another name would end that.
func (e *Editor) keepStart(a *amendment, newcomer string) {
	rooms := e.present().roomsBeside(worldfiles.RulesName, true)
	if len(rooms) == 0 || slices.ContainsFunc(rooms, func(m *maps.Map) bool { return m.First }) {
		return
	}
	first := slices.MinFunc(rooms, func(a, b *maps.Map) int { return strings.Compare(a.Name, b.Name) }).Name
	name, _ := e.present().fileOf(first)
	if name == a.from && len(rooms) > 1 && newcomer > first || name != a.from && newcomer < first {
		a.add(name, func(d *draft.Draft) error {
			return d.Write(draft.Change{Pairs: []draft.Pair{{Key: "start", Value: "true"}}})
		})
	}
}

// tellsBuiltinStory reports whether most of that has its rooms here.
func (e *Editor) tellsBuiltinStory() bool {
	quests, fitting := rules.Default().Story.Quests, 0
	for _, q := range quests {
		if _, there := e.shelf.fileOf(q.Room); there {
			fitting++
		}
	}
	return 2*fitting > len(quests)
}

// moveBuiltinQuests has a world.toml give a room's new name to the quests that it takes from the built-in story.
func moveBuiltinQuests(d *draft.Draft, from, to string) error {
	loaded, err := rules.Load(d.Bytes(), nil)
	if err != nil {
		return errors.New("it has a mistake; mend that first")
	}
	for _, q := range loaded.Story.Quests {
		for _, key := range [][2]string{{"room", q.Room}, {"portal", q.Portal}} {
			if key[1] == from {
				setQuestKey(d, q.ID, key[0]+" = "+strconv.Quote(to))
			}
		}
	}
	if _, err := rules.Load(d.Bytes(), nil); err != nil {
		return errors.New("its [story] cannot be added to as it is written; give each quest a [[story.quest]]")
	}
	return nil
}

// setQuestKey adds a line to the table of a built-in quest, and makes that if the file has none.
func setQuestKey(d *draft.Draft, id, line string) {
	var story *tomltree.Value
	if root, _ := tomltree.ParseFile(d.Bytes()); root != nil {
		story = root.Field("story")
	}
	switch {
	case story == nil:
		d.ReplaceLines(d.Lines(), 0, "", "[story]", "extend = true")
	case story.Field("extend") == nil:
		d.ReplaceLines(story.Line, 0, "extend = true")
	case story.Field("quest") != nil:
		for _, quest := range story.Field("quest").Items {
			if written := quest.Field("id"); written != nil && written.Text == id {
				d.ReplaceLines(written.Line, 0, line)
				return
			}
		}
	}
	d.ReplaceLines(d.Lines(), 0, "", "[[story.quest]]", "id = "+strconv.Quote(id), line)
}
