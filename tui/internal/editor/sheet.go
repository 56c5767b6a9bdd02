package editor

import (
	"errors"
	"slices"
	"strings"

	"github.com/cango/cango/tui/internal/art"
	"github.com/cango/cango/tui/internal/draft"
)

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
