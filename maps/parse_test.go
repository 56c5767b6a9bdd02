package maps

import (
	"reflect"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/text/maptext"
)

func mustParse(t *testing.T, text string) *Map {
	t.Helper()
	m, err := Parse("maps/room.map", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// picture draws terrain with a letter for each kind, and _ for the void.
func picture(g *grid.Grid) string {
	const glyphs = "_. #~T/,:=*%^i"
	rows := make([]string, g.Height())
	for y := range rows {
		for x := range g.Width() {
			rows[y] += string(glyphs[g.At(at(x, y))])
		}
	}
	return strings.Join(rows, "\n")
}

func at(x, y int) grid.Cell { return grid.Cell{X: x, Y: y} }

// same fails the test unless two maps agree in all but terrain, source and wiring.
func same(t *testing.T, got *Map, want Map) {
	t.Helper()
	want.Grid, want.source, want.wired = got.Grid, got.source, got.wired
	if !reflect.DeepEqual(*got, want) {
		t.Errorf("\n got %+v\nwant %+v", *got, want)
	}
}

func TestBuiltinGlyphs(t *testing.T) {
	m := mustParse(t, "#-|+┌═█▒\n.@ ~Tt/.\n; a comment\nsSwWgG!$\n.@\n")
	if got, want := picture(m.Grid), "########\n.. ~TT/.\n........\n..______"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestBareGrid(t *testing.T) {
	same(t, mustParse(t, "sSwWgG\n.@!$@."), Map{
		Name: "room", Title: "room", Theme: "dungeon", Start: at(1, 1),
		Monsters: []Monster{
			{at(0, 0), "skeleton", 1, nil}, {at(1, 0), "skeleton", 1, nil},
			{at(2, 0), "werewolf", 1, nil}, {at(3, 0), "werewolf", 1, nil},
			{at(4, 0), "golem", 1, nil}, {at(5, 0), "golem", 1, nil},
		},
		Items: []Item{{at(2, 1), "potion"}, {at(3, 1), "gold"}},
	})
}

const crypt = `; Comments may come first.

+++
format = 1
title = "Old \u001b[31mCrypt\n"
start = true  # a TOML comment
; a map comment
pvp = true
spawn = "anywhere"
theme = "crypt"

[legend]
"1" = { portal = "town", at = "2", terrain = "doorway" }
"P" = { monster = "lich", level = 3, patrol = [[3, 1], [8, 1]] }
"%" = { terrain = "wall" }
s.item = "sword"

[legend."한"]
npc = "Hea\u202eler"
says = ["Rest\ta while.", '안녕']
heals = true
sells = ["potion"]
+++
+++
1P한sS%@
`

func TestFrontMatter(t *testing.T) {
	m := mustParse(t, crypt)
	same(t, m, Map{
		Name: "room", Title: "Old Crypt", Theme: "crypt", First: true, PvP: true, Scatter: true, Start: at(6, 1),
		Monsters: []Monster{{at(1, 1), "lich", 3, []grid.Cell{at(3, 1), at(8, 1)}}, {at(4, 1), "skeleton", 1, nil}},
		NPCs:     []NPC{{at(2, 1), "Healer", []string{"Rest a while.", "안녕"}, true, []string{"potion"}}},
		Items:    []Item{{at(3, 1), "sword"}},
		Portals:  []Portal{{at(0, 1), "town", "2"}},
	})
	if got, want := picture(m.Grid), "###____\n/....#."; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNamesKeepTheirPlace(t *testing.T) {
	src := mustParse(t, crypt).source
	got := [...]position{
		src.front.locate(src.legend['P'].written.Field("monster").Offset),
		src.front.locate(src.legend['한'].written.Field("sells").Items[0].Offset),
		src.locate(at(3, 1)),
	}
	if want := [...]position{lineAt(14, 19), lineAt(22, 10), lineAt(25, 4).about(at(3, 1))}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFind(t *testing.T) {
	m := mustParse(t, crypt)
	for glyph, want := range map[string]grid.Cell{"+": at(0, 0), "한": at(2, 1), "S": at(4, 1), "%": at(5, 1)} {
		if got, ok := m.Find(glyph); !ok || got != want {
			t.Errorf("Find(%q) = %v, %v; want %v", glyph, got, ok, want)
		}
	}
	for _, glyph := range []string{"", "#", "1P"} {
		if got, ok := m.Find(glyph); ok {
			t.Errorf("Find(%q) = %v", glyph, got)
		}
	}
}

func TestThingsStandOnTheGroundAroundThem(t *testing.T) {
	const head = "+++\n[legend]\n',' = { terrain = 'grass' }\n':' = { terrain = 'road' }\n+++\n"
	for rows, want := range map[string]string{
		",,,\n:w,\n,,,": ",,,\n:,,\n,,,",
		",@,":           ",,,",
		",www":          ",,,,",
		":w,":           ":,,",
		"/$/":           "/./",
		"~!#":           "~.#",
	} {
		if got := picture(mustParse(t, head+rows).Grid); got != want {
			t.Errorf("%q lies on %q, want %q", rows, got, want)
		}
	}
}

func TestStartWithoutAnAt(t *testing.T) {
	for rows, want := range map[string]grid.Cell{
		"..#...":      at(3, 0),
		"..#..":       at(0, 0),
		".#s..":       at(3, 0),
		"..~.\n###..": at(3, 0),
		"#s#":         at(1, 0),
	} {
		if got := mustParse(t, rows).Start; got != want {
			t.Errorf("%q starts at %v, want %v", rows, got, want)
		}
	}
}

func TestEverySavedFormIsTheSameMap(t *testing.T) {
	const rows = "┌───────┐\n│@ ~ s  │\n└───────┘\n"
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	forms := map[string]func(string) string{
		"LF":               replace(),
		"CRLF":             replace("\n", "\r\n"),
		"CR":               replace("\n", "\r"),
		"CRLF twice over":  replace("\n", "\r\r\n"),
		"mixed line ends":  replace("┐\n", "┐\r\n", "│\n", "│\r"),
		"no last newline":  replace("┘\n", "┘"),
		"trailing white":   replace("\n", " \t\u00a0\n"),
		"no-break spaces":  replace(" ", "\u00a0"),
		"blank lines":      replace("┌", "\n \n┌", "┘", "┘\n\t\n\n"),
		"comments":         replace("│\n", "│\n;\tnote\n", "┘", "┘\n\n; end"),
		"a closing Ctrl+Z": replace("┘\n", "┘\n\x1a"),
	}
	for _, clean := range []string{rows, "+++\ntitle = \"Hall 😀\"\n+++\n" + rows} {
		want := mustParse(t, clean)
		for name, form := range forms {
			for _, charset := range []maptext.Charset{maptext.UTF8, maptext.UTF16LE, maptext.UTF16BE} {
				for _, encoding := range []maptext.Encoding{{Charset: charset}, {Charset: charset, BOM: true}} {
					t.Run(name, func(t *testing.T) {
						got := mustParse(t, string(encoding.Encode([]maptext.Line{{Text: form(clean)}})))
						same(t, got, *want)
						if picture(got.Grid) != picture(want.Grid) {
							t.Errorf("in %+v, got\n%s", encoding, picture(got.Grid))
						}
					})
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(crypt)
	for _, c := range mistakes {
		f.Add(c.text)
	}
	for _, text := range worldCases(f) {
		f.Add(worldFiles(text)["a.map"])
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, findings, err := parse("a.map", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range findings {
			if finding.Line < 1 || finding.Column < 1 || strings.ContainsAny(finding.Text, "\x1b\r\n") {
				t.Errorf("bad finding %+v", finding)
			}
		}
		if len(findings) == 0 && !m.Grid.Walkable(m.Start) {
			t.Errorf("the start %v is not walkable", m.Start)
		}
	})
}
