package maps

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// front returns a map with the given front matter, which begins on line 2.
func front(toml string) string { return "+++\n" + toml + "\n+++\n@.\n" }

// entry returns a map with one legend entry, on line 3 from column 7.
func entry(toml string) string { return front("[legend]\n\"é\" = " + toml) }

// mistakes lists files with one finding each: its place and code, and a part of its text.
var mistakes = []struct{ text, want, says string }{
	{"", "1:1 empty", "draw one"},
	{"\n; only this\n", "1:1 empty", "no grid"},
	{"+++\n+++\n", "3:1 empty", "no grid"},
	{"\n###\n#~#\n", "2:1 no-floor", "draw some floor"},
	{"│@\t.│\n", "1:3 tab", "replace every tab with spaces"},
	{"; note\n███\n█@?█\n.??.", "3:3 unknown-glyph", `"?" = { terrain = "wall" }`},
	{"XXXX\nX@.X", "1:1 unknown-glyph", `unknown glyph "X"`},
	{"#@.# ;", "1:6 unknown-glyph", "a line of its own"},
	{"@\u200b.", "1:2 unknown-glyph", "U+200B"},
	{"@.\x1b", "1:3 unknown-glyph", "U+001B"},
	{"@.\n \n\n..\n", "2:1 blank-line", "delete it"},
	{"My Dungeon\n#@.#\n", "1:1 stray-text", "start it with ;"},
	{"# Level 1\n\n#@.#\n", "1:3 stray-text", "looks like a title"},
	{"#@.#\n\nby ann\n", "3:1 stray-text", "a title or a note"},
	{"type octile\nheight 1\nwidth 2\nmap\n..", "1:1 foreign-format", "cango map import"},
	{"-1\r\n0\r\n0\r\n0\r\n00", "1:1 foreign-format", "cango map import"},
	{"pvp = true\n#@.#\n", "1:1 stray-text", "looks like a setting"},

	{"###\r\n#@\xdb\r\n", "2:3 encoding", `Windows-1252 (ANSI), where that is "Û", or in CP437 (DOS), where it is "█"`},
	{front("title = \"Caf\xe9\""), "2:13 encoding", "save it as UTF-8"},
	{"\xff\xfe@\x00\x00\xd8.\x00", "1:2 encoding", "not valid UTF-16"},
	{"\xff\xfe\x00\x00@\x00\x00\x00", "1:1 encoding", "UTF-32"},
	{`{\rtf1\ansi #@.#}`, "1:1 encoding", "rich text"},
	{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "1:1 binary", "binary data"},
	{"####\n#@\x00#\n####\n", "2:3 binary", "plain text"},

	{"\n+++\ntitle = \"a\"\n@.\n", "2:1 front-matter", "never closed"},
	{front("colour = 1\nformat = 2"), "3:10 format", "update cango"},
	{front("format = 0"), "2:10 bad-value", "the number 1"},
	{front("title = “Crypt”"), "2:9 toml", "“ is a smart quote"},
	{front(`title = "Crÿpt”`), "2:15 toml", "” is a smart quote"},
	{front("[legend]\n‘x’ = 1"), "3:1 toml", "‘ is a smart quote"},
	{front("theme = town"), "2:9 toml", `put text in "quotes"`},
	{front("pvp = True"), "2:7 toml", "small letters"},
	{front(`title = "한글" é`), "2:14 toml", `unexpected "é"`},
	{front(`title = "Crypt`), "2:15 toml", "close every quote"},
	{front("pvp = true\npvp = false"), "3:1 toml", "keep only one"},
	{front("[legend]\n█ = 1"), "3:1 toml", `cannot start with "█"`},
	{front(`  titel = "a"`), "2:3 unknown-key", `unknown key "titel"; did you mean "title"?`},
	{front("[legends]"), "2:2 unknown-key", `did you mean "legend"?`},
	{front("author = 1"), "2:1 unknown-key", "use format, title, start, pvp, spawn, capacity, theme, dark, private, rounds, elites, forbid, vault, depths, boss, talk, on or legend"},
	{front(`"%" = { terrain = "wall" }`), "2:1 unknown-key", "add a [legend] line"},
	{front("title = 7"), "2:9 bad-value", `title must be text in "quotes"`},
	{front(`pvp = "true"`), "2:7 bad-value", "true or false"},
	{front(`theme = "forrest"`), "2:9 bad-value", `did you mean "forest"?`},
	{front(`spawn = "random"`), "2:9 bad-value", "use start or anywhere"},
	{front("[[legend]]"), "2:3 bad-value", "legend must be a table"},

	{front("[legend]\npvp = true"), "3:1 legend", "move it above"},
	{front("[legend]\nab = { item = 'gold' }"), "3:1 legend", "exactly one visible character"},
	{entry(`"wall"`), "3:7 bad-value", `{ terrain = "wall" }`},
	{entry(`{}`), "3:7 bad-value", "must say what it is"},
	{entry(`{ terrain = "gras" }`), "3:19 bad-value", `did you mean "grass"?`},
	{entry(`{ monstr = "a", level = 2 }`), "3:9 unknown-key", `did you mean "monster"?`},
	{entry(`{ monster = "" }`), "3:19 bad-value", "between the quotes"},
	{entry(`{ monster = "a", level = 100 }`), "3:32 bad-value", "from 1 to 99"},
	{entry(`{ monster = "a", level = 0 }`), "3:32 bad-value", "from 1 to 99"},
	{entry(`{ monster = "a", patrol = [[1, 1], [2]] }`), "3:42 bad-value", "[x, y]"},
	{entry(`{ monster = "a", patrol = [[-1, 1]] }`), "3:34 bad-value", "counted from 0"},
	{entry(`{ monster = "a", terrain = "water" }`), "3:34 bad-value", "cannot be on water"},
	{entry(`{ monster = "a", item = "b" }`), "3:24 legend", "both monster and item"},
	{entry(`{ item = "a", level = 2 }`), "3:21 legend", "level goes only with monster"},
	{entry(`{ portal = "a", at = 2 }`), "3:28 bad-value", "in quotes"},
	{entry(`{ npc = "a", says = "hi" }`), "3:27 bad-value", "a list in brackets"},
	{entry(`{ npc = "a", sells = ["b", 1] }`), "3:34 bad-value", "sells must be text"},
}

func findings(t *testing.T, err error) []Finding {
	t.Helper()
	parseErr, ok := errors.AsType[*ParseError](err)
	if !ok {
		t.Fatalf("got %v, want a *ParseError", err)
	}
	return parseErr.Findings
}

func brief(f Finding) string { return fmt.Sprintf("%d:%d %s", f.Line, f.Column, f.Code) }

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		t.Run(c.want, func(t *testing.T) {
			_, err := Parse("a.map", strings.NewReader(c.text))
			got := findings(t, err)
			if len(got) != 1 || brief(got[0]) != c.want || !strings.Contains(got[0].Text, c.says) {
				t.Errorf("%q gives %s:\n%v\nwant one that says %s", c.text, got[0].Code, err, c.says)
			}
		})
	}
}

func TestFindingsPrintInFileOrder(t *testing.T) {
	_, err := Parse("a.map", strings.NewReader("+++\npvp = 1\n+++\n@\t.\n\n..\n"))
	const want = `a.map:2:7: error: pvp must be true or false, without quotes
a.map:4:2: error: a tab has no fixed width, so the columns would not line up; replace every tab with spaces
a.map:5:1: error: a blank line inside the grid is ambiguous; delete it, or draw the row with . or #`
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v", err)
	}
}

func TestWarningPrints(t *testing.T) {
	f := Finding{File: "\x1b[2Ja.map", Line: 2, Column: 9, Text: "far off", Warning: true}
	if got := f.String(); got != "a.map:2:9: warning: far off" {
		t.Errorf("got %q", got)
	}
}

func TestFindingsAreCapped(t *testing.T) {
	_, err := Parse("a.map", strings.NewReader(strings.Repeat("@.\n\n", 1000)))
	if got := findings(t, err); len(got) != 51 || brief(got[50]) != "102:1 too-many" {
		t.Errorf("got %d findings, the last %v", len(got), got[len(got)-1])
	}
}
