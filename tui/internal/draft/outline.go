package draft

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

var errFrontMatter = errors.New("the settings above the grid have a mistake; mend that first")

// outline says where each key of the front matter is written.
type outline struct {
	// text is the lines between the fences, each ended by one \n.
	text string
	// strict is the text as TOML has it, with each byte in the same place.
	strict []byte
	marks  []mark
}

// mark is a key with its value, the header of a table, or a table in a list.
type mark struct {
	// path is the whole key. Its first depth parts name the table that it is written in.
	path  Path
	depth int
	// inline is true between braces or brackets.
	inline bool
	// Offsets in the text: of the key, of the value, and just past the value.
	start, value, end int
}

func (m mark) isHeader() bool { return m.depth == len(m.path) }

// frontText returns the lines between the fences.
func (d *Draft) frontText() string {
	var text strings.Builder
	for i := d.opening + 1; i < d.closing; i++ {
		text.WriteString(d.lines[i].Text + "\n")
	}
	return text.String()
}

func (d *Draft) outline() (*outline, error) {
	if d.opening != none && d.closing == none {
		return nil, errFrontMatter
	}
	return newOutline(d.frontText())
}

func newOutline(text string) (*outline, error) {
	strict := asTOML(text)
	if toml.Unmarshal(strict, &struct{}{}) != nil {
		return nil, errFrontMatter
	}
	o := &outline{text: text, strict: strict}
	var table Path
	items := map[string]int{}
	var parser unstable.Parser
	for parser.Reset(strict); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			o.addPair(node, table, false)
		} else {
			key, end := keyOf(node)
			start := strings.LastIndexByte(text[:end], '\n') + 1
			table, end = key, o.past(']', end)
			if node.Kind == unstable.ArrayTable {
				table, end = key.Item(items[key.String()]), end+1
				items[key.String()]++
			}
			o.marks = append(o.marks, mark{path: table, depth: len(table), start: start, end: end})
		}
	}
	return o, nil
}

// asTOML takes out the two liberties that maps have, comments that start with
// a semicolon and unusual spaces, and moves no byte.
func asTOML(text string) []byte {
	strict := []byte(text)
	for i, r := range text {
		if r == ';' && (i == 0 || text[i-1] == '\n') {
			strict[i] = '#'
		} else if unicode.Is(unicode.Zs, r) {
			copy(strict[i:], strings.Repeat(" ", utf8.RuneLen(r)))
		}
	}
	return strict
}

func (o *outline) addPair(node *unstable.Node, table Path, inline bool) (end int) {
	key, keyEnd := keyOf(node)
	m := mark{path: slices.Concat(table, key), depth: len(table), inline: inline, start: int(node.Raw.Offset)}
	m.end = m.start + int(node.Raw.Length)
	_, value, _ := strings.Cut(o.text[keyEnd:m.end], "=")
	m.value = m.end - len(strings.TrimLeftFunc(value, unicode.IsSpace))
	o.marks = append(o.marks, m)
	switch value := node.Value(); value.Kind {
	case unstable.InlineTable:
		o.addPairs(value, m.path)
	case unstable.Array:
		o.addItems(value, m.path)
	}
	return m.end
}

// addPairs adds the keys between two braces, and returns the offset just past those.
func (o *outline) addPairs(table *unstable.Node, path Path) int {
	end := int(table.Raw.Offset)
	for pairs := table.Children(); pairs.Next(); {
		end = o.addPair(pairs.Node(), path, true)
	}
	return o.past('}', end)
}

// addItems adds the tables between two brackets.
func (o *outline) addItems(list *unstable.Node, path Path) {
	for i, items := 0, list.Children(); items.Next(); i++ {
		if item := items.Node(); item.Kind == unstable.InlineTable {
			at, start := len(o.marks), int(item.Raw.Offset)
			o.marks = append(o.marks, mark{path: path.Item(i), depth: len(path), inline: true, start: start, value: start})
			end := o.addPairs(item, path.Item(i))
			o.marks[at].end = end
		}
	}
}

// past returns the offset just past the next closing brace or bracket. No string may come before it.
func (o *outline) past(closer byte, offset int) int {
	for ; o.strict[offset] != closer; offset++ {
		if o.strict[offset] == '#' {
			offset = o.endOfLine(offset)
		}
	}
	return offset + 1
}

// keyAt returns the innermost key at a line and a column, both from 0, or "".
func (o *outline) keyAt(line, column int) (key string) {
	lines := strings.SplitAfter(o.text, "\n")
	if line < 0 || line >= len(lines) {
		return ""
	}
	runes := []rune(lines[line])
	offset := len(strings.Join(lines[:line], "")) + len(string(runes[:min(column, len(runes))]))
	for _, m := range o.marks {
		if m.start <= offset && offset < m.end {
			key = m.path[len(m.path)-1]
		}
	}
	return key
}

// keyOf returns the parts of a node's key, and the offset just past it.
func keyOf(node *unstable.Node) (parts Path, end int) {
	for key := node.Key(); key.Next(); {
		part := key.Node()
		parts, end = append(parts, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return parts, end
}

// find returns the key with the given path.
func (o *outline) find(path []string) (mark, bool) {
	for _, m := range o.marks {
		if slices.Equal(m.path, path) && !m.isHeader() {
			return m, true
		}
	}
	return mark{}, false
}

// neighbour returns the mark after which a new key belongs: the last of those
// most like it, in a table that may hold it.
func (o *outline) neighbour(path []string) (best mark, ok bool) {
	most := min(len(path)-1, 1)
	for _, m := range o.marks {
		shared := 0
		for shared < min(len(m.path), len(path)) && m.path[shared] == path[shared] {
			shared++
		}
		if shared >= max(most, m.depth) {
			best, most, ok = m, shared, true
		}
	}
	return best, ok
}

// endOfLine returns the offset of the end of the line that offset is on.
func (o *outline) endOfLine(offset int) int { return offset + strings.IndexByte(o.text[offset:], '\n') }
