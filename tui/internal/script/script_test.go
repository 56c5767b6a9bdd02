package script

import (
	"testing"
	"unicode/utf8"
)

func TestNoLayoutHasMoreKeysThanPlaces(t *testing.T) {
	for _, l := range layouts {
		if max(utf8.RuneCountInString(l.plain), utf8.RuneCountInString(l.shifted)) > len(places) {
			t.Errorf("%q is too long", l.plain)
		}
	}
}

func TestLayoutsThatShareLettersAreToldApart(t *testing.T) {
	for _, c := range []struct{ layout, language, typed, want string }{
		{"Russian", "", "цфывъс", "wasd]c"},
		{"Ukrainian", "", "цфів", "wasd"},
		{"Belarusian", "be", "цфыві", "wasdb"},
		{"Serbian, by a letter of its own", "", "њасдц", "wasdc"},
		{"Serbian, by language", "sr", "асд", "asd"},
		{"Bulgarian", "bg", "уьяаъ", "wasdc"},
		{"Bulgarian after Greek", "bg", "αу", "aw"},
		{"Russian after Serbian", "sr", "ыц", "sw"},
	} {
		k, got := NewKeyboard(c.language), ""
		for _, r := range c.typed {
			got += string(k.Press(r, 0).Key)
		}
		if got != c.want {
			t.Errorf("%s: %s is %s, want %s", c.layout, c.typed, got, c.want)
		}
	}
}

// Kitty sends a press as bare text, and gives the place only with repeats and the release.
func TestAReportedPlaceCountsFromTheNextPress(t *testing.T) {
	var k Keyboard
	got := string([]rune{k.Press('в', 0).Key, k.Press('в', 'w').Key, k.Release('в', 'w').Key, k.Press('в', 0).Key, k.Press('а', 0).Key})
	if got != "dddwa" {
		t.Errorf("a phonetic layout gave %s", got)
	}
}
