package draft

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/tomltree"
)

// Path names a table of the front matter, or a list of tables. The empty one is that of the room's settings.
type Path []string

// indexMark begins a part of a path that is a place in a list, and not a key.
const indexMark = "\x00"

// EntryPath returns the path of a glyph's entry in the legend.
func EntryPath(glyph rune) Path { return Path{"legend", string(glyph)} }

// Key returns the path of a key of the table p.
func (p Path) Key(key string) Path { return append(slices.Clip(p), key) }

// Item returns the path of the table at a place in the list p, counted from 0.
func (p Path) Item(i int) Path { return p.Key(indexMark + strconv.Itoa(i)) }

func (p Path) holds(other Path) bool { return len(p) <= len(other) && slices.Equal(p, other[:len(p)]) }

func (p Path) isItem() bool { return len(p) > 0 && strings.HasPrefix(p[len(p)-1], indexMark) }

// Values is what a table says, as it is written: for each key, its text or those of its list.
type Values map[string][]string

// Text returns a key's text, with commas between those of a list.
func (v Values) Text(key string) string { return strings.Join(v[key], ", ") }

// Values returns what a table says, mistakes included. It is nil if there is no such table.
func (l *Legend) Values(table Path) Values {
	v := l.find(table)
	if v == nil {
		return nil
	}
	values := Values{}
	for _, field := range v.Items {
		values[field.Key] = []string{}
		for _, item := range field.OneOrMore() {
			values[field.Key] = append(values[field.Key], item.Text)
		}
	}
	return values
}

// Pairs returns the keys of a table, with their values as they are written.
func (l *Legend) Pairs(table Path) (pairs []Pair) {
	for _, m := range l.marks {
		if len(m.path) == len(table)+1 && table.holds(m.path) && !m.isHeader() {
			pairs = append(pairs, Pair{m.path[len(table)], l.text[m.value:m.end]})
		}
	}
	return pairs
}

// Tables returns the paths of what a table or a list holds, in the order written.
func (l *Legend) Tables(in Path) (paths []Path) {
	v := l.find(in)
	if v == nil {
		return nil
	}
	for i, item := range v.Items {
		if v.Kind == tomltree.Array {
			paths = append(paths, in.Item(i))
		} else {
			paths = append(paths, in.Key(item.Key))
		}
	}
	return paths
}

func (l *Legend) find(path Path) *tomltree.Value {
	v := l.root
	for ; v != nil && len(path) > 0; path = path[1:] {
		place, isItem := strings.CutPrefix(path[0], indexMark)
		if i, _ := strconv.Atoi(place); isItem && i < len(v.Items) {
			v = v.Items[i]
		} else {
			v = v.Field(path[0])
		}
	}
	return v
}

// Pair is a key, and its value in TOML. An empty value takes the key out.
type Pair struct{ Key, Value string }

func (p Pair) String() string { return p.Key + " = " + p.Value }

// List returns texts as a TOML list, or "" for none.
func List(texts []string) string { return list(texts, strconv.Quote) }

// Patrol returns the pair that gives a monster its route.
func Patrol(points []grid.Cell) Pair {
	return Pair{"patrol", list(points, func(c grid.Cell) string { return fmt.Sprintf("[%d, %d]", c.X, c.Y) })}
}

func list[T string | grid.Cell](items []T, spell func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}
