package editor

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

// key is how one key of the front matter is asked for in a form.
type key struct {
	name, label, help string
	syntax            syntax
	// usual is what the form shows for a key that is not written, and blank what is
	// written for an empty field. If needed is not empty, it refuses one.
	usual, blank, needed string
	// limit is in characters, and low and high bound a number.
	limit, low, high int
	// choices makes it a field that is not typed in.
	choices []string
	// offers is what can be chosen instead of typed.
	offers func(*Editor) []item
	// names is what the value is the name of, if the editor can make one that is missing.
	names nameKind
	// rare keys are asked for only if they are written already.
	rare bool
	// barred is an item that it must not hold, and rules, which a sheet sets, has the rest.
	barred string
	rules  *rules.Rules
}

type nameKind uint8

const (
	itemNames nameKind = iota + 1
	talkNames
)

// syntax is how a field's text is written in TOML.
type syntax uint8

const (
	asText syntax = iota
	asNumber
	asTime
	// asSwitch is yes or no, and yes is written as true, or as the key's one choice.
	asSwitch
	// asList has commas or spaces between its items, asTerms commas, and asGlyphs nothing.
	asList
	asTerms
	asGlyphs
	// asItems has commas between items, which may go by their names.
	asItems
	// asNumbers is a list of whole numbers, with anything between them.
	asNumbers
	// asLines has a field for each item.
	asLines
)

func (k key) withHelp(help string) key {
	k.help = help
	return k
}

// fields returns the key's part of a form.
func (k *key) fields(values draft.Values) (fields []*field) {
	shown := cmp.Or(values.Text(k.name), k.usual)
	switch {
	case k.syntax == asLines:
		for _, line := range append(slices.Clip(values[k.name]), "") {
			fields = append(fields, textField(k.label, k.help, line, k.limit))
			fields[len(fields)-1].whole = line
		}
	case k.syntax == asSwitch:
		fields = append(fields, switchField(k.label, k.help, shown == "true" || slices.Contains(k.choices, shown)))
	case k.choices != nil:
		fields = append(fields, choiceField(k.label, k.help, shown, k.choices...))
	case k.syntax == asGlyphs:
		fields = append(fields, textField(k.label, k.help, strings.Join(values[k.name], " "), maxLineRunes))
	default:
		f := textField(k.label, k.help, shown, cmp.Or(k.limit, maxLineRunes))
		f.offered = k.syntax == asNumber || k.syntax == asTime || k.limit == 1
		fields = append(fields, f)
	}
	for _, f := range fields {
		f.key, f.was = k, f.value()
	}
	return fields
}

// texts returns the items of what its fields hold.
func (k *key) texts(fields []*field) (texts []string) {
	switch value := fields[0].value(); k.syntax {
	case asLines:
		for _, f := range fields {
			if f.value() == f.was {
				texts = append(texts, f.whole)
			} else {
				texts = append(texts, f.value())
			}
		}
	case asList:
		texts = strings.Fields(strings.ReplaceAll(value, ",", " "))
	case asTerms:
		for term := range strings.SplitSeq(strings.ReplaceAll(value, " and ", ","), ",") {
			texts = append(texts, strings.TrimSpace(term))
		}
	case asItems:
		for words := range strings.SplitSeq(value, ",") {
			texts = append(texts, itemsIn(words, k.rules)...)
		}
	case asNumbers:
		texts = strings.FieldsFunc(value, func(r rune) bool { return r < '0' || r > '9' })
	case asGlyphs:
		texts = strings.Split(strings.ReplaceAll(value, " ", ""), "")
	default:
		texts = []string{value}
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" || text == k.usual })
}

// spell returns what its fields hold in TOML, or "" if that need not be written.
func (k *key) spell(fields []*field) (string, error) {
	texts, f := k.texts(fields), fields[0]
	switch {
	case len(texts) == 0 && k.needed != "":
		return "", f.refuse("%s", k.needed)
	case slices.Contains(texts, k.barred):
		return "", f.refuse("%s cannot take %s; Ctrl+L lists what it can", k.label, k.barred)
	case len(texts) == 0, k.syntax == asSwitch && !f.on():
		return k.blank, nil
	case k.syntax == asSwitch && k.choices != nil:
		return strconv.Quote(k.choices[0]), nil
	case k.syntax == asSwitch:
		return "true", nil
	case k.syntax == asNumber:
		n, err := f.number(k.low, k.high)
		return strconv.Itoa(n), err
	case k.syntax == asNumbers:
		return "[" + strings.Join(texts, ", ") + "]", nil
	case k.syntax == asTime && strings.Trim(texts[0], "0123456789.") == "":
		return strconv.Quote(texts[0] + "s"), nil
	case k.syntax == asText, k.syntax == asTime, k.syntax == asTerms && len(texts) == 1:
		return strconv.Quote(texts[0]), nil
	}
	return draft.List(texts), nil
}

// sheet is a form for a table of the front matter.
type sheet struct {
	*form
	e    *Editor
	keys []*key
}

// openSheet shows a form for some keys of a table. The caller gives it its submit.
func (e *Editor) openSheet(title string, keys []key, values draft.Values) sheet {
	s := sheet{form: &form{title: title}, e: e}
	s.offer = s.openOffers
	for _, k := range keys {
		k.rules = e.world.rules
		if !k.rare || values[k.name] != nil {
			s.keys, s.fields = append(s.keys, &k), append(s.fields, k.fields(values)...)
		}
	}
	e.dialog = s.form
	return s
}

// editTable opens a form for a table, which begins with the given values if it is new.
func (e *Editor) editTable(title string, table draft.Path, keys []key, fresh draft.Values) {
	values := e.draft.Legend().Values(table)
	isNew := values == nil
	if isNew {
		values = fresh
	}
	s := e.openSheet(title, keys, values)
	if isNew {
		s.propose()
	}
	s.submit = func() error { return s.write(table) }
}

func (s sheet) fieldsOf(k *key) []*field {
	return slices.DeleteFunc(slices.Clone(s.fields), func(f *field) bool { return f.key != k })
}

// write puts into a table the values that were changed, or all if it is new, and then more.
// It goes on to the talks and the items that they name and that are still to be made.
func (s sheet) write(table draft.Path, more ...draft.Pair) error {
	e, legend := s.e, s.e.draft.Legend()
	isNew := len(table) > 0 && legend.Values(table) == nil
	var pairs []draft.Pair
	named := map[nameKind][]string{}
	for _, k := range s.keys {
		fields := s.fieldsOf(k)
		named[k.names] = append(named[k.names], k.texts(fields)...)
		if !isNew && !slices.ContainsFunc(fields, func(f *field) bool { return f.value() != f.was }) {
			continue
		}
		value, err := k.spell(fields)
		if err != nil {
			return err
		}
		pairs = append(pairs, draft.Pair{Key: k.name, Value: value})
	}
	changes := []draft.Change{{Table: table, Pairs: append(pairs, more...)}}
	talks := slices.DeleteFunc(named[talkNames], func(name string) bool { return legend.Values(allTalks.Key(name)) != nil })
	for _, name := range talks {
		changes = append(changes, draft.Change{Table: allTalks.Key(name), Pairs: []draft.Pair{{Key: "says", Value: "[]"}}})
	}
	if err := e.draft.Write(changes...); err != nil {
		return s.blame(err)
	}
	for _, name := range talks {
		e.afterwards(func() { e.beginTalk(name) })
	}
	for _, id := range slices.Backward(named[itemNames]) {
		e.afterwards(func() { e.offerToAdd(id) })
	}
	return nil
}

// blame ties the parser's complaint to the field that it is about.
func (s sheet) blame(err error) error {
	if mistake, ok := errors.AsType[*draft.Mistake](err); ok {
		if i := slices.IndexFunc(s.fields, func(f *field) bool { return f.key != nil && f.key.name == mistake.Key }); i >= 0 {
			return fieldError{err, s.fields[i]}
		}
	}
	return err
}

// openOffers lets a field's value be chosen from a list, or one more be added to it.
func (s sheet) openOffers(f *field) {
	m := &menu{title: f.label, intro: f.help, items: f.key.offers(s.e)}
	if len(m.items) == 0 {
		s.err = errors.New("there is nothing to choose from yet; type a name")
		return
	}
	for i, it := range m.items {
		m.items[i].run = func() { f.take(it.value) }
		if it.value == f.value() {
			m.row = i
		}
	}
	s.e.afterwards(func() { s.e.dialog = s.form })
	s.e.dialog = m
}

// take puts a value that was chosen into a key's field.
func (f *field) take(value string) {
	if f.text == nil {
		f.chosen = max(slices.Index(f.choices, value), 0)
		return
	}
	if between := map[syntax]string{asList: ", ", asItems: ", ", asTerms: ", ", asGlyphs: " "}[f.key.syntax]; between != "" && f.value() != "" && !f.proposed {
		value = strings.TrimSuffix(f.value(), strings.TrimSpace(between)) + between + value
	}
	f.text, f.offered, f.proposed = art.NewField(value, f.limit), false, false
}

// propose marks the values as the editor's guesses, which a choice replaces and does not add to.
func (s sheet) propose() {
	for _, f := range s.fields {
		f.proposed = true
		f.offered = f.text != nil
	}
}
