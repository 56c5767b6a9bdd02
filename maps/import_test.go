package maps

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

var imports = []struct{ name, text, walls, want string }{
	{"Unity, where only 1 blocks", "-1\n1\n-1\n0\n102\n001\n", "", "#..\n.@#\n"},
	{"Unity with a true minus", "−1\n0\n0\n0\n00", "", ".@\n"},
	{"Unity with blank lines", "0\n1\n0\n1\n\n10\n\n00\n", "", "#.\n.@\n"},
	{"Unity one cell wide", "0\n0\n0\n1\n0\n0", "", ".\n@\n"},
	{"Moving AI", "type octile\nheight 2\nwidth 4\nmap\n@OTW\n.GSg\n", "", "##T~\n..@#\n"},
	{"Moving AI, width first", "type octile\nWidth  2\nheight 1\nmap\n..", "", ".@\n"},
	{"digits that look like a header", "1111\n1001\n1001\n1001\n1111", "1", "####\n#..#\n#.@#\n#..#\n####\n"},
	{"a row of plus signs", "+++\n|..\n+++", "", "###\n#@.\n###\n"},
	{"a semicolon in the first column", ";..\n;.#", "", "...\n.@#\n"},
	{"blank and short rows", "\n.@ .  \n\n..\n\n", "", ".@ .\n####\n..\n"},
	{"letters are not monsters", "sw$g\n~T/!", "", "....\n..@.\n"},
	{"water and trees, if named", "~T..", "~T", "~T@.\n"},
	{"a walled-in @", "@#..", "", ".#@.\n"},
	{"@ as a wall", "@..@", "@", "#.@#\n"},
	{"spaces as walls", " . ..", " ", "#.#@.\n"},
	{"a grid of letters", "WWFW\nWFFW", "W", "##.#\n#.@#\n"},
}

func TestImport(t *testing.T) {
	t.Parallel()
	for _, c := range imports {
		got, err := Import("a.txt", strings.NewReader(c.text), c.walls)
		if err != nil || string(got.Text) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got.Text, err, c.want)
		}
	}
}

var importMistakes = []struct{ text, want, says string }{
	{" \n", "1:1 empty", "no grid"},
	{"#.\t.#", "1:3 tab", "with spaces"},
	{"#.\xdb", "1:3 encoding", "CP437"},
	{"My maze\n#..#\n####", "1:1 stray-text", "delete it"},
	{"####\n#..#\n\nby ann", "4:1 stray-text", "delete it"},
	{"Level one\n0\n1\n0\n0\n00", "1:1 stray-text", "delete it"},
	{"; mine\n" + front("pvp = true"), "1:1 front-matter", "already"},
	{"0\n2\n0\n1\n000\n00", "6:3 size", "3 cells a row, but this row has 2"},
	{"0\n1\n0\n1\n00\n00\n00", "7:1 size", "2 rows, but there are 3"},
	{"0\n1\n0\n10", "5:1 size", "ends after 0"},
	{"1\n0\n0\n0\n00", "1:1 header", "in that order"},
	{"0\n1\n0\n0\n0x", "5:2 unknown-glyph", "not a digit"},
	{"-99999\n99999\n0\n0\n00", "1:1 too-large", "199999 by 1"},
	{"type octile\nheight x\nwidth 2\nmap\n..", "1:1 header", "incomplete"},
	{"type octile\nheight 2\nwidth 2\nmap\n..", "6:1 size", "ends after 1"},
	{strings.Repeat(".", 4097), "1:4097 too-large", "too wide"},
	{strings.Repeat("..\n", 4097), "4097:1 too-large", "too tall"},
}

func TestImportMistakes(t *testing.T) {
	t.Parallel()
	for _, c := range importMistakes {
		_, err := Import("a.txt", strings.NewReader(c.text), "")
		if got := findings(t, err); len(got) != 1 || brief(got[0]) != c.want || !strings.Contains(got[0].Text, c.says) {
			t.Errorf("%.40q: got %v, want %s with %q", c.text, err, c.want, c.says)
		}
	}
}

func TestImportRefusesOversizeEarly(t *testing.T) {
	t.Parallel()
	for _, repeated := range []string{".", "..\n", "\n"} {
		file := &endless{text: strings.Repeat(repeated, 1000)}
		_, err := Import("a.txt", file, "")
		if got := findings(t, err); got[0].Code != "too-large" || file.read > 256<<10 {
			t.Errorf("%q: after %d bytes, got %v", repeated, file.read, err)
		}
	}
}

// saveSomehow returns text as some editor might save it.
func saveSomehow(random *rand.Rand, text string) []byte {
	end := []string{"\n", "\r\n", "\r", " \n"}[random.IntN(4)]
	text = strings.Repeat("\n", random.IntN(2)) + text + strings.Repeat("\n", random.IntN(3))
	encoding := maptext.Encoding{Charset: maptext.Charset(random.IntN(3))}
	encoding.BOM = encoding.Charset != maptext.UTF8 || random.IntN(2) == 0
	return encoding.Encode([]maptext.Line{{Text: strings.ReplaceAll(text, "\n", end)}})
}

func TestImportKeepsEveryCell(t *testing.T) {
	t.Parallel()
	for _, format := range []struct {
		floor, blocked string
		header         func(width, height int) string
	}{
		{"0029", "1", func(w, h int) string { return fmt.Sprintf("-3\n%d\n7\n%d\n", w-4, h+6) }},
		{"..GS", "@OTW", func(w, h int) string { return fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n", h, w) }},
		{"..;@~/한", "#+|─█%", nil},
	} {
		for seed := range uint64(200) {
			random := rand.New(rand.NewPCG(seed, 0))
			rows := randomRows(random, format.floor+format.blocked, format.header == nil)
			text := strings.Join(rows, "\n")
			if format.header != nil {
				text = format.header(len(rows[0]), len(rows)) + text
			}
			conversion, err := Import("a.txt", bytes.NewReader(saveSomehow(random, text)), "%")
			if err != nil {
				t.Fatalf("seed %d: %v\n%s", seed, err, text)
			}
			g, width := Checker{}.CheckText("a.map", conversion.Text, nil).Map.Grid, 0
			for y, row := range rows {
				for x, glyph := range []rune(row) {
					if width = max(width, x+1); g.Walkable(at(x, y)) != strings.ContainsRune(format.floor, glyph) {
						t.Fatalf("seed %d: %d,%d is %v\n%s", seed, x, y, g.At(at(x, y)), text)
					}
				}
			}
			if g.Width() != width || g.Height() != len(rows) {
				t.Fatalf("seed %d: the map is %d by %d\n%s", seed, g.Width(), g.Height(), text)
			}
		}
	}
}

func TestGridSurvivesBeingWrittenSavedAndRead(t *testing.T) {
	t.Parallel()
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		want := mustParse(t, strings.Join(randomRows(random, "..#|█~T/", true), "\n")+"@")
		got := mustParse(t, string(saveSomehow(random, string(draw(want.Grid, want.Start)))))
		if picture(got.Grid) != picture(want.Grid) || got.Start != want.Start {
			t.Fatalf("seed %d: got, from %v,\n%s\nwant\n%s", seed, got.Start, picture(got.Grid), picture(want.Grid))
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, c := range imports {
		f.Add(c.text, c.walls)
	}
	for _, c := range importMistakes {
		f.Add(c.text, "")
	}
	f.Fuzz(func(t *testing.T, text, walls string) {
		conversion, err := Import("a.txt", strings.NewReader(text), walls)
		if err != nil {
			return
		}
		r := Checker{}.CheckText("a.map", conversion.Text, nil)
		g := r.Map.Grid
		if roomToMove := largestRegion(g).size > 1; roomToMove && r.Err() != nil {
			t.Errorf("the import fails the check: %v", r.Err())
		}
		start := grid.Cell{X: -1}
		if r.Walkable > 0 {
			start = r.Map.Start
		}
		if again := draw(g, start); !bytes.Equal(again, conversion.Text) {
			t.Errorf("%q reads back as %q", conversion.Text, again)
		}
	})
}
