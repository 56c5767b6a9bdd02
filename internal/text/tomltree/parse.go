package tomltree

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Parse returns the top table of text, or its first mistake.
func Parse(text string) (*Value, *Mistake) {
	root := &Value{Kind: Table, Line: 1}
	b, table := &builder{text: text, line: 1}, root
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for b.clash == nil && parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			b.assign(table, node)
		} else {
			table = b.open(root, node)
		}
	}
	if b.clash != nil {
		return nil, b.clash
	}
	if bad, failed := errors.AsType[*unstable.ParserError](parser.Error()); failed {
		offset := len(text)
		if len(bad.Highlight) > 0 {
			offset = int(parser.Range(bad.Highlight).Offset)
		}
		return nil, explain(text, offset, bad.Message)
	}
	return root, nil
}

type builder struct {
	text string
	// line is that of the byte at counted. Keys come in order, so no byte is counted twice.
	line, counted int
	clash         *Mistake
}

// descend returns the value at a dotted key, and makes tables on the way to it.
func (b *builder) descend(v *Value, path unstable.Iterator) (found *Value, isNew bool) {
	for first := true; path.Next(); first = false {
		key, offset := string(path.Node().Data), int(path.Node().Raw.Offset)
		b.line, b.counted = b.line+strings.Count(b.text[b.counted:offset], "\n"), offset
		if !first && v.written == assigned {
			b.repeated(v)
		} else if v.Kind == Array {
			v = v.Items[len(v.Items)-1]
		}
		isNew = v.byKey[key] == nil
		if isNew {
			if v.byKey == nil {
				v.byKey = map[string]*Value{}
			}
			v.byKey[key] = &Value{Kind: Table, Key: key, KeyOffset: offset, Offset: offset, Line: b.line}
			v.Items = append(v.Items, v.byKey[key])
		}
		v = v.byKey[key]
	}
	return v, isNew
}

func (b *builder) repeated(v *Value) {
	if b.clash == nil {
		b.clash = mistakeAt(b.text, b.counted, fmt.Sprintf("%.60q is given twice; keep only one of them", v.Key))
	}
}

// open returns the table that a header begins.
func (b *builder) open(root *Value, header *unstable.Node) *Value {
	v, isNew := b.descend(root, header.Key())
	switch {
	case header.Kind == unstable.Table && v.written == implied:
		v.written = headed
	case header.Kind == unstable.ArrayTable && (isNew || v.Kind == Array && v.written == headed):
		item := &Value{Kind: Table, Key: v.Key, KeyOffset: b.counted, Offset: b.counted, Line: b.line}
		v.Kind, v.written, v.Items = Array, headed, append(v.Items, item)
		return item
	default:
		b.repeated(v)
	}
	return v
}

func (b *builder) assign(table *Value, pair *unstable.Node) {
	if v, isNew := b.descend(table, pair.Key()); isNew {
		b.fill(v, pair.Value())
	} else {
		b.repeated(v)
	}
}

func (b *builder) fill(v *Value, node *unstable.Node) {
	switch node.Kind {
	case unstable.InlineTable:
		v.Kind, v.Offset = Table, int(node.Raw.Offset)
		for fields := node.Children(); fields.Next(); {
			b.assign(v, fields.Node())
		}
	case unstable.Array:
		v.Kind = Array
		for items := node.Children(); items.Next(); {
			item := &Value{Key: v.Key, KeyOffset: v.KeyOffset, Offset: v.KeyOffset, Line: v.Line}
			b.fill(item, items.Node())
			v.Items = append(v.Items, item)
		}
		// The parser gives an array no place, but its bracket is just before
		// its first item. An empty one stays at its key.
		if len(v.Items) > 0 && v.Items[0].Offset != v.KeyOffset {
			v.Offset = strings.LastIndexByte(b.text[:v.Items[0].Offset], '[')
		}
	default:
		v.Kind, v.Offset, v.Text = node.Kind, int(node.Raw.Offset), string(node.Data)
	}
	v.written = assigned
}
