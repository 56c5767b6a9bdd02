package maps

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/suggest"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/internal/worldfiles"
)

// Load reads a world from a folder of .map files, from a .zip of one, or from one
// file with any other ending, with the world.toml that lies there too. If they have
// mistakes in them, the error is a *ParseError for them all.
func Load(path string) (*World, error) {
	files, err := worldfiles.Find(path)
	if err != nil {
		return nil, err
	}
	return loadFiles(files)
}

// Builtin returns the world that comes with cango. Every call returns the same one.
func Builtin() *World { return builtin() }

// BuiltinFiles returns the built-in world's .map files, its world.toml and its subfolder of vaults.
func BuiltinFiles() fs.FS {
	folder, _ := fs.Sub(builtinFiles, "world") // fails only for a malformed name
	return folder
}

//go:embed world/*.map world/world.toml world/vaults/*.map
var builtinFiles embed.FS

var builtin = sync.OnceValue(func() *World {
	files := &worldfiles.Files{RulesFile: "world/world.toml", Open: func(name string) (io.ReadCloser, error) { return builtinFiles.Open(name) }}
	var globErr, readErr error
	files.Maps, globErr = fs.Glob(builtinFiles, "world/*.map")
	files.Rules, readErr = builtinFiles.ReadFile(files.RulesFile)
	w, err := loadFiles(files)
	if err := errors.Join(globErr, readErr, err); err != nil {
		panic("maps: the built-in world is broken: " + err.Error())
	}
	return w
})

var builtinVaults = sync.OnceValue(func() map[string][]byte {
	vaults := map[string][]byte{}
	files, _ := fs.Glob(builtinFiles, "world/vaults/*.map") // what is embedded can be listed and read
	for _, file := range files {
		vaults[path.Base(file)], _ = builtinFiles.ReadFile(file)
	}
	return vaults
})

func loadFiles(files *worldfiles.Files) (*World, error) {
	maps, mistakes, err := parseFiles(files)
	if err != nil {
		return nil, err
	}
	findings := slices.Concat(mistakes...)
	if files.Rules != nil {
		book := ledger{file: files.RulesFile}
		book.addRemarks(rules.Read(files.Rules, nil).Faults, false, maps)
		findings = append(findings, book.sorted()...)
	}
	if len(findings) > 0 {
		return nil, &ParseError{findings}
	}
	w, err := NewWorld(maps...)
	if err != nil {
		return nil, err
	}
	return w.WithRules(files.Rules).WithVaults(files.Vaults), nil
}

// maxPackedCells bounds the maps of an archive together, as maxThings does too.
// Rows may be short, so a few kilobytes can draw the largest grid.
const maxPackedCells = 4 * grid.MaxSide * grid.MaxSide

// parseFiles returns a world's maps, and the mistakes of each.
func parseFiles(files *worldfiles.Files) (maps []*Map, mistakes [][]Finding, err error) {
	cells, things := 0, 0
	for _, file := range files.Maps {
		m, findings, err := parseFile(files, file)
		if err != nil {
			return nil, nil, err
		}
		if m.Grid != nil {
			cells, things = cells+m.Grid.Width()*m.Grid.Height(), things+len(wiring.Of(m).Things)
		}
		if files.Packed && (cells > maxPackedCells || things > maxThings) {
			return nil, nil, fmt.Errorf("with %s, the archive's maps have over %d cells or %d things; serve a world that large from a folder", file, maxPackedCells, maxThings)
		}
		maps, mistakes = append(maps, m), append(mistakes, findings)
	}
	return maps, mistakes, nil
}

func parseFile(files *worldfiles.Files, file string) (*Map, []Finding, error) {
	f, err := files.Open(file)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot open the map: %w", err)
	}
	defer func() { _ = f.Close() }() // only read, so nothing is lost
	return parse(file, f)
}

// addRemarks records what the rules have said of a file.
func (l *ledger) addRemarks(remarks []rules.Remark, warning bool, world []*Map) {
	for _, r := range remarks {
		if r.Roomless != nil {
			r.Text += "; " + whichRoom(r.Roomless, world)
		}
		l.record(lineAt(r.Line, 1), warning, "rules", r.Text)
	}
}

// whichRoom is the mend for a quest that names no room.
func whichRoom(q *rules.Quest, world []*Map) string {
	var rooms []string
	for _, m := range sortedByName(world) {
		for t := range wiring.Of(m).Possible() {
			if t.Kind == wiring.Monster && t.Name == q.Kill || t.Kind == wiring.NPC && t.Name == q.Talk {
				rooms = append(rooms, quote(m.Name))
				break
			}
		}
	}
	if len(rooms) == 0 {
		return `add room = "NAME", for the map in which it is done`
	}
	return fmt.Sprintf("%s is in %s, so add room = %s", quote(q.Kill+q.Talk), suggest.Either(rooms), rooms[0])
}
