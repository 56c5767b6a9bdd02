package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxCompared lines are each compared with the rest. No journal could show more.
const maxCompared = 200

// checkLines warns of two titles that were likely meant for one line.
func (s *Story) checkLines(l *loader) {
	var titles []string
	for i := range s.Quests {
		q := &s.Quests[i]
		if q.Line == "" || len(titles) == maxCompared || slices.Contains(titles, q.Line) {
			continue
		}
		if twin := slices.IndexFunc(titles, func(title string) bool { return alike(title, q.Line) }); twin >= 0 {
			l.warnings.add(l.origins[&q.Line], fmt.Sprintf(
				"is %q, which begins a new line beside %q; spell the two alike, or tell them further apart", q.Line, titles[twin]))
		}
		titles = append(titles, q.Line)
	}
}

// alike reports whether two titles differ only in case, spaces and punctuation, or by a slip in one word.
func alike(a, b string) bool {
	x, y := wordsOf(a), wordsOf(b)
	if len(x) > 0 && strings.Join(x, "") == strings.Join(y, "") {
		return true
	}
	x, y = differing(x, y)
	return len(x) == 1 && len(y) == 1 && isSlip(x[0], y[0])
}

func wordsOf(title string) []string {
	return strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
}

// isSlip reports whether one letter was added, changed or swapped with the next.
// Another number or another first letter is taken to be meant: Act II and Act III, The Cat and The Rat.
func isSlip(a, b string) bool {
	first, second := []rune(a), []rune(b)
	if first[0] != second[0] || strings.ContainsFunc(a+b, unicode.IsDigit) || strings.Trim(a+b, "ivx") == "" {
		return false
	}
	x, y := differing(first, second)
	return max(len(x), len(y)) == 1 || len(x) == 2 && slices.Equal(y, []rune{x[1], x[0]})
}

// differing returns two lists without what they both begin and end with.
func differing[T comparable](a, b []T) (x, y []T) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}
