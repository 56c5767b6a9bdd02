package editor

import (
	"slices"
	"unicode"

	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/tui/internal/draft"
)

// entry is what the form for a glyph of the legend begins with.
type entry struct {
	title  string
	kind   wiring.Kind
	values draft.Values
	// glyph is the one that is edited, or draft.Void for a new one, which takes one of wishes if it can.
	glyph  rune
	wishes string
}

// editThing edits what is at the cursor, or on bare ground offers to make something.
func (e *Editor) editThing() {
	legend, glyph := e.draft.Legend(), e.draft.At(e.cursor)
	m, values := legend.Meaning(glyph), legend.Values(draft.EntryPath(glyph))
	kind := m.Kind
	for k := wiring.Monster; k <= wiring.Camp && m.IsTerrain(); k++ { // the parser gives no kind to an entry with a mistake
		if values[k.String()] != nil {
			kind = k
		}
	}
	name := kindName(kind)
	if values["stair"] != nil {
		kind, name = wiring.Portal, "stair"
	}
	edit := func() { e.openEntry(entry{title: "Edit " + name, kind: kind, values: values, glyph: glyph}) }
	switch {
	case !m.Known && usable(glyph):
		values = draft.Values{"terrain": {"wall"}}
		edit()
	case kind == wiring.Terrain && legend.Declares(glyph):
		e.openNew(item{label: "Edit this " + label(m), swatch: new(e.swatch(m)), run: edit})
	case legend.Declares(glyph):
		edit()
	case kind > wiring.Start: // a new glyph, so that the others of its kind stay as they are
		e.openEntry(entry{title: "New " + kindName(kind), kind: kind, values: draft.Values{kind.String(): {m.Name}}})
	default:
		e.openNew()
	}
}

// usable reports whether a glyph can be given a meaning, and be drawn anywhere.
func usable(glyph rune) bool {
	return glyph != ';' && unicode.In(glyph, unicode.L, unicode.N, unicode.P, unicode.S) && screen.Width(string(glyph)) > 0
}

// openEntry shows the form for an entry of the legend. Its glyph is then placed at the cursor.
func (e *Editor) openEntry(n entry) {
	legend, keys := e.draft.Legend(), e.thingKeys(n.kind)
	var more []draft.Pair
	if n.values["stair"] != nil {
		keys = stairKeys()
	}
	if keys == nil {
		more = []draft.Pair{{Key: n.kind.String(), Value: "true"}}
	}
	if n.kind != wiring.Terrain {
		keys = append(keys, groundKey())
	}
	s := e.openSheet(n.title, keys, n.values)
	written := string(n.glyph)
	if n.glyph == draft.Void {
		written = spareGlyph(legend, n.wishes, "")
		s.propose()
	}
	patrol := legend.Meaning(n.glyph).Patrol
	route := choiceField("Patrol", "Its points are placed with the cursor, after Enter.", count(len(patrol), "point"), count(len(patrol), "point"), "place points", "remove")
	if n.kind == wiring.Monster {
		s.fields = slices.Insert(s.fields, 2, route)
	}
	glyph := offeredField("Glyph", "Stands for it in the file. All cells with one glyph are alike; another glyph makes this one differ.", written, 1)
	s.fields = append(s.fields, glyph)
	s.submit = func() error {
		chosen, pairs := append([]rune(glyph.value()), draft.Void)[0], more
		if !usable(chosen) {
			return glyph.refuse("the glyph must be one visible character, and not a semicolon")
		}
		if taken := legend.Meaning(chosen); chosen != n.glyph && taken.Known {
			return glyph.refuse("%q stands for %s already; choose another glyph", chosen, label(taken))
		}
		if route.value() == "remove" {
			pairs = append(pairs, draft.Patrol(nil))
		} else if chosen != n.glyph && patrol != nil {
			pairs = append(pairs, draft.Patrol(patrol))
		}
		if err := s.write(draft.EntryPath(chosen), pairs...); err != nil {
			return err
		}
		e.place(chosen)
		if route.on() {
			e.route = chosen
		}
		if talk := e.draft.Legend().Values(draft.EntryPath(chosen)).Text("talk"); legend.Room.Talks[talk] != nil {
			e.afterwards(func() { e.openTalk(talk) })
		}
		return nil
	}
}
