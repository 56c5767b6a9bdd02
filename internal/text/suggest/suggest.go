// Package suggest guesses which word someone meant to type.
package suggest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the choice that word is most likely a slip for, ignoring
// case, or false if none is close. Of equally close choices the first wins.
func Nearest(word string, choices []string) (string, bool) {
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	// Two edits would turn a very short word into any other.
	allowed := min(length/2, max(2, length/3))

	best, found := "", false
	for _, choice := range choices {
		if length-allowed > utf8.RuneCountInString(choice) {
			continue // spares a huge word the comparison
		}
		if d := distance(word, strings.ToLower(choice)); d <= allowed {
			best, found, allowed = choice, true, d-1
		}
	}
	return best, found
}

// distance counts edits, of which two letters in the wrong order are one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	for i := 1; d == 2 && i < len(a); i++ {
		if a[:i-1]+a[i:i+1]+a[i-1:i]+a[i+1:] == b {
			return 1
		}
	}
	return d
}

// Hint returns the end of an error message about a word that is not among the
// choices: `did you mean "title"?`, or else `use a, b or c`.
func Hint(word string, choices []string) string {
	if nearest, ok := Nearest(word, choices); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use " + Either(choices)
}

// Either lists choices as "a, b or c".
func Either(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
