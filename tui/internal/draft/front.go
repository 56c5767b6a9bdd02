package draft

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/text/maptext"
)

// field is a key of the front matter, and its value in TOML. The value is
// empty if it is the default, which need not be written.
type field struct{ key, value string }

// update writes those fields of a table that differ from what they were.
func (d *Draft) update(table []string, old, fields []field) error {
	for _, f := range fields {
		if !slices.Contains(old, f) {
			if err := d.set(append(slices.Clip(table), f.key), f.value); err != nil {
				return err
			}
		}
	}
	return nil
}

// set gives a key a value, or removes it for an empty one. All else in the
// front matter stays as it is.
func (d *Draft) set(path []string, value string) error {
	o, err := d.outline()
	if err != nil {
		return err
	}
	var text string
	switch m, found := o.find(path); {
	case found && value != "":
		text = o.replaced(m.value, m.end, value)
	case found:
		text = o.without(m)
	case value != "":
		text = o.with(path, value)
	default:
		return nil
	}
	if _, err := newOutline(text); err != nil {
		return err
	}
	d.setFrontText(text)
	return nil
}

// setFrontText replaces those lines of the front matter that differ from text.
func (d *Draft) setFrontText(text string) {
	if d.opening == none {
		d.ReplaceLines(0, 0, maptext.Fence, maptext.Fence)
	}
	texts := strings.Split(text, "\n")
	texts = texts[:len(texts)-1]
	i, end := d.opening+1, d.closing
	for i < end && len(texts) > 0 && d.Line(i) == texts[0] {
		i, texts = i+1, texts[1:]
	}
	for i < end && len(texts) > 0 && d.Line(end-1) == texts[len(texts)-1] {
		end, texts = end-1, texts[:len(texts)-1]
	}
	d.ReplaceLines(i, end-i, texts...)
}

func (o *outline) replaced(start, end int, text string) string {
	return o.text[:start] + text + o.text[end:]
}

// with returns the text with a new key in it.
func (o *outline) with(path []string, value string) string {
	pair := func(depth int) string { return spellKey(path[depth:]) + " = " + value }
	m, ok := o.neighbour(path)
	switch {
	case !ok && len(path) == 1:
		return pair(0) + "\n" + o.text
	case !ok:
		header := "[" + spellKey(path[:1]) + "]\n"
		if o.text != "" && !strings.HasSuffix(o.text, "\n\n") {
			header = "\n" + header
		}
		return o.text + header + pair(1) + "\n"
	case !m.isHeader() && len(m.path) < len(path) && slices.Equal(m.path, path[:len(m.path)]):
		return o.replaced(m.value, m.end, "{ "+pair(len(m.path))+" }") // it was empty, or no table at all
	case m.inline:
		return o.replaced(m.end, m.end, ", "+pair(m.depth))
	}
	end := o.endOfLine(m.end)
	return o.replaced(end, end, "\n"+pair(m.depth))
}

var (
	commaAfter  = regexp.MustCompile(`^\s*, *`)
	commaBefore = regexp.MustCompile(`, *$`)
	bareKey     = regexp.MustCompile(`^[a-z]{2,}$`)
)

// without returns the text without a key. A comment beside it stays.
func (o *outline) without(m mark) string {
	before, after := o.text[:m.start], o.text[m.end:]
	switch {
	case m.inline && commaAfter.MatchString(after):
		return before + commaAfter.ReplaceAllString(after, "")
	case m.inline:
		return commaBefore.ReplaceAllString(before, "") + after
	}
	if after = strings.TrimLeft(after, " \t"); after[0] == '\n' {
		return strings.TrimRight(before, " \t") + after[1:]
	}
	return before + after
}

// spellKey returns a dotted key, with glyphs in quotes.
func spellKey(path []string) string {
	parts := slices.Clone(path)
	for i, part := range parts {
		if !bareKey.MatchString(part) {
			parts[i] = strconv.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}
