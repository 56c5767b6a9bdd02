package maps

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/test/promise"
	"github.com/cango/cango/internal/wiring"
)

// fromRelease1 returns a file as release 1 had it.
func fromRelease1(t *testing.T, path string) []byte {
	t.Helper()
	text, err := exec.Command("git", "show", "cfcca0c607663388a2d0098d870b45037be1ef48:"+path).Output()
	if err != nil {
		t.Skip("release 1 is not in this history:", err)
	}
	return text
}

func TestRelease1sExportedWorldKeepsItsStory(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for _, name := range []string{"arena", "cavern", "crypt", "forest", "keep", "throne", "town"} {
		files[name+".map"] = string(fromRelease1(t, "maps/world/"+name+".map"))
	}
	world, err := Load(folder(t, files))
	if err != nil {
		t.Fatal(err)
	}
	wanted := []string{"Old Fang", "Abbot Marrow", "Furnace", "Castellan", "Bone King"}
	var stories [][]string
	for _, host := range [][]byte{nil, fromRelease1(t, "internal/rules/rules.toml")} {
		if findings := checkInMemory(t, Checker{Rules: host}, files); len(findings) > 0 {
			t.Error(findings)
		}
		tuning, err := rules.Load(nil, host)
		if err != nil || len(tuning.Warnings) > 0 {
			t.Fatal(tuning, err)
		}
		var story, chiefs []string
		for _, q := range tuning.Story.Playable(func(name string) *wiring.Room {
			if m := world.Map(name); m != nil {
				return wiring.Of(m)
			}
			return nil
		}) {
			story = append(story, q.ID+q.Lacking)
			if kind := tuning.Monsters[q.Kill]; kind != nil && slices.Contains(wanted, kind.Name) {
				chiefs = append(chiefs, kind.Name)
			}
		}
		if len(story) != 52 || !slices.Equal(slices.Compact(chiefs), wanted) {
			t.Errorf("it has %d quests, and the chiefs %q", len(story), chiefs)
		}
		stories = append(stories, story)
	}
	if !slices.Equal(stories[0], stories[1]) {
		t.Errorf("the story is %q, and by release 1's rules %q", stories[0], stories[1])
	}
}

func TestEveryReleasesMapsCheckClean(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{"world", "world.zip"} {
		promise.Each(t, "../testdata", pattern, func(t *testing.T, path string) {
			host, err := os.ReadFile(filepath.Join(filepath.Dir(path), "rules.toml"))
			if err != nil {
				t.Fatal(err)
			}
			wantClean(t, path, host)
		})
	}
	promise.Each(t, "../testdata", "floors/*.map", func(t *testing.T, path string) {
		wantClean(t, path, []byte("[player]\nteleport_cells = 4")) // which their islands were drawn for
	})
}

func wantClean(t *testing.T, path string, host []byte) {
	reports, err := Checker{Rules: host}.Check(path)
	if err != nil || len(reports) == 0 {
		t.Fatal(reports, err)
	}
	for _, r := range reports {
		for _, f := range r.Findings {
			// That cellar keeps its monsters walled in.
			if f.Code != "unreachable" || !strings.Contains(f.String(), filepath.FromSlash("release-1/world/cellar.map")) {
				t.Error(f)
			}
		}
	}
}

func TestEveryBuiltinMonsterStillFitsOneCell(t *testing.T) {
	t.Parallel()
	for id := range rules.Default().Monsters {
		if r := (Checker{}).CheckText("a.map", []byte(with("monster = '"+id+"'", "@1")), nil); len(r.Findings) > 0 && !strings.HasPrefix(id, rules.DeepPrefix) {
			t.Error(r.Findings)
		}
	}
}
