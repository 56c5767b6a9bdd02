package art

import (
	"strings"
	"testing"
	"unicode"

	"github.com/cango/cango/internal/screen"
)

func TestADialogKeepsItsWordsAndItsBorderInAnyScript(t *testing.T) {
	t.Parallel()
	for _, words := range []string{"rest a while ", "안녕 🙂 ", "น้ำที่นี่ ", "नमस्ते हिंदी ", "हिंदी"} {
		for width := 10; width < 24; width++ {
			b, body := screen.NewBuffer(width, 30), strings.Repeat(words, 6)
			new(Box).Dialog(b, screen.Rect{W: width, H: 30}, "", Tinted(Red, body), Gold)
			for y := range 30 {
				if b.At(0, y).Rune == '│' && b.At(width-1, y).Rune != '│' {
					t.Fatalf("the border is broken:\n%s", b)
				}
			}
			inside := strings.FieldsFunc(b.String(), func(r rune) bool { return unicode.IsSpace(r) || standIns[r] != 0 })
			if strings.Join(inside, "") != strings.ReplaceAll(body, " ", "") {
				t.Fatalf("%q shows as:\n%s", body, b)
			}
		}
	}
}

func TestWhatIsCutKeepsItsSense(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{Shorten("Smouldering Werewolf", 13), "Smo… Werewolf"},
		{Shorten("Swift Dread Knight", 13), "Dread Knight"},
		{Shorten("Swift Rat", 9), "Swift Rat"},
		{Shorten("Kingsplitter", 6), "Kings…"},
		{Clip("Axe equipped: +110% damage; Skills recover", 32), "Axe equipped: +110% damage…"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
