package tomltree

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

var mistakes = map[string]string{
	"a = 1\nb\u00a0= 2":           "line 2: this is a no-break space",
	"a =\u00a01":                  "line 1: this is a no-break space",
	"a = 1\u00a0000":              "line 1: this is a no-break space",
	"\u200ba = 1":                 "(U+200B)",
	"a = “b”":                     "“ is a smart quote",
	"a = \"b”\r\n":                "” is a smart quote",
	"a = \"caf\xe9\"":             "not UTF-8",
	"a\x00 \x00=\x00":             "not UTF-8",
	`a = "C:\maps"`:               "double it",
	"a = /srv/maps":               "has no quotes",
	"a = 30s":                     "not a number",
	"a = 1,5":                     "not a number",
	"a = 007":                     "not a number",
	"a = [":                       "close every quote and bracket",
	"a = 1\n\na = 2":              `line 3: "a" is given twice`,
	"[a]\n[b]\n[a]":               `line 3: "a" is given twice`,
	"a = 1\n[a.b]":                `line 2: "a" is given twice`,
	"a = []\n[a.b]":               `line 2: "a" is given twice`,
	"a = []\n[[a]]":               `line 2: "a" is given twice`,
	"[a]\n[[a]]":                  `line 2: "a" is given twice`,
	"[[a]]\n[a]":                  `line 2: "a" is given twice`,
	"a = { b = 1 }\na.c = 2":      `line 2: "a" is given twice`,
	"a = [\n{ b = 1, b = 2 },\n]": `line 2: "b" is given twice`,
}

func TestMistakesNameTheLineAndTheMend(t *testing.T) {
	for text, want := range mistakes {
		if _, got := Parse(text); got == nil || !strings.Contains(got.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, got, want)
		}
	}
}

const quests = "[[q]]\nid = 1\n[q.more]\nx = 1.50\n\n[[q]]\nid = 2\n"

func TestHeadersAddToTheLastTableOfAList(t *testing.T) {
	root, mistake := ParseFile([]byte("\ufeff" + quests))
	if mistake != nil {
		t.Fatal(mistake)
	}
	list := root.Field("q").Items
	if x, id := list[0].Field("more").Field("x"), list[1].Field("id"); len(list) != 2 || x.Text != "1.50" || x.Line != 4 || id.Line != 7 {
		t.Errorf("%d tables, with %+v and %+v", len(list), x, id)
	}
}

// FuzzWhatTheLibraryTakesIsTaken holds Parse to the decoder with which release 1 read its files.
func FuzzWhatTheLibraryTakesIsTaken(f *testing.F) {
	f.Add(quests)
	f.Add("[a.b]\nc.d = 1\nc.e = { f.g = 1, f.h = [[], [1]] }\n[a]\n")
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, mistake := Parse(text); mistake != nil && toml.Unmarshal([]byte(text), &struct{}{}) == nil {
			t.Errorf("%q: %v", text, mistake)
		}
	})
}
