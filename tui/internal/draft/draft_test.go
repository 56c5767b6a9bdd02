package draft

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parse(t testing.TB, text string) *Draft {
	t.Helper()
	d, err := Parse([]byte(text))
	must(t, err)
	return d
}

func expect(t *testing.T, d *Draft, want string) {
	t.Helper()
	if got := string(d.Bytes()); got != want {
		t.Errorf("got\n%q\nwant\n%q", got, want)
	}
}

func run(x, y int, glyphs string) Run { return Run{grid.Cell{X: x, Y: y}, []rune(glyphs)} }

func pick[T string | rune | maptext.Charset](r *rand.Rand, choices ...T) T {
	return choices[r.IntN(len(choices))]
}

// anyFile returns a sound map, saved in one of the ways that people save them.
func anyFile(r *rand.Rand) []byte {
	var texts []string
	maybe := func(lines ...string) {
		if r.IntN(2) == 0 {
			texts = append(texts, lines...)
		}
	}
	maybe("; a note", "")
	maybe("+++ ", "title  =  'Höhle'  # its name", "; aside", "[legend]", `P = { monster = "golem", patrol = [ [0,0] ] }`, "+++")
	for range 1 + r.IntN(6) {
		row := "."
		for range 2 + r.IntN(8) {
			row += string(pick(r, '#', '.', '~', '█', '.', 's'))
		}
		texts = append(texts, row+pick(r, "", "", "  ", "\t"))
		maybe("; among the rows")
	}
	maybe("", " ")
	lines, end := make([]maptext.Line, len(texts)), pick(r, "\n", "\r\n", "\r")
	for i, text := range texts {
		lines[i] = maptext.Line{Text: text, End: pick(r, end, end, "\r\n")}
	}
	if r.IntN(2) == 0 {
		lines[len(lines)-1].End = ""
	}
	return maptext.Encoding{Charset: pick(r, maptext.UTF8, maptext.UTF16LE, maptext.UTF16BE), BOM: r.IntN(2) == 0}.Encode(lines)
}

func anyEdit(r *rand.Rand, d *Draft) error {
	cell := grid.Cell{X: r.IntN(12) - 2, Y: r.IntN(8) - 2}
	switch r.IntN(6) {
	case 0:
		return d.Resize(1+r.IntN(12), 1+r.IntN(8), cell, Floor)
	case 1:
		return d.Write(Change{Pairs: []Pair{{"title", pick(r, "", `'a "b"'`)}, {"pvp", pick(r, "", "true")}}})
	case 2:
		patrol := slices.Repeat([]grid.Cell{{X: 1, Y: 2}}, r.IntN(3))
		return d.Write(Change{EntryPath(pick(r, 'P', '"', 'é')), []Pair{{"monster", `"werewolf"`}, {"level", pick(r, "", "2")}, Patrol(patrol)}})
	}
	d.Paint(Run{cell, []rune(pick(r, "#", " ", "+++", "~█ ", "     "))})
	return nil
}

func TestUndoAndRedoGiveBackEveryByte(t *testing.T) {
	t.Parallel()
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		file := anyFile(r)
		d := parse(t, string(file))
		versions := [][]byte{file}
		for range 12 {
			before := d.Revision()
			must(t, anyEdit(r, d))
			if d.Commit(grid.Cell{}); d.Revision() != before {
				versions = append(versions, d.Bytes())
			}
		}
		for i, want := range slices.Backward(versions) {
			got := d.Bytes()
			if _, more := d.Undo(); !bytes.Equal(got, want) || more != (i > 0) {
				t.Fatalf("seed %d: undoing to version %d gave\n%q, not\n%q", seed, i, got, want)
			}
		}
		for i, want := range versions {
			if got := d.Bytes(); !bytes.Equal(got, want) {
				t.Fatalf("seed %d: redoing to version %d gave\n%q, not\n%q", seed, i, got, want)
			}
			d.Redo()
		}
	}
}

func TestTheParserReadsWhatWasDrawn(t *testing.T) {
	t.Parallel()
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		d := parse(t, string(anyFile(r)))
		for range 8 {
			must(t, anyEdit(r, d))
		}
		d.Paint(run(0, 0, "."))
		m, err := maps.Parse("a.map", bytes.NewReader(d.Bytes()))
		must(t, err)
		w, h := d.Size()
		if m.Grid.Width() != w || m.Grid.Height() != h {
			t.Fatalf("seed %d: the draft is %dx%d, but not its file:\n%q", seed, w, h, d.Bytes())
		}
		for i := range w * h {
			c := grid.Cell{X: i % w, Y: i / w}
			if meaning := d.Legend().Meaning(d.At(c)); meaning.Kind == wiring.Terrain && meaning.Terrain != m.Grid.At(c) {
				t.Fatalf("seed %d: %v is %v in the draft and %v in its file", seed, c, meaning.Terrain, m.Grid.At(c))
			}
		}
	}
}

func TestPaint(t *testing.T) {
	t.Parallel()
	const voidSpaces = "+++\nlegend.' '.terrain = 'void'\n+++\n"
	for name, c := range map[string]struct {
		file string
		run  Run
		want string
	}{
		"keeps all else":         {"\ufeff; a\r\n#.# \r\n; b\n#.#\t", run(1, 1, "~"), "\ufeff; a\r\n#.# \r\n; b\n#~#\t"},
		"UTF-16":                 {"\xff\xfe#\x00.\x00", run(0, 0, "█"), "\xff\xfe\x88\x25.\x00"},
		"bytes that are no text": {"\xdb.\xb0\n", run(1, 0, "s"), "\xdbs\xb0\n"},
		"a short row":            {"....\n.\n", run(3, 1, "s"), "....\n.##s\n"},
		"a blank line inside":    {"..\n\n..\n", run(0, 1, "##"), "..\n##\n..\n"},
		"off the grid":           {"..\n", run(-1, 0, "s~T#"), "~T\n"},
		"no row ends in a space": {"###\n", run(0, 0, "   "), "  .\n"},
		"no row is a comment":    {"..\n", run(0, 0, ";"), "#.\n"},
		"a space that blocks":    {voidSpaces + "...\n", run(1, 0, "  "), voidSpaces + ". #\n"},
		"no row is a fence":      {"...\n", run(0, 0, "+++"), "#++\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := parse(t, c.file)
			d.Paint(c.run)
			expect(t, d, c.want)
		})
	}
}

func TestResizeMovesPatrolsAndKeepsComments(t *testing.T) {
	t.Parallel()
	const file = "+++\n[legend]\nP = { monster = 'golem', patrol = %s } # guard\n+++\n%s"
	d := parse(t, fmt.Sprintf(file, "[[0,0],[2,1]]", "P..\n; mid\n..s"))
	must(t, d.Resize(5, 4, grid.Cell{X: 1, Y: 1}, Wall))
	expect(t, d, fmt.Sprintf(file, "[[1, 1], [3, 2]]", "#####\n#P..#\n; mid\n#..s#\n#####"))
	must(t, d.Resize(2, 1, grid.Cell{X: -2, Y: -2}, Wall))
	expect(t, d, fmt.Sprintf(file, "[[1, 0]]", "; mid\n.s"))
}

func TestWriteChangesOnlyWhatDiffers(t *testing.T) {
	t.Parallel()
	const fresh = `"P" = { monster = "golem", level = 3 }`
	for _, c := range [][2]string{
		{"", "[legend]\n" + fresh + "\n"},
		{"pvp = true\n", "pvp = true\n\n[legend]\n" + fresh + "\n"},
		{"[legend] # all\n\n; end\n", "[legend] # all\n" + fresh + "\n\n; end\n"},
		{"legend = {}\n", "legend = { " + fresh + " }\n"},
		{"legend.x.terrain = 'wall'\n", "legend.x.terrain = 'wall'\nlegend." + fresh + "\n"},
		{"[legend.x]\nterrain = 'wall'\n", "[legend.x]\nterrain = 'wall'\n\n[legend]\n" + fresh + "\n"},
		{"[legend]\nP={level=2,monster='golem'}  # boss\n", "[legend]\nP={level=3,monster='golem'}  # boss\n"},
		{"[legend]\nP = { monster = 'golem', terrain = 'road' }\n", "[legend]\nP = { monster = 'golem', terrain = 'road', level = 3 }\n"},
		{"[legend]\nP = { patrol = [[0, 0]], monster = 'golem', level = 3 }\n", "[legend]\nP = { monster = 'golem', level = 3 }\n"},
		{"[legend.P]\n  monster = 'golem' # big\n  patrol = [\n[0, 0],\n]\n", "[legend.P]\n  monster = 'golem' # big\nlevel = 3\n"},
		{"[legend]\nP.monster = 'golem'\nx.terrain = 'wall'\n", "[legend]\nP.monster = 'golem'\n\"P\".level = 3\nx.terrain = 'wall'\n"},
	} {
		file := func(front string) string { return strings.ReplaceAll("+++\n"+front+"+++\n.P\n", "\n", "\r\n") }
		d := parse(t, file(c[0]))
		pairs := []Pair{{"monster", `"golem"`}, {"level", "3"}, Patrol(nil)}
		if d.Legend().Declares('P') {
			pairs = pairs[1:]
		}
		must(t, d.Write(Change{EntryPath('P'), pairs}))
		expect(t, d, file(c[1]))
	}
}

func TestSettingsGoAboveTheTables(t *testing.T) {
	t.Parallel()
	d := parse(t, "; note\n..")
	must(t, d.Write(Change{}))
	expect(t, d, "; note\n..")
	must(t, d.Write(Change{Pairs: []Pair{{"title", `"The \"Pit\""`}, {"spawn", `"anywhere"`}}}))
	expect(t, d, "+++\ntitle = \"The \\\"Pit\\\"\"\nspawn = \"anywhere\"\n+++\n; note\n..")

	d = parse(t, "+++\npvp   = false # safe\ntitle = 'x'\n\n[legend]\n+++\n..")
	must(t, d.Write(Change{Pairs: []Pair{{"title", ""}, {"theme", `"town"`}, {"pvp", "true"}}}))
	expect(t, d, "+++\npvp   = true # safe\ntheme = \"town\"\n\n[legend]\n+++\n..")
}

func TestBrokenFrontMatterIsLeftAlone(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"+++\ntitle = oops\n+++\n..\n", "+++\npvp = true\n..\n"} {
		d := parse(t, file)
		if d.Write(Change{Pairs: []Pair{{"pvp", "true"}}}) == nil || d.Resize(5, 5, grid.Cell{X: 1}, Wall) == nil {
			t.Errorf("%q was edited", file)
		}
		expect(t, d, file)
	}
}

func TestHistoryHoldsChangesAndNotRows(t *testing.T) {
	t.Parallel()
	d := parse(t, strings.Repeat(".", grid.MaxSide))
	d.Paint(run(2000, 0, "#"))
	if d.Commit(grid.Cell{}); d.history.bytes > 4*lineBytes {
		t.Errorf("one cell took %d bytes of history", d.history.bytes)
	}
}
