package maps

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// verdict returns each finding's severity and code, and its cell if it has one.
func verdict(r Report) string {
	var all []string
	for _, f := range r.Findings {
		s := "error " + f.Code
		if f.Warning {
			s = "warning " + f.Code
		}
		if f.OnGrid {
			s += " " + f.Cell.String()
		}
		all = append(all, s)
	}
	return strings.Join(all, "; ")
}

// with returns a map in which the glyph 1 means what the TOML says, on line 3.
func with(toml, rows string) string { return "+++\n[legend]\n1 = { " + toml + " }\n+++\n" + rows }

func TestCheck(t *testing.T) {
	t.Parallel()
	const loop, npc = `portal = "a"`, `npc = "Ann"`
	for _, c := range []struct{ name, text, want, says string }{
		{"a jump", "@~$", "", ""},
		{"a teleport", "@~~~$", "", ""},
		{"too far", ".@~~~~$", "warning unreachable 6,0; warning unreachable 6,0", "the gold"},
		{"two leaps", "@~~~.~$", "", ""},
		{"no leap through a wall", "@.#...", "warning unreachable 3,0", "3 cells of floor"},
		{"a sealed monster", "@.#.s", "warning unreachable 3,0; warning unreachable 4,0", "the skeleton"},
		{"a sealed NPC", with(npc, "@.#1"), "warning unreachable 3,0", `"Ann"`},
		{"over an NPC", with(npc, "@1."), "", ""},
		{"a walled start", "###\n#@#\n###", "error trapped 1,1", "no way off"},
		{"a start that an NPC blocks", with(npc, "#@1#"), "error trapped 1,0", "no way off"},
		{"a start on a portal", with(loop, "#1#"), "error trapped 1,0", "no free floor"},
		{"only walls", "##\n##", "error no-floor 0,0", "no cell"},
		{"a hole hides nothing else", "@.?..", "error unknown-glyph 2,0", "define it"},
		{"a sealed portal", with(loop, "@.#1"), "error unreachable-portal 3,0", "at 3,0"},
		{"a thick gate", with(loop, "@.111111"), "", ""},
		{"floor behind a gate", with(loop, "@.11111."), "warning unreachable 7,0", "the cell of floor"},
		{"an arrival opens a region", with(loop+`, at = "/"`, "@1#/.$"), "", ""},
		{"a walled arrival", with(loop+`, at = "/"`, "@1#/#"), "error trapped 3,0", `arrival cell for "/"`},
		{"an arrival on either side of a tree", with(loop+`, at = "T"`, "1@.T.#"), "error trapped 4,0", "no way off"},
		{"no glyph to arrive at", with(loop+`, at = "2"`, "@1"), "error portal 1,0", `no glyph "2"`},
		{"a portal to nowhere", with(`portal = "cave"`, "@1"), "error portal 1,0", "save a map as cave.map"},
		{"a portal to a file", with(`portal = "a.map"`, "@1"), "error portal 1,0", `drop .map, and write "a"`},
		{"an unused entry", with(`portal = "cave"`, "@."), "warning portal", "nowhere"},
		{"a monster", with(`monster = "skelton"`, "@1"), "error unknown-monster 1,0", `did you mean "skeleton"?`},
		{"an item", with(`item = "potoin"`, "@1"), "error unknown-item 1,0", `did you mean "potion"?`},
		{"wares", with(npc+`, sells = ["potion", "potoin"]`, ".@1"), "error unknown-item 2,0", `did you mean "potion"?`},
		{"a patrol in a wall", with(`monster = "golem", patrol = [[0, 0], [2, 0]]`, "@1#"), "error patrol 2,0", "(wall)"},
		{"a patrol off the map", with(`monster = "golem", patrol = [[0, 7]]`, "@1"), "error patrol 1,0", "off the map"},
	} {
		r := Checker{}.CheckText("a.map", []byte(c.text), nil)
		if got := verdict(r); got != c.want || !strings.Contains(fmt.Sprint(r.Findings), c.says) {
			t.Errorf("%s: got %q, want %q with %q\n%v", c.name, got, c.want, c.says, r.Findings)
		}
		if failed := r.Err() != nil; failed != strings.Contains(c.want, "error") {
			t.Errorf("%s: Err is %v", c.name, r.Err())
		}
	}
}

func TestLoneRoomIsNotToldToLeadToItself(t *testing.T) {
	t.Parallel()
	r := Checker{}.CheckText("a.map", []byte(with(`portal = "cave"`, "@1")), nil)
	if len(r.Findings) != 1 || !strings.HasSuffix(r.Findings[0].Text, "save a map as cave.map beside this one") {
		t.Errorf("got %v", r.Findings)
	}
}

func TestCheckWorld(t *testing.T) {
	t.Parallel()
	dir := folder(t, map[string]string{
		"a.map": "+++\nstart = true\nlegend.1 = { portal = 'b', at = '/' }\n+++\n@1",
		"b.map": with(`portal = "a"`, "@.#/.1"),
		"c.map": front("start = true"),
		"d.txt": with(`portal = "e"`, "@1"),
	})
	for path, want := range map[string][]string{
		".":     {"", "", "warning no-way-in; warning several-starts"},
		"b.map": {"warning outside-world 5,0"},
		"c.map": {""},
		"d.txt": {"error portal 1,0"},
	} {
		reports, err := Checker{}.Check(filepath.Join(dir, path))
		var got []string
		for _, r := range reports {
			got = append(got, verdict(r))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", path, got, err, want)
		}
	}
}

func TestBrokenRoomIsTheOnlyOneBlamed(t *testing.T) {
	t.Parallel()
	reports, err := Checker{}.Check(folder(t, map[string]string{"a.map": with(`portal = "b", at = "2"`, "@1"), "b.map": "+++", "c.map": "@."}))
	if err != nil {
		t.Fatal(err)
	}
	if got := verdict(reports[0]) + verdict(reports[1]) + verdict(reports[2]); got != "error front-matter" || reports[1].Map != nil {
		t.Errorf("got %q, and the map %v", got, reports[1].Map)
	}
}

func TestTextStandsInForItsSavedSelf(t *testing.T) {
	t.Parallel()
	saved := mustParse(t, "@./")
	r := Checker{}.CheckText("room.map", []byte(with(`portal = "room", at = "/"`, "@1")), []*Map{saved, nil})
	if got := verdict(r); got != "error portal 1,0" {
		t.Errorf("got %q", got)
	}
}

func TestHostRules(t *testing.T) {
	t.Parallel()
	text := []byte(with(`monster = "dodo"`, "@1"))
	const dodo = "monster.dodo = { name = 'Dodo', hp = 5, speed = 4.0, leash = 5, respawn_ms = 1000 }"
	for file, want := range map[string]string{dodo: "", "dodo": "error rules"} {
		if r := (Checker{Rules: []byte(file)}).CheckText("a.map", text, nil); verdict(r) != want {
			t.Errorf("%s: got %v", file, r.Findings)
		}
	}
}

func TestWarningsNeverHideAnError(t *testing.T) {
	t.Parallel()
	r := Checker{}.CheckText("a.map", []byte(with(`portal = "a"`, "@."+strings.Repeat("#.", 500)+"#1")), nil)
	if got := verdict(r); len(r.Findings) != maxFindings+2 || !strings.HasSuffix(got, "warning too-many 103,0; error unreachable-portal 1003,0") {
		t.Errorf("got %s", got)
	}
}

func TestBuiltinWorldHasNoFindings(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, BuiltinFiles()); err != nil {
		t.Fatal(err)
	}
	reports, err := Checker{}.Check(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range reports {
		for _, f := range r.Findings {
			t.Error(f)
		}
	}
}

// randomRows draws up to 12 rows of up to 12 of the glyphs.
func randomRows(random *rand.Rand, glyphs string, ragged bool) []string {
	choices, width := []rune(glyphs), 1+random.IntN(12)
	rows := make([]string, 1+random.IntN(12))
	for y := range rows {
		if ragged {
			width = 1 + random.IntN(12)
		}
		for range width {
			rows[y] += string(choices[random.IntN(len(choices))])
		}
	}
	return rows
}

// playEveryMove returns the cells that the game's own rules let a player get to.
func playEveryMove(m *Map, kit rules.Kit) map[grid.Cell]bool {
	board := grid.NewBoard(m.Grid)
	for _, npc := range m.NPCs {
		board.Place(1, npc.Cell)
	}
	reached := map[grid.Cell]bool{}
	var visit func(grid.Cell)
	visit = func(c grid.Cell) {
		if reached[c] {
			return
		}
		reached[c] = true
		if slices.ContainsFunc(m.Portals, func(p Portal) bool { return p.Cell == c }) {
			return
		}
		for _, action := range []rules.Action{rules.Step, rules.Jump, rules.Teleport} {
			for _, d := range grid.Dirs() {
				body, _ := kit.Apply(rules.Body{Cell: c}, rules.Command{Intent: rules.Intent{Action: action, Dir: d}}, board)
				visit(body.Cell)
			}
		}
	}
	visit(m.Start)
	return reached
}

func TestReachAgreesWithTheGame(t *testing.T) {
	t.Parallel()
	const head = "+++\nlegend = { 1.portal = 'a', 2.npc = 'Ann' }\n+++\n@"
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := head + strings.Join(randomRows(random, "...~~~~#12", false), "\n")
		m, kit := mustParse(t, text), rules.Kit{Jump: 1, TeleportCells: random.IntN(7)}
		want, r := playEveryMove(m, kit), reach.NewSearch(m.Grid, wiring.Of(m), kit.TeleportCells)
		r.Spread(m.Start)
		for c := range reach.Flood(m.Start, m.Grid.Contains, reach.NewSet(m.Grid)) {
			if r.Reached.Has(c) != want[c] || r.CanLeave(m.Start) != (len(want) > 1) {
				t.Fatalf("seed %d, teleport %d: the game reaches %d cells; %v among them is %v\n%s", seed, kit.TeleportCells, len(want), c, want[c], text)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(crypt)
	for _, text := range worldCases(f) {
		f.Add(worldFiles(text)["a.map"])
	}
	f.Add(with(`portal = "a", at = "/"`, "@1#/.$\n~~s"))
	f.Add(with(`monster = "golem", patrol = [[0, 0], [2, 0]]`, "@1#"))
	f.Add(with(`npc = "Ann", sells = ["gold"]`, "@1."))
	f.Fuzz(func(t *testing.T, text string) {
		r := Checker{}.CheckText("a.map", []byte(text), []*Map{mustParse(t, front("start = true"))})
		for _, finding := range r.Findings {
			if finding.Line < 1 || finding.Column < 1 || finding.OnGrid && !r.Map.Grid.Contains(finding.Cell) {
				t.Errorf("bad finding %+v", finding)
			}
		}
		if _, err := Parse("a.map", strings.NewReader(text)); err != nil && r.Err() == nil {
			t.Errorf("the check passes a map that does not parse: %v", err)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	for _, side := range []int{1024, grid.MaxSide} {
		text := []byte("@" + strings.Repeat(strings.Repeat(".......~", side/8)+"\n", side)[1:])
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if r := (Checker{}).CheckText("a.map", text, nil); len(r.Findings) > 0 {
					b.Fatal(r.Findings)
				}
			}
		})
	}
}
