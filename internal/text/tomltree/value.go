// Package tomltree reads TOML into values that know where they were written, so
// that maps, rules and settings can all name the line of a mistake.
//
// It builds on the library's parser and not its decoder, which forgets places,
// and whose time grows with the square of the number of keys.
package tomltree

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Kind is a type of value.
type Kind = unstable.Kind

// The kinds that files have a use for. Table and Array are of any spelling.
const (
	Table   = unstable.Table
	Array   = unstable.Array
	String  = unstable.String
	Bool    = unstable.Bool
	Integer = unstable.Integer
	Float   = unstable.Float
)

// Value is a TOML value.
type Value struct {
	Kind Kind
	// Key is the value's name. An array's items go by the name of the array.
	Key string
	// KeyOffset and Offset are the bytes at which the key and the value begin, and Line is the key's, from 1.
	KeyOffset, Offset, Line int
	// Text is the content of a string, or the spelling of another plain value.
	Text string
	// Items holds an array's elements or a table's fields, in written order.
	Items []*Value

	byKey   map[string]*Value
	written spelling
}

// spelling is how a value came to be, which decides what may still be added to it.
type spelling uint8

const (
	implied  spelling = iota // by a longer key
	headed                   // by [key] or [[key]]
	assigned                 // by key = value
)

// Field returns a table's value for key, or nil.
func (v *Value) Field(key string) *Value { return v.byKey[key] }

// Integer returns v if it is a whole number from low to high.
func (v *Value) Integer(low, high int) (int, bool) {
	n, err := strconv.ParseInt(v.Text, 0, 0)
	return int(n), v.Kind == Integer && err == nil && low <= int(n) && int(n) <= high
}

// Number returns v if it is a number, whole or not.
func (v *Value) Number() (float64, bool) {
	if n, err := strconv.ParseInt(v.Text, 0, 64); v.Kind == Integer {
		return float64(n), err == nil
	}
	n, err := strconv.ParseFloat(v.Text, 64)
	return n, v.Kind == Float && err == nil
}

// OneOrMore returns the items of a list, or else v alone.
func (v *Value) OneOrMore() []*Value {
	if v.Kind == Array {
		return v.Items
	}
	return []*Value{v}
}

// Words adds to a set the keys and texts in v, whole and word by word, but for those under the key except.
func (v *Value) Words(set map[string]bool, except string) {
	if except != "" && v.Key == except {
		return
	}
	set[v.Key], set[v.Text] = true, true
	for _, word := range strings.FieldsFunc(v.Text, func(r rune) bool { return strings.ContainsRune(" .,", r) }) {
		set[word] = true
	}
	for _, item := range v.Items {
		item.Words(set, except)
	}
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// Key returns the start of a name as it must be written in a [heading], for a message.
func Key(name string) string {
	if bareKey.MatchString(name) {
		return fmt.Sprintf("%.64s", name)
	}
	return fmt.Sprintf("%.64q", name)
}
