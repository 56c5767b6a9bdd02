package maps

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// value is a TOML value that knows where it was written.
type value struct {
	// kind is Table for a table of any spelling.
	kind unstable.Kind
	// key is the value's name. An array's items go by the name of the array.
	key string
	// keyOffset and offset are where the key and the value begin, in bytes of
	// the front matter.
	keyOffset, offset int
	// text is the content of a string, or the spelling of another plain value.
	text string
	// items holds an array's elements or a table's fields, in written order.
	items []*value
	byKey map[string]*value
}

// parseValues returns the top table of text, which must be valid TOML.
func parseValues(text string) *value {
	root := &value{kind: unstable.Table}
	table := root
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			table.descend(node.Key()).fill(node.Value(), text)
		case unstable.Table:
			table = root.descend(node.Key())
		case unstable.ArrayTable:
			table = root.descend(node.Key())
			table.kind = unstable.ArrayTable
		}
	}
	return root
}

// descend returns the value at a dotted key, and makes tables on the way to it.
func (v *value) descend(path unstable.Iterator) *value {
	for path.Next() {
		key, offset := string(path.Node().Data), int(path.Node().Raw.Offset)
		if v.byKey == nil {
			v.byKey = map[string]*value{}
		}
		if v.byKey[key] == nil {
			v.byKey[key] = &value{kind: unstable.Table, key: key, keyOffset: offset, offset: offset}
			v.items = append(v.items, v.byKey[key])
		}
		v = v.byKey[key]
	}
	return v
}

// fill copies node, a value in text, into v.
func (v *value) fill(node *unstable.Node, text string) {
	switch node.Kind {
	case unstable.InlineTable:
		v.kind, v.offset = unstable.Table, int(node.Raw.Offset)
		for fields := node.Children(); fields.Next(); {
			v.descend(fields.Node().Key()).fill(fields.Node().Value(), text)
		}
	case unstable.Array:
		v.kind = unstable.Array
		for items := node.Children(); items.Next(); {
			item := &value{key: v.key, keyOffset: v.keyOffset, offset: v.keyOffset}
			item.fill(items.Node(), text)
			v.items = append(v.items, item)
		}
		// The parser gives an array no place, but its bracket is just before
		// its first item. An empty one stays at its key.
		if len(v.items) > 0 && v.items[0].offset != v.keyOffset {
			v.offset = strings.LastIndexByte(text[:v.items[0].offset], '[')
		}
	default:
		v.kind, v.offset, v.text = node.Kind, int(node.Raw.Offset), string(node.Data)
	}
}

// integer returns v if it is a whole number from low to high.
func (v *value) integer(low, high int) (int, bool) {
	n, err := strconv.ParseInt(v.text, 0, 0)
	return int(n), v.kind == unstable.Integer && err == nil && low <= int(n) && int(n) <= high
}
