package screen

import (
	"strings"
	"testing"
	"unicode"
	"unsafe"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

func TestCellIsOneWord(t *testing.T) {
	if size := unsafe.Sizeof(Cell{}); size != 8 {
		t.Errorf("a cell takes %d bytes", size)
	}
}

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"plain":                 "plain|",
		"much too long":         "much too|",
		"한글 이름이":                "한글 이|",
		"e\u0301te\u0301":       "été|",
		"\u1112\u1161\u11ab":    "한|",
		"z\u0334\u0321\u0322a":  "z\u0334\u0321a|",
		"น้ำที่นี่":             "น้ำที่นี่|",
		"नमस्ते हिंदी":          "नमस्ते हिंद|",
		"e\u0323\u0300 שָׁ مُ":  "\u1eb9\u0300 שָׁ مُ|",
		"👨\u200d👩\u200d👧":       "👨|",
		"👍🏽":                    "👍|",
		"❤\ufe0f":               "❤ |",
		"🇰🇷":                    "KR|",
		"a\x1b[2J\r\n\tb\x7f":   "a[2Jb|",
		"a\u009b\u202e\u200bb":  "ab|",
		"\u0301a\U0010FFFD\x00": "a?|",
	} {
		b := NewBuffer(10, 1)
		width := b.Text(0, 0, 8, text, Style{})
		b.Set(width, 0, '|', Style{})
		if got := b.String(); got != want {
			t.Errorf("%+q shows as %q, want %q", text, got, want)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"ann", "한글", "👨\u200d👩\u200d👧 ❤\ufe0f 1\ufe0f\u20e3 🇰🇷🇰 🏽", "สวัสดี น้ำ", "नमस्ते", "ｶﾞ", "\xff\x9b\x1b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b := NewBuffer(2*len(text), 1)
		if got, want := b.Text(0, 0, b.w, text, Style{}), Width(text); got != want {
			t.Errorf("Text took %d columns, and Width says %d", got, want)
		}
		shown := b.ANSI(Mono)
		if strings.ContainsFunc(shown, unicode.IsControl) || ansi.StringWidthWc(shown) != b.w {
			t.Errorf("%+q is not %d printable columns", shown, b.w)
		}
	})
}

func TestEveryLetterAndMarkTakesTheColumnsThatItIsGiven(t *testing.T) {
	for r := rune(firstAccent); r < 1<<letterBits; r++ {
		for _, text := range []string{string(r), "A" + string(r), string([]rune{r&^(blockSize-1) + 0x15, r, r})} {
			b := NewBuffer(8, 1)
			if b.Text(0, 0, b.w, text, Style{}); ansi.StringWidthWc(b.ANSI(Mono)) != b.w {
				t.Errorf("%+q shows as %+q", text, b)
			}
		}
	}
}

func TestWideCharactersAreNeverHalved(t *testing.T) {
	for want, draw := range map[string]func(b *Buffer){
		"a 나다":  func(b *Buffer) { b.Set(0, 0, 'a', Style{}) },
		" a나다":  func(b *Buffer) { b.Set(1, 0, 'a', Style{}) },
		"가? 다":  func(b *Buffer) { b.Set(2, 0, '라', Style{}) },
		" 라 다":  func(b *Buffer) { b.Text(1, 0, 2, "라", Style{}) },
		" a나":   func(b *Buffer) { b.Text(-1, 0, 3, "라a", Style{}); b.Text(5, 0, 2, "라", Style{}) },
		" ####": func(b *Buffer) { b.Fill(Rect{1, -1, 4, 9}, '#', Style{}) },
		" abcd": func(b *Buffer) { b.Blit(-1, 0, Render("라abcd마")) },
	} {
		b := Render("가나다")
		if draw(b); b.String() != want {
			t.Errorf("got %q, want %q", b, want)
		}
	}

	b, bold := Render("가"), Style{Attr: Bold}
	if b.Restyle(1, 0, bold); b.At(0, 0).Style != bold {
		t.Error("restyling the right half left the other as it was")
	}
}

func TestRenderKeepsLipGlossLayout(t *testing.T) {
	name := lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Color("220")).Background(lipgloss.Color("#00005f"))
	b := Render(lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Render(name.Render("용사") + " hi\n❤\ufe0f👍🏽🇰🇷"))

	want := "╭───────╮\n" +
		"│용사 hi│\n" +
		"│❤ 👍KR │\n" +
		"╰───────╯"
	if b.String() != want {
		t.Errorf("got\n%s\nwant\n%s", b, want)
	}
	if got, want := b.At(1, 1).Style, (Style{220, 17, Bold}); got != want {
		t.Errorf("the name has style %v, want %v", got, want)
	}
	if got, want := b.At(6, 1), (Cell{Rune: 'h'}); got != want {
		t.Errorf("after the name comes %v, want %v", got, want)
	}
}

func TestANSI(t *testing.T) {
	b := NewBuffer(4, 1)
	b.Text(0, 0, 4, "a b", Style{Fg: 196, Bg: 22, Attr: Bold})
	for depth, want := range map[Depth]string{
		Full:  "\x1b[1;38;5;196;48;5;22ma b\x1b[48;5;233m \x1b[m",
		Basic: "\x1b[1;91;40ma b \x1b[m",
		Mono:  "\x1b[1ma b \x1b[m",
	} {
		if got := b.ANSI(depth); got != want {
			t.Errorf("depth %d: got %q, want %q", depth, got, want)
		}
	}
}

func TestAWallKeepsItsColourOnAGroundOfTheSameHue(t *testing.T) {
	b := NewBuffer(1, 1)
	b.Set(0, 0, '█', Style{Fg: 187, Bg: 101})
	if got, want := b.ANSI(Basic), "\x1b[93;40m█\x1b[m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBasicColours(t *testing.T) {
	for _, c := range []struct{ fg, bg, wantFg, wantBg Color }{
		{71, 22, green, black},                  // grass
		{31, 17, green | blue, black},           // water
		{238, 234, bright | black, black},       // a dim floor
		{16, 220, black, red | green},           // a selection
		{203, 124, bright | white, red},         // red on red
		{220, 233, bright | red | green, black}, // gold
	} {
		if fg, bg := basicPair(c.fg, c.bg); fg != c.wantFg || bg != c.wantBg {
			t.Errorf("%d on %d is %d on %d, want %d on %d", c.fg, c.bg, fg, bg, c.wantFg, c.wantBg)
		}
	}
	for pair := range 256 * 256 {
		if fg, bg := basicPair(Color(pair>>8), Color(pair)); fg == bg || fg > 15 || bg > 7 {
			t.Fatalf("%d on %d is %d on %d", pair>>8, pair&255, fg, bg)
		}
	}
}
