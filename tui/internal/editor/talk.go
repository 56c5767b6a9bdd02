package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/tui/internal/draft"
)

var allTalks, allEvents = draft.Path{"talk"}, draft.Path{"on"}

func choiceKeys() []key {
	return slices.Concat([]key{
		{name: "say", label: "Say", help: "The player's words.", limit: limits.ChoiceRunes, needed: "write what the player says"},
		when.withHelp("Offered only on: " + conditionHelp),
		{name: "goto", label: "Go to", help: "The talk that follows. A new name begins one, and none ends the conversation.", limit: wiring.MaxNameRunes, offers: (*Editor).talkOffers, names: talkNames},
		says.withHelp("One line of the answer. Empty lines are left out."), gives,
	}, outcomes, []key{once, company})
}

func eventKeys() []key {
	return slices.Concat([]key{when.withHelp("For each player, on: " + conditionHelp), says, gives}, outcomes, []key{once})
}

// summary returns the values of some keys in a line.
func summary(values draft.Values, keys []key) string {
	var parts []string
	for _, k := range keys {
		switch text := values.Text(k.name); {
		case text == "" || text == "false":
		case text == "true":
			parts = append(parts, k.name)
		case k.syntax == asLines:
			parts = append(parts, `"`+values[k.name][0]+`"`)
		default:
			parts = append(parts, k.name+" "+text)
		}
	}
	return strings.Join(parts, ", ")
}

// openList shows a menu of tables, and shows it afresh after each is edited or removed.
func (e *Editor) openList(row int, list func() *menu) {
	m := list()
	m.row = min(row, len(m.items)-1)
	again := func(run func()) func() {
		if run == nil {
			return nil
		}
		return func() {
			e.draft.Commit(e.cursor)
			e.afterwards(func() { e.openList(m.row, list) })
			run()
		}
	}
	for i, it := range m.items {
		m.items[i].run, m.items[i].remove = again(it.run), again(it.remove)
	}
	e.dialog = m
}

// openStory lists what the map does that has no cell.
func (e *Editor) openStory() {
	e.openList(0, func() *menu {
		legend := e.draft.Legend()
		m := &menu{title: "Talks and events", intro: "An event happens to each player as its condition comes true. A talk is begun in the form of an NPC."}
		m.items = []item{{key: "n", label: "New event…", run: e.addEvent}}
		for _, event := range legend.Tables(allEvents) {
			values := legend.Values(event)
			m.items = append(m.items, item{
				label: "on " + cmp.Or(values.Text("when"), "entering"), note: summary(values, eventKeys()[1:]),
				run:    func() { e.editTable("Edit event", event, eventKeys(), nil) },
				remove: func() { e.complain(e.draft.Remove(event)) },
			})
		}
		for _, it := range e.talkOffers() {
			it.label, it.run, it.remove = "talk "+it.value, func() { e.openTalk(it.value) }, func() { e.removeTalk(it.value) }
			m.items = append(m.items, it)
		}
		return m
	})
}

func (e *Editor) addEvent() {
	next := allEvents.Item(len(e.draft.Legend().Tables(allEvents)))
	e.editTable("New event", next, eventKeys(), draft.Values{"when": {e.wires().looseSignal(given, "")}})
}

func (e *Editor) removeTalk(name string) {
	err := e.draft.Remove(allTalks.Key(name))
	if _, inUse := errors.AsType[*draft.Mistake](err); inUse {
		err = fmt.Errorf("an NPC or a choice still leads to the talk %s; change that first", name)
	}
	e.complain(err)
}

// beginTalk asks for the first words of a new talk, and then for its choices.
func (e *Editor) beginTalk(name string) {
	e.afterwards(func() { e.openList(1, func() *menu { return e.talkMenu(name) }) })
	e.editLines(name)
}

func (e *Editor) editLines(talk string) {
	lines := says.withHelp("One line that the NPC says, before the player's choices.")
	lines.blank = "[]"
	e.editTable("Talk: "+talk, allTalks.Key(talk), []key{lines}, nil)
}

func (e *Editor) openTalk(name string) { e.openList(0, func() *menu { return e.talkMenu(name) }) }

// talkMenu has a talk's words, its choices, and the talks that they lead to.
func (e *Editor) talkMenu(name string) *menu {
	legend, list := e.draft.Legend(), allTalks.Key(name).Key("choices")
	m := &menu{title: "Talk: " + name, intro: `"` + cmp.Or(strings.Join(legend.Values(allTalks.Key(name))["says"], " "), "…") + `"`}
	m.items = []item{{key: "w", label: "Change these words…", run: func() { e.editLines(name) }}}
	choices := legend.Tables(list)
	var onward []string
	for i, choice := range choices {
		values := legend.Values(choice)
		m.items = append(m.items, item{
			key: strconv.Itoa(i + 1), label: values.Text("say"), note: summary(values, choiceKeys()[1:]),
			run:    func() { e.editTable("Edit choice", choice, choiceKeys(), nil) },
			remove: func() { e.complain(e.draft.Remove(choice)) },
		})
		if next := values.Text("goto"); next != "" && next != name && !slices.Contains(onward, next) {
			onward = append(onward, next)
		}
	}
	m.items = append(m.items, item{key: "n", label: "New choice…", run: func() { e.editTable("New choice", list.Item(len(choices)), choiceKeys(), nil) }})
	for _, next := range onward {
		m.items = append(m.items, item{label: "→ talk " + next, run: func() { e.openTalk(next) }})
	}
	return m
}
