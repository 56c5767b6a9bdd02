package draft

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// changed returns the outline after a change.
func (o *outline) changed(c Change) (_ *outline, err error) {
	var written []string
	for _, p := range c.Pairs {
		if p.Value != "" {
			written = append(written, p.String())
		}
	}
	switch isNew := !slices.ContainsFunc(o.marks, func(m mark) bool { return c.Table.holds(m.path) }); {
	case isNew && c.Table.isItem():
		return newOutline(o.withItem(c.Table[:len(c.Table)-1], written))
	case isNew && (Path{"legend"}).holds(c.Table):
		return newOutline(o.with(c.Table, braced(written)))
	}
	for _, p := range c.Pairs {
		if o, err = newOutline(o.set(c.Table.Key(p.Key), p.Value)); err != nil {
			return nil, err
		}
	}
	return o, nil
}

func braced(pairs []string) string { return "{ " + strings.Join(pairs, ", ") + " }" }

// set returns the text with a key given a value, or without it for an empty one.
func (o *outline) set(path Path, value string) string {
	switch m, found := o.find(path); {
	case found && value != "":
		return o.replaced(m.value, m.end, value)
	case found:
		return without(o.text, m)
	case value != "":
		return o.with(path, value)
	}
	return o.text
}

func (o *outline) replaced(start, end int, text string) string {
	return o.text[:start] + text + o.text[end:]
}

// with returns the text with a new key in it.
func (o *outline) with(path Path, value string) string {
	pair := func(depth int) string { return path[depth:].String() + " = " + value }
	m, ok := o.neighbour(path)
	switch {
	case !ok && len(path) == 1:
		return pair(0) + "\n" + o.text
	case !ok:
		return o.withSection("["+path[:len(path)-1].String()+"]", pair(len(path)-1))
	case !m.isHeader() && len(m.path) < len(path) && m.path.holds(path):
		return o.replaced(m.value, m.end, "{ "+pair(len(m.path))+" }") // it was empty, or no table at all
	case m.inline:
		return o.replaced(m.end, m.end, ", "+pair(m.depth))
	}
	end := o.endOfLine(m.end)
	return o.replaced(end, end, "\n"+pair(m.depth))
}

// withSection returns the text with more lines at its end, after a gap.
func (o *outline) withSection(lines ...string) string {
	section := strings.Join(lines, "\n") + "\n"
	if o.text != "" && !strings.HasSuffix(o.text, "\n\n") {
		section = "\n" + section
	}
	return o.text + section
}

// withItem returns the text with one more table in a list, written in the way of the others.
func (o *outline) withItem(list Path, pairs []string) string {
	var last mark
	for _, m := range o.marks {
		if list.holds(m.path) && len(m.path) == len(list)+1 {
			last = m
		}
	}
	item := braced(pairs)
	brackets, bracketed := o.find(list)
	switch {
	case !bracketed && (last.path != nil || len(list) == 1):
		return o.withSection(append([]string{"[[" + list.String() + "]]"}, pairs...)...)
	case last.path == nil:
		return o.set(list, "[\n  "+item+",\n]")
	case o.endOfLine(last.end) >= brackets.end:
		return o.replaced(last.end, last.end, ", "+item)
	}
	end := o.endOfLine(last.end)
	rest := o.text[last.end:end]
	if !commaAfter.MatchString(rest) {
		rest = "," + rest
	}
	return o.replaced(last.end, end, rest+"\n  "+item+",")
}

var (
	commaAfter  = regexp.MustCompile(`^\s*, *`)
	commaBefore = regexp.MustCompile(`, *$`)
	bareKey     = regexp.MustCompile(`^[a-z][a-z0-9_]+$`)
)

// without returns text without a key, a header or a table of a list. A comment beside it stays.
func without(text string, m mark) string {
	before, after := text[:m.start], text[m.end:]
	if m.inline && commaAfter.MatchString(after) {
		after = commaAfter.ReplaceAllString(after, "")
	} else if m.inline && commaBefore.MatchString(before) {
		return commaBefore.ReplaceAllString(before, "") + after
	}
	before, indent, after := strings.TrimRight(before, " \t"), before, strings.TrimLeft(after, " \t")
	if after[0] != '\n' || before != "" && !strings.HasSuffix(before, "\n") {
		return indent + after
	}
	if m.isHeader() && strings.HasSuffix(before, "\n\n") {
		before = before[:len(before)-1]
	}
	return before + after[1:]
}

// withoutTable returns the text without a table, wherever its keys are written.
func (o *outline) withoutTable(table Path) string {
	var outermost []mark
	for _, m := range o.marks {
		if table.holds(m.path) && (outermost == nil || m.start >= outermost[len(outermost)-1].end) {
			outermost = append(outermost, m)
		}
	}
	text := o.text
	for _, m := range slices.Backward(outermost) {
		text = without(text, m)
	}
	return text
}

// String returns the path as a dotted key, with glyphs in quotes.
func (p Path) String() string {
	parts := slices.Clone(p)
	for i, part := range parts {
		if !bareKey.MatchString(part) {
			parts[i] = strconv.Quote(part)
		}
	}
	return strings.Join(parts, ".")
}
