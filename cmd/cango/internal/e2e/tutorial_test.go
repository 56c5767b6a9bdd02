package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cango/cango/maps"
)

// tutorial writes the files of docs/worlds.md into a folder, with some words replaced.
func tutorial(t *testing.T, oldNew ...string) string {
	page, err := os.ReadFile("../../../../docs/worlds.md")
	check(t, err)
	dir := t.TempDir()
	for _, file := range regexp.MustCompile("(?s)`errand/([a-z.]+)`:\\s+```toml\\s+(.*?)```").FindAllStringSubmatch(string(page), -1) {
		check(t, os.WriteFile(filepath.Join(dir, file[1]), []byte(strings.NewReplacer(oldNew...).Replace(file[2])), 0o600))
	}
	return dir
}

func findingsIn(t *testing.T, dir string) (text string) {
	reports, err := maps.Checker{}.Check(dir)
	check(t, err)
	for _, r := range reports {
		for _, f := range r.Findings {
			text += f.Text + "\n"
		}
	}
	return text
}

func TestTheTutorialsAdventureCanBePlayed(t *testing.T) {
	t.Parallel()
	dir := tutorial(t)
	if found := findingsIn(t, dir); found != "" {
		t.Fatal(found)
	}
	file := filepath.Join(t.TempDir(), "strong.toml")
	check(t, os.WriteFile(file, []byte("[class.knight]\nhp = 9999\ndamage = 999\nattack = { shape = 'ring', reach = 8 }"), 0o600))
	h := &hero{robot: spawn(t, t.TempDir(), "--maps", dir, "--rules", file).robot("ann")}
	h.playUntil("Find the key in the cellar")
	h.do("goto 0 1", "goto 10 2", "move left", "move left", "move left", "goto 6 1", "move down")
	h.playUntil("The Hermit is smiling. It is dreadful.")
}

func TestTheTutorialsMistakeIsFound(t *testing.T) {
	t.Parallel()
	dir := tutorial(t, `chest = ["brass_key"]`, `chest = []`, `chest = ["teeth"]`, `chest = ["teeth", "brass_key"]`)
	if found := findingsIn(t, dir); !strings.Contains(found, "the Brass Key is behind the door that it opens") {
		t.Errorf("the check finds %q", found)
	}
}
