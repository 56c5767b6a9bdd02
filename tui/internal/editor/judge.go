package editor

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps"
)

// verdict is the result of one check.
type verdict struct {
	name string
	maps.Report
	// cells has where each thing is drawn, and far what it may be wired to beyond the map.
	cells map[rune][]grid.Cell
	far   wires
}

// judge checks one file among the others of its world.
func judge(name string, files shelf, tuning *rules.Rules) verdict {
	v, rooms, worldRules := verdict{name: name, cells: map[rune][]grid.Cell{}}, files.roomsBeside(name, true), files.text(worldfiles.RulesName)
	if name != worldfiles.RulesName {
		v.Report, v.far = maps.Checker{WorldRules: worldRules}.CheckText(checkedAs(name), files.text(name), rooms), farParts(roomName(name), rooms, tuning)
	}
	if err := files[worldfiles.RulesName].err; err != nil {
		v.Findings = append(v.Findings, maps.Finding{File: worldfiles.RulesName, Line: 1, Code: "rules", Text: err.Error()})
	}
	if v.Map != nil {
		for _, t := range wiring.Of(v.Map).Things {
			v.cells[t.Glyph] = append(v.cells[t.Glyph], t.Cell)
		}
		rooms = append(rooms, v.Map)
	}
	switch faultyRules := slices.ContainsFunc(v.Findings, func(f maps.Finding) bool { return f.Code == "rules" }); {
	case isVault(name) && !faultyRules:
		inVault := func(f maps.Finding) bool { return filepath.Base(filepath.Dir(f.File)) == worldfiles.VaultsName }
		v.Findings = worldFindings(nil, worldRules, map[string][]byte{path.Base(name): files.text(name)}, inVault)
	case !isVault(name) && worldRules != nil:
		// A map's own report has only a summary of what is wrong with the rules.
		v.Findings = slices.DeleteFunc(v.Findings, func(f maps.Finding) bool { return f.Code == "rules" })
		v.Findings = append(v.Findings, worldFindings(rooms, worldRules, nil, inWorldFile)...)
	}
	return v
}

// worldFindings returns those that are wanted of a whole world. One without rooms is lent a bare one.
func worldFindings(rooms []*maps.Map, worldRules []byte, vaults map[string][]byte, wanted func(maps.Finding) bool) (found []maps.Finding) {
	whole, err := maps.NewWorld(rooms...)
	if err != nil {
		bare, _ := maps.Parse(checkedAs("room.map"), strings.NewReader("@.")) // it has no mistake
		whole, _ = maps.NewWorld(bare)
	}
	reports, _ := maps.Checker{}.CheckWorld(whole.WithRules(worldRules).WithVaults(vaults)) // only a host's rules make it fail
	for _, r := range reports {
		found = append(found, slices.DeleteFunc(r.Findings, func(f maps.Finding) bool { return !wanted(f) })...)
	}
	return found
}

func inWorldFile(f maps.Finding) bool { return filepath.Base(f.File) == worldfiles.RulesName }
