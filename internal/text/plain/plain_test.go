package plain

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

const (
	family   = "👨\u200d👩\u200d👧\u200d👦"
	scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
)

var cases = []struct {
	name, in string
	max      int
	want     string
}{
	{"ordinary", "well met, ann", 80, "well met, ann"},
	{"trimmed", " \t hi\u00a0\r\n", 80, "hi"},
	{"line breaks", "a\tb\nc\u0085d\u2028e\u2029f", 80, "a b c d e f"},
	{"colour", "\x1b[1;31mred\x1b[0m", 80, "red"},
	{"window title", "a\x1b]0;title\x07b", 80, "ab"},
	{"link", "\x1b]8;;http://example.com\x1b\\here\x1b]8;;\x1b\\", 80, "here"},
	{"device control", "a\x1bPq#0\x1b\\b", 80, "ab"},
	{"unfinished sequence", "a\x1b]0;title", 80, "a"},
	{"C1 sequence", "a\u009b2Jb", 80, "ab"},
	{"controls", "a\x00\x07\x08\x7fb", 80, "ab"},
	{"invalid UTF-8", "a\xff\x9b\xe2\x82b", 80, "ab"},
	{"bidi", "a\u202eb\u2066c\u200fd", 80, "abcd"},
	{"invisible", "a\u200b\ufeffb", 80, "ab"},
	{"flood of marks", "e" + strings.Repeat("\u0301", 500) + "x", 80, "e\u0301\u0301\u0301\u0301x"},
	{"leading mark", "\u0301 \u0301a", 80, "a"},
	{"Hangul", "안녕 한글 \u1112\u1161\u11ab", 80, "안녕 한글 \u1112\u1161\u11ab"},
	{"Devanagari", "स्त्री", 80, "स्त्री"},
	{"emoji", family + scotland + "❤\ufe0f", 80, family + scotland + "❤\ufe0f"},
	{"cut", "안녕하세요", 2, "안녕"},
	{"cut before an emoji", "hi " + family, 9, "hi"},
	{"cut after an emoji", "hi " + family + "!", 10, "hi " + family},
	{"no room", "hi", 0, ""},
}

func TestText(t *testing.T) {
	for _, c := range cases {
		if got := Text(c.in, c.max); got != c.want {
			t.Errorf("%s: got %+q, want %+q", c.name, got, c.want)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, c := range cases {
		f.Add(c.in)
	}
	unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	f.Fuzz(func(t *testing.T, in string) {
		got := Text(in, 20)
		if !utf8.ValidString(got) || utf8.RuneCountInString(got) > 20 || strings.ContainsFunc(got, unsafe) || got != strings.TrimSpace(got) {
			t.Errorf("Text(%+q) = %+q", in, got)
		}
	})
}
