package maps

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// things is a world.toml with something to find and something to fight. It takes three lines.
const things = `item.bone_key = { name = "Bone Key", kind = "key" }
item.amulet = { name = "Amulet", kind = "token" }
monster.crab = { like = "skeleton", name = "Crab", glyph = "c", colour = "red", size = 2 }
`

// worldFiles reads files from under their "-- name --" lines. What comes before those is a.map, and world.toml begins with things.
func worldFiles(text string) map[string]string {
	archive := txtar.Parse([]byte(strings.TrimPrefix(text, "\n")))
	files := map[string]string{"a.map": string(archive.Comment), "world.toml": things}
	for _, f := range archive.Files {
		files[f.Name] += string(f.Data)
	}
	return files
}

func transcript(findings []Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, f.Code+" "+f.String())
	}
	return strings.Join(lines, "\n")
}

// worldCases holds small worlds, each with the findings that it gives after a "-- want --" line. A sound one has none.
func worldCases(t testing.TB) map[string]string {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.txt")
	cases := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, each := range strings.Split("\n"+strings.ReplaceAll(string(text), "\r\n", "\n"), "\n== ")[1:] {
			title, world, _ := strings.Cut(each, "\n")
			cases[strings.TrimSuffix(filepath.Base(name), ".txt")+"/"+title] = world
		}
	}
	if len(cases) == 0 {
		t.Fatal("there are no worlds in testdata")
	}
	return cases
}

func TestWorlds(t *testing.T) {
	t.Parallel()
	for name, text := range worldCases(t) {
		t.Run(name, func(t *testing.T) {
			world, want, _ := strings.Cut(text, "-- want --\n")
			files := worldFiles(world)
			checker := Checker{Rules: []byte(files["host.toml"]), RulesFile: "host.toml"}
			delete(files, "host.toml")
			if got := transcript(checkInMemory(t, checker, files)); got != strings.TrimSpace(want) {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestGivingUpIsAWarningAtTheStart(t *testing.T) {
	t.Parallel()
	// The work on a condition goes by the square of its length.
	long := strings.Repeat(strings.Repeat("'a',", 1000)+"\n", 30)
	got := transcript(checkInMemory(t, Checker{}, worldFiles(fmt.Sprintf("+++\nlegend.L.lever = 'a'\nlegend.D = { door = 'Gate', when = [%s] }\n+++\n.@.DL", long))))
	const want = "gave-up a.map:35:2: warning: this world is too intricate to follow, so the check gave up on its doors, portals and quests; split the rooms that have the most"
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestOneMapIsJudgedWithTheQuestsThatSetItsSignals(t *testing.T) {
	t.Parallel()
	dir := folder(t, worldFiles(`
+++
legend.D = { door = "Gate", when = "open" }
+++
@.D.
-- b.map --
+++
start = true
legend.H.npc = "Hermit"
legend.1.portal = "a"
+++
H@.1
-- world.toml --
story.quest = [
  { id = "ask", goal = "Ask", room = "b", talk = "Hermit" },
  { id = "go", goal = "Go", room = "a", do = "jump", sets = "open" },
]`))
	reports, err := Checker{}.Check(filepath.Join(dir, "a.map"))
	if err != nil || len(reports) != 1 || verdict(reports[0]) != "warning dead-end 0,0" {
		t.Errorf("got %v, %v", reports, err)
	}
}

func FuzzCheckWorld(f *testing.F) {
	for _, text := range worldCases(f) {
		files := worldFiles(text)
		f.Add(files["a.map"], files["b.map"], files["world.toml"])
	}
	f.Fuzz(func(t *testing.T, a, b, rules string) {
		files := map[string]string{"a.map": a, "world.toml": rules}
		if b != "" {
			files["b.map"] = b
		}
		findings := checkInMemory(t, Checker{}, files)
		for _, f := range findings {
			if f.Line < 1 || f.Column < 1 || f.Text == "" || strings.ContainsAny(f.Text, "\x1b\r\n") {
				t.Errorf("bad finding %+v", f)
			}
		}
		if again := checkInMemory(t, Checker{}, files); transcript(again) != transcript(findings) {
			t.Errorf("a second check finds\n%s\nafter\n%s", transcript(again), transcript(findings))
		}
	})
}
