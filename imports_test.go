// Package cango holds the tests of the code's shape: what may import what, and
// what the simulation may use.
package cango

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/cango/cango/"

// The packages below that have long paths.
const (
	world  = "server/internal/world"
	rules  = "internal/rules"
	client = "internal/client"
	wire   = "internal/wire"
)

// lines is the way that imports run: nothing in a folder depends on a folder before it.
var lines = [][]string{
	{"cmd", "server", "maps", "internal", "grid"},
	{"cmd", "tui", "maps", "internal", "proto"},
	{"server/internal/cluster", "server/internal/session", "server/internal/room", world},
	{"cmd/cango/internal/host", "cmd/cango/internal/sshdoor"},
	{client, "internal/replay", wire, rules, "internal/text"},
}

var (
	screens = []string{
		"tui", "internal/screen", "charm.land",
		"github.com/charmbracelet/bubbletea", "github.com/charmbracelet/bubbles",
		"github.com/charmbracelet/lipgloss", "github.com/charmbracelet/ultraviolet",
	}
	network = []string{"proto", wire, "net", "crypto/tls", "google.golang.org/protobuf", "github.com/hashicorp/yamux"}
)

// bans lists what a package, and those beneath it, must not depend on by any route.
var bans = map[string][]string{
	"cmd":    {"github.com/nats-io/nats-server", "internal/test"},
	"server": screens,
	client:   screens,
	"tui":    {"server"},
	world:    network,
	rules:    network,
	"grid":   network,
}

// listing is what go list says of a package.
type listing struct {
	ImportPath, Name, Dir, Export string
	GoFiles, Deps                 []string
}

// list returns packages by their import paths.
func list(t *testing.T, args ...string) map[string]listing {
	t.Helper()
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]listing{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listing
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		// The test cache knows only of what this process reads itself.
		if _, err := os.ReadDir(p.Dir); err != nil {
			t.Fatal(err)
		}
		all[p.ImportPath] = p
	}
	return all
}

// within reports whether a package is a folder of this module or beneath one, or
// else has that import path. Those beneath net, such as net/url, only reach the
// network by importing net itself.
func within(path, tree string) bool {
	path, ours := strings.CutPrefix(path, module)
	if !ours && !strings.ContainsAny(tree, "./") {
		return path == "net" && tree == "net" // the standard library has a maps and an internal of its own
	}
	return strings.HasPrefix(path+"/", tree+"/")
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	packages := list(t, "-json=ImportPath,Dir,Deps", "./...")
	forbid := func(folder string, banned []string) {
		found := false
		for path, p := range packages {
			if !within(path, folder) {
				continue
			}
			found = true
			for _, ban := range banned {
				if slices.ContainsFunc(p.Deps, func(dep string) bool { return within(dep, ban) }) {
					t.Errorf("%s must not depend on %s", path, ban)
				}
			}
		}
		if !found {
			t.Errorf("there is no package in %s", folder)
		}
	}
	for _, line := range lines {
		for i, folder := range line {
			forbid(folder, line[:i])
		}
	}
	for folder, banned := range bans {
		forbid(folder, banned)
	}
}
