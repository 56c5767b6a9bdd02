package maps

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/cango/cango/maps/internal/importers"
)

const onePush = "#####\n#@$.#\n#####\n"

// puzzleFiles holds collections, with each room's title and grid or else a part of the error.
var puzzleFiles = []struct{ name, text, level, want string }{
	{"numbers are no titles", "; 1\n\n" + onePush + "\n; 2\n\n" + onePush, "", "Level 1 #####/#@O_#/##### Level 2 #####/#@O_#/#####"},
	{"titles before and after", ":: notes\nBy Ren\xe9\n\n; \"Hall\"\n" + onePush + "Author: Ann\nSolution\nR\n\n#2\n" + onePush + "Title: Yard \"B\"\n", "",
		`Level 1: Hall #####/#@O_#/##### Level 2: Yard "B" #####/#@O_#/#####`},
	{"a chosen title", "Hall\n" + onePush + "\nYard\n######\n#@$ .#\n######", "yard", "Level 1: Yard ######/#@O._#/######"},
	{"a chosen number", onePush + "\n######\n#@$ .#\n######", "2", "Level 1 ######/#@O._#/######"},
	{"runs", "--3#|3#-#|#pb.#|2(2#)#|", "", "Level 1 --###/###.#/#@O_#/#####"},
	{"a start on a goal", "######\n#+$  #\n#$  .#\n#  * #\n######", "", "Level 1 ######/#@O..#/#O.._#/#..*.#/######"},
	{"scenery", "########\n\n * . #\n-\n" + onePush, "", "Level 1 -#---#/-/#####/#@O_#/#####"},
	{"solved at the start", "#####\n#@* #\n#   #\n#####", "", "Level 1 #####/#@*.#/#...#/#####"},
	{"no level", "Title: none", "", "no Sokoban level"},
	{"no such level", onePush, "2", "from 1 to 1"},
	{"no player", onePush + "\n#####\n# $.#\n#####", "", "5:1: error: this Sokoban level has 0 players"},
	{"a box too many", "######\n#@$$.#\n######", "", "2 boxes and 1 goals"},
	{"a slip", "#####\n#@$.#\n##x##", "", `3:3: error: "x" is not a square`},
	{"a tab", "#####\n#@$.#\n#\t#\n#####", "", `3:2: error: "\t" is not a square`},
	{"an open bracket", "3(#@$.#", "", "brackets"},
	{"endless runs", "9999(9999(9999#))@$.#", "", "squares; split it"},
}

func TestImportSokoban(t *testing.T) {
	t.Parallel()
	for _, c := range puzzleFiles {
		imported, err := importFrom("a.sok", strings.NewReader(c.text), importers.Options{Level: c.level})
		if err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %s", c.name, err, c.want)
			}
			continue
		}
		var got []string
		for _, r := range checkRooms(t, imported) {
			text := string(imported.Rooms[r.Map.Name+".map"])
			rows := strings.Fields(text[strings.LastIndex(text, "+++")+3:])
			got = append(got, r.Map.Title, strings.Join(rows, "/"))
			if start, _ := r.Map.Find("@"); r.Map.Start != start || len(r.Findings) > 0 {
				t.Errorf("%s: starts at %v, with %v", c.name, r.Map.Start, r.Findings)
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func checkRooms(t *testing.T, imported Imported) []Report {
	t.Helper()
	files := map[string]string{}
	for name, text := range imported.Rooms {
		files[name] = string(text)
	}
	reports, err := Checker{}.Check(folder(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return reports
}

func TestOutsidePuzzlesCheckClean(t *testing.T) {
	t.Parallel()
	const outside = "../../shared/maps/sokoban/boxoban_test_000.xsb" // not ours to ship
	if _, err := os.Stat(outside); err != nil {
		t.Skip("the outside maps are not here")
	}
	imported, err := Importer{}.Import(outside)
	if err != nil || len(imported.Rooms) != 5 {
		t.Fatalf("got %d rooms, %v", len(imported.Rooms), err)
	}
	for _, r := range checkRooms(t, imported) {
		for _, f := range r.Findings {
			t.Error(f)
		}
	}
}

func FuzzImportSokoban(f *testing.F) {
	for _, c := range puzzleFiles {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		imported, _ := importFrom("a.sok", strings.NewReader(text), importers.Options{})
		for name, room := range imported.Rooms {
			m, err := Parse(name, bytes.NewReader(room))
			if err != nil {
				t.Fatalf("%v in\n%s", err, room)
			}
			if start, _ := m.Find("@"); m.Start != start {
				t.Errorf("it starts at %v in\n%s", m.Start, room)
			}
		}
	})
}
