package names

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCleanKeepsGoodNames(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"ann":              "ann",
		"  Ann_2-b\n":      "Ann_2-b",
		"ａｎｎ":              "ann",
		"Zoe\u0308":        "Zoë",
		"민수":               "민수",
		"Оля":              "Оля",
		"हिन्दी":           "हिन्दी",
		"민수Kim":            "민수Kim",
		"абвгдежзиклмнопр": "абвгдежзиклмнопр",
	} {
		if got, err := Clean(name); got != want || err != nil {
			t.Errorf("Clean(%q) = %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestCleanSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	for reason, names := range map[string][]string{
		"needs a name": {"", " \t"},
		"at most 16":   {strings.Repeat("a", 17), strings.Repeat("ﬃ", 6)},
		"may not mix":  {"\u0430nn", "b\u03bfb"},
		"only letters": {
			"two words", "@", "a\x1b[2J", "a\x00b", "a\xffb", "🙂",
			"a\u200bb", "a\u202eb", "\u3164", "a\ufe0f", // invisible
			"\u0301a", "x\u0301\u0301\u0301\u0301", // marks with nothing under them, or piled up
		},
	} {
		for _, name := range names {
			if got, err := Clean(name); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("Clean(%q) = %q, %v; want an error with %q", name, got, err, reason)
			}
		}
	}
}

func TestKeyIgnoresOnlyCaseAndForm(t *testing.T) {
	t.Parallel()
	owners := map[string]string{}
	for _, same := range [][]string{
		{"ann", "ANN", " Ann ", "ａｎｎ"}, {"anne"}, {"zoe"}, {"zoë", "ZOE\u0308"},
		{"straße", "STRASSE"}, {"οδος", "ΟΔΟΣ"}, {"оля", "ОЛЯ"},
	} {
		key := Key(same[0])
		if owner, taken := owners[key]; taken {
			t.Errorf("%q and %q share a key", owner, same[0])
		}
		owners[key] = same[0]
		for _, name := range same[1:] {
			if Key(name) != key {
				t.Errorf("%q and %q have different keys", name, same[0])
			}
		}
	}
}

func TestSuggest(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		wish    string
		attempt int
		want    string
	}{
		{"ann", 1, "ann"},
		{"ann", 2, "ann2"},
		{"ann.lee@home", 1, "annleehome"},
		{"", 1, "wanderer"},
		{"!?", 3, "wanderer3"},
		{"abcdefghijklmnopqrs", 1, "abcdefghijklmnop"},
		{"abcdefghijklmnopqrs", 12, "abcdefghijklmn12"},
	} {
		if got := Suggest(c.wish, c.attempt); got != c.want {
			t.Errorf("Suggest(%q, %d) = %q; want %q", c.wish, c.attempt, got, c.want)
		}
	}
}

func TestEverySuggestionIsClean(t *testing.T) {
	t.Parallel()
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("aeZ9_ .\x1bя민ㅈㅏΩﬃ㎒½🙂\u0301\u0308\u200b\u3164")
	for range 5000 {
		wish := make([]rune, random.IntN(2*MaxLength))
		for i := range wish {
			wish[i] = alphabet[random.IntN(len(alphabet))]
		}
		name := Suggest(string(wish), 1+random.IntN(200))
		if clean, err := Clean(name); clean != name {
			t.Fatalf("%q gave %q, which cleans to %q, %v", string(wish), name, clean, err)
		}
	}
}
