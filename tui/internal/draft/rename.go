package draft

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/text/tomltree"
)

// RenameRoom has a map's portals and effects that lead to one room lead to another. The new name must need no escapes.
func (d *Draft) RenameRoom(from, to string) error {
	if d.opening != none && d.closing == none {
		return errFrontMatter
	}
	return d.rename(d.opening+1, max(d.closing, 0), from, to)
}

// RenameRoomInRules is RenameRoom for the quests of a world.toml.
func (d *Draft) RenameRoomInRules(from, to string) error { return d.rename(0, len(d.lines), from, to) }

// rename changes only the names themselves, in the TOML of the lines from first up to end.
func (d *Draft) rename(first, end int, from, to string) error {
	var lines []string
	for _, l := range d.lines[first:end] {
		lines = append(lines, l.Text)
	}
	text := strings.Join(lines, "\n")
	root, mistake := tomltree.Parse(string(asTOML(text)))
	if mistake != nil && strings.Contains(text, from) {
		return fmt.Errorf("line %d has a mistake; mend that first", first+mistake.Line)
	}
	if mistake != nil {
		return nil
	}
	offsets := mentions(root, from)
	slices.Sort(offsets)
	for _, at := range slices.Backward(offsets) {
		i, column := first+strings.Count(text[:at], "\n"), at-strings.LastIndexByte(text[:at], '\n')-1
		old := d.lines[i].Text
		rest, ok := requoted(old[column:], to)
		if !ok {
			return fmt.Errorf("line %d spreads the name over several lines; write it on one", i+1)
		}
		d.rewrite(i, old[:column]+rest)
	}
	d.index()
	return nil
}

// mentions returns the offsets of the strings that name a room.
func mentions(v *tomltree.Value, room string) (offsets []int) {
	if v.Kind == tomltree.String && v.Text == room && (v.Key == "portal" || v.Key == "room") {
		return []int{v.Offset}
	}
	for _, item := range v.Items {
		offsets = append(offsets, mentions(item, room)...)
	}
	return offsets
}

// requoted puts a name between the quotes with which text begins.
func requoted(text, name string) (string, bool) {
	for _, quote := range []string{`"""`, `'''`, `'`} {
		if inside, ok := strings.CutPrefix(text, quote); ok {
			_, rest, closed := strings.Cut(inside, quote)
			return quote + name + quote + rest, closed
		}
	}
	old, err := strconv.QuotedPrefix(text)
	return `"` + name + `"` + text[len(old):], err == nil
}
