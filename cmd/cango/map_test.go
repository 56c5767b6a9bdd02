package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cango/cango/maps"
)

// outsideMaps holds other projects' maps, with their sizes and distances. They
// are not ours to ship.
const outsideMaps = "../../../shared/maps"

// outsideTable returns the rows of a table there, without its heading.
func outsideTable(t *testing.T, name string) [][]string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(outsideMaps, name))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the outside maps are not here")
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = '\t'
	rows, readErr := reader.ReadAll()
	if err := errors.Join(err, readErr); err != nil || len(rows) < 2 {
		t.Fatalf("%s has %d rows: %v", name, len(rows), err)
	}
	return rows[1:]
}

func runMapCommand(t *testing.T, args ...string) []byte {
	t.Helper()
	var out, log bytes.Buffer
	cmd := mapCommand()
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(&log)
	if err := cmd.Execute(); err != nil {
		t.Fatalf("%v: %v\n%s%s", args, err, &out, &log)
	}
	return out.Bytes()
}

func TestOutsideMapsImport(t *testing.T) {
	t.Parallel()
	paths := outsideTable(t, "paths.tsv")
	for _, want := range outsideTable(t, "expected.tsv") {
		t.Run(want[0], func(t *testing.T) {
			t.Parallel()
			out := filepath.Join(t.TempDir(), "a.map")
			runMapCommand(t, "import", filepath.Join(outsideMaps, want[0]), "-o", out, "--walls", want[1])
			checkCounts(t, out, want[2:])

			world, err := maps.Load(out)
			if err != nil {
				t.Fatal(err)
			}
			for _, p := range paths {
				if p[0] != want[0] {
					continue
				}
				from, errFrom := parseCell(p[1] + "," + p[2])
				to, errTo := parseCell(p[3] + "," + p[4])
				if got := fewestSteps(world.First().Grid, from, to); strconv.Itoa(got) != p[5] || errFrom != nil || errTo != nil {
					t.Errorf("%v: got %d steps", p, got)
				}
			}
		})
	}
}

func TestOutsideLayeredMapsImport(t *testing.T) {
	t.Parallel()
	for _, want := range outsideTable(t, "tiled/expected.tsv") {
		t.Run(want[0], func(t *testing.T) {
			t.Parallel()
			out := filepath.Join(t.TempDir(), "a.map")
			args := []string{"import", filepath.Join(outsideMaps, "tiled", want[0]), "-o", out}
			if want[1] != "" {
				args = append(args, "--layer", want[1])
			}
			runMapCommand(t, args...)
			checkCounts(t, out, want[2:])
		})
	}
}

func checkCounts(t *testing.T, file string, want []string) {
	t.Helper()
	var got mapJSON
	if err := json.Unmarshal(runMapCommand(t, "check", file, "--json"), &got); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint([]int{got.Width, got.Height, got.Walkable, got.Regions}); got != fmt.Sprint(want) {
		t.Errorf("width, height, walkable and regions are %s, want %v", got, want)
	}
}

// zipFolder is the scripts' zip FOLDER FILE, which packs the files of a folder.
func zipFolder(ts *testscript.TestScript, _ bool, args []string) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	ts.Check(errors.Join(w.AddFS(os.DirFS(ts.MkAbs(args[0]))), w.Close()))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), archive.Bytes(), 0o600))
}
