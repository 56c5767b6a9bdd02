package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/rules"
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
