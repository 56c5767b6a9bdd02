package rules

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/text/tomltree"
	"github.com/cango/cango/internal/wiring"
)

// decode lays a value of a file over one of the rules. Tables add to what is
// there, key by key, and anything else replaces it.
func (l *loader) decode(v *tomltree.Value, into reflect.Value, key string) {
	at := l.at(v, key)
	if into.Kind() == reflect.Pointer {
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		into = into.Elem()
	}
	l.origins[into.Addr().Interface()] = at
	switch special := into.Addr().Interface().(type) {
	case *wiring.Condition:
		*special = l.terms(v, into, at, wiring.ParseTerm)
	case *Settings:
		*special = l.terms(v, into, at, wiring.ParseSetting)
	case *Story:
		l.decodeStory(v, special, at)
	case *map[string]*MonsterKind:
		l.decodeMonsters(v, special, at)
	default:
		l.decodePlain(v, into, at)
	}
}

func (l *loader) decodePlain(v *tomltree.Value, into reflect.Value, at origin) {
	switch kind := into.Kind(); {
	case kind == reflect.Struct && v.Kind == tomltree.Table:
		l.decodeFields(v, into, at)
	case kind == reflect.Map && v.Kind == tomltree.Table:
		l.decodeEntries(v, into, at)
	case kind == reflect.Slice && v.Kind == tomltree.Array:
		into.Set(reflect.MakeSlice(into.Type(), len(v.Items), len(v.Items)))
		for i, item := range v.Items {
			l.decode(item, into.Index(i), at.key)
			if l.doubts(into.Index(i).Addr().Interface()) {
				l.doubt(into.Addr().Interface())
			}
		}
	case kind == reflect.String && v.Kind == tomltree.String:
		into.SetString(l.cut(at, v.Text, maxTextRunes))
	case kind == reflect.Bool && v.Kind == tomltree.Bool:
		into.SetBool(v.Text == "true")
	case !setNumber(v, into):
		l.refuse(v, into, at, "must be "+wanted(v, into))
	}
}

// refuse reports a value that cannot be read.
func (l *loader) refuse(v *tomltree.Value, into reflect.Value, at origin, text string) {
	l.faults.add(at, text)
	v.Words(l.unread, "")
	l.doubt(into.Addr().Interface())
	if into.Kind() == reflect.Struct {
		l.doubtUnwritten(into)
	}
}

func (l *loader) doubtUnwritten(table reflect.Value) {
	for i := range table.NumField() {
		if field := table.Field(i).Addr().Interface(); !l.origins[field].written {
			l.doubt(field)
		}
	}
}

func (l *loader) at(v *tomltree.Value, key string) origin {
	return origin{Place: Place{l.file, v.Line}, key: key, written: true}
}

func (l *loader) decodeFields(table *tomltree.Value, into reflect.Value, at origin) {
	var keys []string
	for i := range into.NumField() {
		key := into.Type().Field(i).Tag.Get("toml")
		if key == "" {
			break // the rest are not in the file
		}
		keys = append(keys, key)
		// A value that is left out, or left as built in, may be wrong for the ones that are given.
		field := into.Field(i).Addr().Interface()
		before := l.origins[field]
		l.origins[field] = origin{at.Place, at.child(key), before.written, before.doubted}
	}
	for _, v := range table.Items {
		if i := slices.Index(keys, strings.ToLower(v.Key)); i >= 0 {
			l.decode(v, into.Field(i), at.child(keys[i]))
			continue
		}
		l.faults.add(l.at(v, ""), fmt.Sprintf("unknown key %.60q; %s", v.Key, keyHint(v, at, keys)))
		v.Words(l.unread, "")
		if meant, near := suggest.Nearest(v.Key, keys); near && table.Field(meant) == nil {
			l.doubt(into.Field(slices.Index(keys, meant)).Addr().Interface())
		}
	}
}

// keyHint ends a fault about an unknown key, which may be a known one in the wrong place.
func keyHint(v *tomltree.Value, at origin, keys []string) string {
	switch {
	case at.key == "" && (v.Key == "quest" || v.Key == "quests"):
		return "did you mean [[story.quest]]?"
	case at.key == "monsters" && v.Kind == tomltree.Table:
		return fmt.Sprintf("did you mean [monster.%s]?", tomltree.Key(v.Key))
	case v.Key == "title" && at.key != "story.quest":
		return "move the world's title to the top, above every [heading]"
	}
	return suggest.Hint(v.Key, keys)
}

func (l *loader) decodeEntries(table *tomltree.Value, into reflect.Value, at origin) {
	if into.IsNil() {
		into.Set(reflect.MakeMap(into.Type()))
	}
	for _, v := range table.Items {
		id := l.cut(l.at(v, "a name in "+at.key), v.Key, maxTextRunes)
		entry := reflect.New(into.Type().Elem()).Elem()
		if old := into.MapIndex(reflect.ValueOf(id)); old.IsValid() {
			entry.Set(old)
		}
		l.decode(v, entry, at.child(id))
		into.SetMapIndex(reflect.ValueOf(id), entry)
	}
}

// setNumber reports whether v is a number that into can hold, and now does.
func setNumber(v *tomltree.Value, into reflect.Value) bool {
	whole, isWhole := v.Integer(math.MinInt, math.MaxInt)
	switch n, isNumber := v.Number(); {
	case isWhole && into.CanInt() && !into.OverflowInt(int64(whole)):
		into.SetInt(int64(whole))
	case isWhole && into.CanUint() && whole >= 0 && !into.OverflowUint(uint64(whole)):
		into.SetUint(uint64(whole))
	case isNumber && into.CanFloat():
		into.SetFloat(n)
	default:
		return false
	}
	return true
}

// wanted says what to write in place of a value of the wrong kind.
func wanted(v *tomltree.Value, into reflect.Value) string {
	what := map[reflect.Kind]string{
		reflect.Struct: "a table: { key = value }", reflect.Map: "a table: { key = value }",
		reflect.Slice: "a list in [brackets]", reflect.String: `text in "quotes"`, reflect.Bool: "true or false",
		reflect.Float64: "a number", reflect.Uint8: "a whole number from 0 to 255",
	}[into.Kind()]
	if into.Type() == reflect.TypeFor[Millis]() {
		what = "a whole number of milliseconds"
	}
	what = cmp.Or(what, "a whole number")
	switch {
	case v.Kind == tomltree.String && into.Kind() < reflect.Array:
		return what + ", without quotes"
	case v.Kind == tomltree.Integer && into.CanInt():
		return "a smaller number"
	case v.Kind == tomltree.Table && into.Kind() == reflect.Slice:
		return what + ", or have [[two brackets]] round each heading"
	}
	return what
}
