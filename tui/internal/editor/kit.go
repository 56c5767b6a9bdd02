package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/tui/internal/draft"
)

// kit is what a playtest's character begins with, by the keys of its form.
type kit draft.Values

func (e *Editor) openKit() {
	keys := []key{
		{name: "class", label: "Class", help: "Ctrl+P plays as this character too, until the editor is left.", usual: rules.Classes[0], choices: rules.Classes},
		{name: "level", label: "Level", help: "With the skills of that level, and its talents to pick.", syntax: asNumber, usual: "1", low: 1, high: len(e.world.rules.Player.Levels) + 1},
		itemsKey("gives", "Items", "In the bag, with commas between. Name one twice for two."),
		{name: "gold", label: "Gold", help: "In the purse.", syntax: asNumber, usual: "0", high: limits.Amount},
		{name: "sets", label: "Flags", help: "Those that earlier rooms would have set, such as me.helping.", syntax: asTerms, offers: func(e *Editor) []item { return e.termOffers(wiring.Flag) }},
	}
	s := e.openSheet("Playtest as", keys, draft.Values(e.kit))
	s.submit = func() error {
		chosen := kit{}
		for _, k := range s.keys {
			f := s.fieldsOf(k)
			if _, err := k.spell(f); err != nil {
				return err
			}
			chosen[k.name] = k.texts(f)
			for _, text := range chosen[k.name] {
				if k.names == itemNames && !slices.Contains(e.world.rules.ItemIDs(), text) {
					return f[0].refuse("this world has no %s; Ctrl+L lists its items", text)
				}
			}
		}
		if err := chosen.bestow(blankDocument().draft, e.world.rules); err != nil {
			return s.blame(err)
		}
		e.kit = chosen
		e.startPlaytest()
		return nil
	}
}

func (k kit) class() string { return cmp.Or(draft.Values(k).Text("class"), rules.Classes[0]) }

// bestow adds to a map the event that hands the kit over, so that any server can run the playtest.
func (k kit) bestow(d *draft.Draft, tuning *rules.Rules) error {
	xp := ""
	if level, _ := strconv.Atoi(draft.Values(k).Text("level")); level > 1 && len(tuning.Player.Levels) > 0 {
		xp = strconv.Itoa(min(tuning.Player.Levels[min(level-1, len(tuning.Player.Levels))-1], limits.Amount))
	}
	pairs := []draft.Pair{{Key: "xp", Value: xp}, {Key: "gives", Value: draft.List(k["gives"])}, {Key: "gold", Value: strings.Join(k["gold"], "")}, {Key: "sets", Value: draft.List(k["sets"])}}
	if !slices.ContainsFunc(pairs, func(p draft.Pair) bool { return p.Value != "" }) {
		return nil
	}
	events := draft.Path{"on"}
	pairs = append(pairs, draft.Pair{Key: "when", Value: `"level 1"`}, draft.Pair{Key: "once", Value: "true"})
	return d.Write(draft.Change{Table: events.Item(len(d.Legend().Tables(events))), Pairs: pairs})
}
