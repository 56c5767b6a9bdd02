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
	session = "server/internal/session"
	room    = "server/internal/room"
	world   = "server/internal/world"
	rules   = "internal/rules"
	client  = "internal/client"
	wire    = "internal/wire"
	sshdoor = "cmd/cango/internal/sshdoor"
)

// lines is the way that imports run: a package never depends on one before it.
var lines = [][]string{
	{"cmd/cango", "cmd/cango/internal/host", "server", session, room, world, rules, "grid"},
	{"cmd/cango", "cmd/cango/internal/host", sshdoor, "tui", client, rules},
	{"cmd/cango", "maps"},
	{session, wire, "proto"},
	{client, wire},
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
	"cmd/cango": {"github.com/nats-io/nats-server", "internal/test/servicetest"},
	"server":    screens,
	client:      append([]string{"server"}, screens...),
	"tui":       {"server"},
	world:       network,
	rules:       network,
	"grid":      network,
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

// within reports whether a package is tree or beneath it. Those beneath net,
// such as net/url, only reach the network by importing net itself.
func within(path, tree string) bool {
	return path == tree || tree != "net" && strings.HasPrefix(strings.TrimPrefix(path, module)+"/", tree+"/")
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	packages := list(t, "-json=ImportPath,Dir,Deps", "./...")
	for _, line := range lines {
		for i, path := range line {
			p, ok := packages[module+path]
			if !ok {
				t.Errorf("there is no package %s", path)
			}
			for _, above := range line[:i] {
				if slices.Contains(p.Deps, module+above) {
					t.Errorf("%s depends on %s, which is above it", path, above)
				}
			}
		}
	}
	for tree, banned := range bans {
		for path, p := range packages {
			for _, ban := range banned {
				if within(path, tree) && slices.ContainsFunc(p.Deps, func(dep string) bool { return within(dep, ban) }) {
					t.Errorf("%s must not depend on %s", path, ban)
				}
			}
		}
	}
}
