package suggest

import (
	"strings"
	"testing"
)

func TestHint(t *testing.T) {
	const all = "use title, start, at or monster"
	for word, want := range map[string]string{
		"titel":                    `did you mean "title"?`,
		"TITLE":                    `did you mean "title"?`,
		"monsters":                 `did you mean "monster"?`,
		"star":                     `did you mean "start"?`,
		"ta":                       `did you mean "at"?`,
		"x":                        all,
		"colour":                   all,
		"":                         all,
		strings.Repeat("a", 1<<20): all,
	} {
		if got := Hint(word, []string{"title", "start", "at", "monster"}); got != want {
			t.Errorf("Hint(%.20q) = %q, want %q", word, got, want)
		}
	}
}

func TestFirstOfEqualChoicesWins(t *testing.T) {
	if got, _ := Nearest("sals", []string{"says", "sale"}); got != "says" {
		t.Errorf("got %q", got)
	}
}
