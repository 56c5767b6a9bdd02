package editor

import (
	"slices"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/tui/internal/draft"
)

// termOffers offers the signals or the flags that anything sets or waits for.
func (e *Editor) termOffers(subject wiring.Subject) (items []item) {
	wires := e.wires()
	for _, t := range wires.terms(subject) {
		note := "nothing sets it yet"
		if from := wires.with(given, t); len(from) > 0 {
			note = "from " + e.nameAll(from)
		}
		items = append(items, item{value: t.String(), label: t.String(), note: note})
	}
	return items
}

func (e *Editor) signalOffers() []item { return e.termOffers(wiring.Signal) }

func (e *Editor) settingOffers() []item {
	return append(e.signalOffers(), e.termOffers(wiring.Flag)...)
}

func (e *Editor) conditionOffers() []item {
	items := e.settingOffers()
	for _, it := range e.itemOffers() {
		if it.value != rules.GoldID {
			items = append(items, item{value: "has " + it.value, label: "has " + it.value, note: it.note})
		}
	}
	return items
}

func (e *Editor) offerOf(kind wiring.Kind, id, name string) item {
	return item{value: id, label: id, note: name, swatch: new(e.swatch(draft.Meaning{Entry: &wiring.Entry{Kind: kind, Name: id}, Known: true}))}
}

// itemOffers has the world's own items first.
func (e *Editor) itemOffers() []item {
	var own, common []item
	for _, id := range e.world.rules.ItemIDs() {
		switch kind := e.world.rules.Items[id]; {
		case kind == nil:
			common = append(common, e.offerOf(wiring.Item, id, "Gold"))
		case rules.Default().Items[id] == nil:
			own = append(own, e.offerOf(wiring.Item, id, kind.Name))
		default:
			common = append(common, e.offerOf(wiring.Item, id, kind.Name))
		}
	}
	return append(own, common...)
}

func (e *Editor) wareOffers() []item {
	return slices.DeleteFunc(e.itemOffers(), func(it item) bool { return it.value == rules.GoldID })
}

// itemsIn returns the ids of the items that some words between two commas name, by id or as players know them.
func itemsIn(words string, r *rules.Rules) []string {
	ids, each := r.ItemIDs(), strings.Fields(words)
	words = strings.Join(each, " ")
	if slices.Contains(ids, words) {
		return []string{words}
	}
	for _, id := range ids {
		if kind := r.Items[id]; strings.EqualFold(id, words) || kind != nil && strings.EqualFold(kind.Name, words) {
			return []string{id}
		}
	}
	if len(each) > 1 && slices.ContainsFunc(each, func(id string) bool { return !slices.Contains(ids, id) }) {
		return []string{strings.ToLower(strings.Join(each, "_"))} // a new one
	}
	return each
}

func (e *Editor) keyOffers() []item {
	return slices.DeleteFunc(e.itemOffers(), func(it item) bool { return e.world.rules.ItemTemplate(it.value) != rules.Key })
}

func (e *Editor) monsterOffers() (items []item) {
	for _, id := range e.world.monsters() {
		items = append(items, e.offerOf(wiring.Monster, id, e.world.rules.Monsters[id].Name))
	}
	return items
}

func (e *Editor) roomOffers() (items []item) {
	for _, name := range e.present().names() {
		if isRoom(name) && name != e.name {
			items = append(items, item{value: roomName(name), label: roomName(name)})
		}
	}
	return items
}

func (e *Editor) talkOffers() (items []item) {
	legend := e.draft.Legend()
	for _, talk := range legend.Tables(allTalks) {
		name := talk[len(talk)-1]
		items = append(items, item{value: name, label: name, note: strings.Join(legend.Values(talk)["says"], " ")})
	}
	return items
}

// glyphOffers is what may be drawn by lot.
func (e *Editor) glyphOffers() (items []item) {
	legend := e.draft.Legend()
	for _, glyph := range palette(legend) {
		if m := legend.Meaning(glyph); glyph != ' ' && !slices.Contains([]wiring.Kind{wiring.Start, wiring.Portal, wiring.OneOf}, m.Kind) {
			items = append(items, item{key: string(glyph), value: string(glyph), label: describe(m), swatch: new(e.swatch(m))})
		}
	}
	return items
}
