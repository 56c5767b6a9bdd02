package maps

import (
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/cango/cango/internal/text/plain"
	"github.com/cango/cango/internal/text/suggest"
)

// field is a key that a table may have, and how to read it into a T.
type field[T Map | meaning] struct {
	key  string
	read func(p *parser, v *value, into *T)
}

func keys[T Map | meaning](fields []field[T]) []string {
	all := make([]string, len(fields))
	for i, f := range fields {
		all[i] = f.key
	}
	return all
}

// readField reads v by the field that has its key, or reports that none has.
func readField[T Map | meaning](p *parser, fields []field[T], v *value, into *T) {
	for _, f := range fields {
		if f.key == v.key {
			f.read(p, v, into)
			return
		}
	}
	p.badKey(v, "unknown-key", fmt.Sprintf("unknown key %s; %s", quote(v.key), suggest.Hint(v.key, keys(fields))))
}

func (p *parser) badKey(v *value, code, text string) {
	if !p.full() {
		p.add(p.m.source.front.locate(v.keyOffset), code, text)
	}
}

func (p *parser) badValue(v *value, text string) {
	if !p.full() {
		p.add(p.m.source.front.locate(v.offset), "bad-value", text)
	}
}

// expect reports whether v is of the given kind, and says what it must be if not.
func (p *parser) expect(v *value, kind unstable.Kind, description string) bool {
	if v.kind != kind {
		p.badValue(v, v.key+" must be "+description)
	}
	return v.kind == kind
}

func (p *parser) boolean(v *value) bool {
	return p.expect(v, unstable.Bool, "true or false, without quotes") && v.text == "true"
}

// text returns a string, made safe to show.
func (p *parser) text(v *value, maxRunes int) string {
	if !p.expect(v, unstable.String, `text in "quotes"`) {
		return ""
	}
	return plain.Text(v.text, maxRunes)
}

// name is like text, for a string that may not be empty.
func (p *parser) name(v *value, maxRunes int) string {
	name := p.text(v, maxRunes)
	if name == "" && v.kind == unstable.String {
		p.badValue(v, v.key+" has nothing to show; write something between the quotes")
	}
	return name
}

// names returns a list of strings, each read by name.
func (p *parser) names(v *value, maxRunes int) []string {
	if !p.expect(v, unstable.Array, `a list in brackets: ["one", "two"]`) {
		return nil
	}
	var names []string
	for _, item := range v.items {
		names = append(names, p.name(item, maxRunes))
	}
	return names
}

// choice returns the index of v among choices, or 0 if it is none of them.
func (p *parser) choice(v *value, choices []string) int {
	if !p.expect(v, unstable.String, `one of these, in "quotes": `+suggest.Either(choices)) {
		return 0
	}
	i := slices.Index(choices, v.text)
	if i < 0 {
		p.badValue(v, fmt.Sprintf("unknown %s %s; %s", v.key, quote(v.text), suggest.Hint(v.text, choices)))
	}
	return max(i, 0)
}
