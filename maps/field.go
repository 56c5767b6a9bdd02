package maps

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/text/tomltree"
)

// field is a key that a table may have, and how to read it into a T, which is whatever the table stands for.
type field[T any] struct {
	key  string
	read func(p *parser, v *tomltree.Value, into *T)
}

func keys[T any](fields []field[T]) []string {
	all := make([]string, len(fields))
	for i, f := range fields {
		all[i] = f.key
	}
	return all
}

// readField reads v by the field that has its key, or reports that none has.
func readField[T any](p *parser, fields []field[T], v *tomltree.Value, into *T) {
	for _, f := range fields {
		if f.key == v.Key {
			f.read(p, v, into)
			return
		}
	}
	p.badKey(v, "unknown-key", fmt.Sprintf("unknown key %s; %s", quote(v.Key), suggest.Hint(v.Key, keys(fields))))
}

func (p *parser) badKey(v *tomltree.Value, code, text string) {
	if !p.full() {
		p.add(p.m.source.front.locate(v.KeyOffset), code, text)
	}
}

func (p *parser) badValue(v *tomltree.Value, text string) {
	if !p.full() {
		p.add(p.m.source.front.locate(v.Offset), "bad-value", text)
	}
}

// expect reports whether v is of the given kind, and says what it must be if not.
func (p *parser) expect(v *tomltree.Value, kind tomltree.Kind, description string) bool {
	if v.Kind != kind {
		p.badValue(v, v.Key+" must be "+description)
	}
	return v.Kind == kind
}

func (p *parser) boolean(v *tomltree.Value) bool {
	return p.expect(v, tomltree.Bool, "true or false, without quotes") && v.Text == "true"
}

// text returns a string, made safe to show.
func (p *parser) text(v *tomltree.Value, maxRunes int) string {
	if !p.expect(v, tomltree.String, `text in "quotes"`) {
		return ""
	}
	return plain.Text(v.Text, maxRunes)
}

// name is like text, for a string that may not be empty.
func (p *parser) name(v *tomltree.Value, maxRunes int) string {
	name := p.text(v, maxRunes)
	if name == "" && v.Kind == tomltree.String {
		p.badValue(v, v.Key+" has nothing to show; write something between the quotes")
	}
	return name
}

// names returns a list of strings, each read by name.
func (p *parser) names(v *tomltree.Value, maxRunes int) []string {
	if !p.expect(v, tomltree.Array, `a list in brackets: ["one", "two"]`) {
		return nil
	}
	var names []string
	for _, item := range v.Items {
		names = append(names, p.name(item, maxRunes))
	}
	return names
}

// choice returns the index of v among choices, or 0 if it is none of them.
func (p *parser) choice(v *tomltree.Value, choices []string) int {
	if !p.expect(v, tomltree.String, `one of these, in "quotes": `+suggest.Either(choices)) {
		return 0
	}
	i := slices.Index(choices, v.Text)
	if i < 0 {
		p.badValue(v, fmt.Sprintf("unknown %s %s; %s", v.Key, quote(v.Text), suggest.Hint(v.Text, choices)))
	}
	return max(i, 0)
}

// readTable reads each key of a table by its field.
func readTable[T any](p *parser, fields []field[T], v *tomltree.Value, into *T) {
	for _, item := range v.Items {
		switch {
		case definesGlyph(item):
			p.strayGlyph(item, "move it up, under the [legend] line")
		case slices.Contains(p.settingKeys, item.Key):
			p.badKey(item, "unknown-key", quote(item.Key)+" is a setting of the room; move it to the top, above every [heading]")
		default:
			readField(p, fields, item, into)
		}
	}
}

func (p *parser) integer(v *tomltree.Value, low, high int) int {
	n, ok := v.Integer(low, high)
	if !ok {
		p.badValue(v, fmt.Sprintf("%s must be a whole number from %d to %d", v.Key, low, high))
		return max(low, 0)
	}
	return n
}

func (p *parser) duration(v *tomltree.Value, least time.Duration) time.Duration {
	d, err := time.ParseDuration(strings.ReplaceAll(v.Text, " ", ""))
	if v.Kind != tomltree.String || err != nil || d < least || d > time.Hour {
		p.badValue(v, fmt.Sprintf(`%s must be a time from %v to an hour, in quotes and with its unit: "8s" or "1.5s"`, v.Key, least))
	}
	return d
}
