package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cango/cango/internal/text/plain"
)

// maxRemarks of one sort are shown, which is as many as anyone mends at a go.
const maxRemarks = 20

// loader reads rules, and collects what is wrong with them.
type loader struct {
	// file is the one that is being read.
	file File
	// origins says where each value came from. Its keys are pointers to the values, which are of many types.
	origins          map[any]origin
	faults, warnings remarks
	// unread holds the words in what could not be read.
	unread map[string]bool
}

// origin is where a value was written, and its dotted key.
type origin struct {
	Place
	key string
	// written is set if any file gave the value. doubted is set if it may not be what was meant,
	// for a mistake that has been reported. Nothing more is then said of it.
	written, doubted bool
}

// doubt marks a value, to which value points.
func (l *loader) doubt(value any) {
	at := l.origins[value]
	at.doubted = true
	l.origins[value] = at
}

// doubts reports whether any of some values, given as pointers, may not be what was meant.
func (l *loader) doubts(values ...any) bool {
	return slices.ContainsFunc(values, func(value any) bool { return l.origins[value].doubted })
}

func (o origin) child(key string) string {
	return strings.TrimPrefix(fmt.Sprintf("%s.%.60s", o.key, key), ".")
}

type remark struct {
	origin
	text     string
	roomless *Quest
}

// subject tells apart the remarks on one line. One about an unknown key has no key of its own.
func (r remark) subject() string { return cmp.Or(r.key, r.text) }

type remarks []remark

func (r *remarks) add(at origin, text string) {
	if !at.doubted {
		*r = append(*r, remark{origin: at, text: text})
	}
}

// sorted returns the remarks in the order of the files.
func (r remarks) sorted() (all []Remark) {
	slices.Reverse(r) // so that of two about one value, the later is kept
	slices.SortStableFunc(r, func(a, b remark) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.subject(), b.subject()))
	})
	r = slices.CompactFunc(r, func(a, b remark) bool { return a.Place == b.Place && a.subject() == b.subject() })
	for _, each := range r[:min(len(r), maxRemarks)] {
		all = append(all, Remark{each.Place, plain.Text(each.key+" "+each.text, maxTextRunes), each.roomless})
	}
	if len(r) > maxRemarks {
		all = append(all, Remark{Place: r[maxRemarks].Place, Text: fmt.Sprintf("and %d more from here on", len(r)-maxRemarks)})
	}
	return all
}

// require refuses the rules unless ok. value points to what is at fault.
func require[T any](l *loader, value *T, ok bool, what string) {
	if !ok {
		l.faults.add(l.origins[value], "must be "+what)
	}
}

// between refuses a number that is out of range.
func between[T int | Millis | Pace](l *loader, value *T, low, high T) {
	if within := *value >= low && *value <= high; !within { // NaN is not
		require(l, value, false, fmt.Sprintf("from %v to %v, not %v", low, high, *value))
	}
}

// clamp mends a number that is out of range, with a warning. It is for values
// with which a release has started, and so every later one must.
func clamp[T int | Millis](l *loader, value *T, low, high T) {
	if held := min(max(*value, low), high); held != *value {
		l.warnings.add(l.origins[value], fmt.Sprintf("is %d, so %d is used; give it from %d to %d", *value, held, low, high))
		*value = held
	}
}

// clampList is clamp for the length of a list.
func clampList[T any](l *loader, list *[]T, most int) {
	if len(*list) > most {
		l.warnings.add(l.origins[list], fmt.Sprintf("has %d entries, so only the first %d are used; remove the rest", len(*list), most))
		*list = (*list)[:most]
	}
}

// clampName is clamp for the length of a name.
func (l *loader) clampName(name *string) { *name = l.cut(l.origins[name], *name, maxNameRunes) }

func (l *loader) cut(at origin, text string, most int) string {
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	l.warnings.add(at, fmt.Sprintf("is too long, so only its first %d characters are used; shorten it", most))
	return plain.Text(text, most)
}
