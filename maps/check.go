package maps

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cango/cango/internal/rules"
)

// Report is what a check found out about one map.
type Report struct {
	File string
	// Map is as much of the map as could be made out, or nil if no grid could
	// be read. It is fit to play only if Err returns nil.
	Map *Map
	// Walkable counts the cells that can be stood on, and Regions the
	// 4-connected stretches that they form. Both go by terrain alone.
	Walkable, Regions int
	// Findings holds the errors and the warnings, in the order of the file.
	Findings []Finding
}

// Err returns the findings that are errors as a *ParseError, or nil if there are none.
func (r Report) Err() error {
	errs := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Warning })
	if len(errs) == 0 {
		return nil
	}
	return &ParseError{errs}
}

// Checker finds what would keep maps from being played, or from being played
// in full. The zero value judges by the built-in rules.
type Checker struct {
	// Rules is a host's rules file, to be laid over the built-in one, or nil.
	Rules []byte
}

// Check reports on a file, or on each map of a folder as one world. Mistakes in
// the maps are findings; the error is for unreadable files and faulty rules.
//
// A file's portals to other rooms are judged against the .map files beside it.
func (c Checker) Check(path string) ([]Report, error) {
	tuning, err := c.tuning()
	if err != nil {
		return nil, err
	}
	files, err := mapFiles(path)
	if err != nil {
		return nil, err
	}
	inspections := make([]inspection, len(files))
	world := make([]*Map, len(files))
	for i, file := range files {
		m, findings, err := parseFile(file, openOnDisk)
		if err != nil {
			return nil, err
		}
		world[i] = m
		inspections[i] = inspection{ledger: ledger{file: file, findings: findings}, m: m, rules: tuning, world: world}
	}
	if only := &inspections[0]; only.file == path {
		only.alone, only.world = true, worldOf(only.m, neighbours(only.m))
	}
	reports := make([]Report, len(files))
	for i := range inspections {
		reports[i] = inspections[i].run()
	}
	return reports, nil
}

// CheckText reports on a map that need not be saved, among the other maps of
// its world. It stands in for any of those that has its name.
func (c Checker) CheckText(file string, text []byte, others []*Map) Report {
	m, findings, _ := parse(file, bytes.NewReader(text)) // reading from memory cannot fail
	in := inspection{ledger: ledger{file: file, findings: findings}, m: m, world: worldOf(m, others)}
	var err error
	if in.rules, err = c.tuning(); err != nil {
		in.rules = rules.Default()
		in.add(lineAt(1, 1), "rules", err.Error())
	}
	return in.run()
}

func (c Checker) tuning() (*rules.Rules, error) {
	if len(c.Rules) == 0 {
		return rules.Default(), nil
	}
	tuning, err := rules.Load(c.Rules)
	if err != nil {
		return nil, fmt.Errorf("the rules file has a mistake: %w", err)
	}
	return tuning, nil
}

// worldOf returns m and those of others that it does not stand in for.
func worldOf(m *Map, others []*Map) []*Map {
	return append(slices.DeleteFunc(slices.Clone(others), func(o *Map) bool { return o == nil || o.Name == m.Name }), m)
}

// neighbours returns the maps in the folder of m, if it has a portal that leads
// out. They were not asked for, so one that cannot be read is left out.
func neighbours(m *Map) []*Map {
	if !slices.ContainsFunc(m.Portals, func(p Portal) bool { return p.To != m.Name }) {
		return nil
	}
	files, _ := mapFiles(filepath.Dir(m.source.file))
	var found []*Map
	for _, file := range files {
		if roomName(file) == m.Name {
			continue
		}
		if other, _, err := parseFile(file, openOnDisk); err == nil {
			found = append(found, other)
		}
	}
	return found
}

// inspection is the check of one parsed map. Its ledger starts with the
// parser's findings.
type inspection struct {
	ledger
	m     *Map
	rules *rules.Rules
	// world holds m and the other rooms. A broken one may have no grid.
	world []*Map
	// alone says that m is played by itself, and the others only lie beside it.
	alone bool
}

func (in *inspection) run() Report {
	report := Report{File: in.file}
	if in.m.Grid != nil {
		report.Map = in.m
		for r := range regions(in.m.Grid) {
			report.Regions++
			report.Walkable += r.size
		}
		// A glyph that was not understood leaves a hole, which would seem to
		// cut off what lies behind it.
		if len(in.findings) == 0 {
			in.checkReach()
		}
		in.checkLegend()
		if !in.alone {
			in.checkPlaceInWorld()
		}
	}
	report.Findings = in.sorted()
	return report
}

// room returns the first map with the given name, or nil.
func (in *inspection) room(name string) *Map {
	if i := slices.IndexFunc(in.world, func(m *Map) bool { return m.Name == name }); i >= 0 {
		return in.world[i]
	}
	return nil
}

// checkPlaceInWorld reports a room that clashes with another, or has no way in.
func (in *inspection) checkPlaceInWorld() {
	m := in.m
	if twin := in.room(m.Name); twin != m {
		in.add(lineAt(1, 1), "same-name", fmt.Sprintf("%s is the room %s too; rename one of the two files", twin.source.file, quote(m.Name)))
		return
	}
	first := (&World{sortedByName(in.world)}).First()
	if first == m {
		return
	}
	if m.First {
		front := &m.source.front
		in.warn(front.locate(front.root.Field("start").KeyOffset), "several-starts",
			fmt.Sprintf("%s says start = true too, and wins because it is first by name; keep it in one map only", quote(first.Name)))
	}
	// A map that could not be read may well hold the portal.
	mayLeadHere := func(other *Map) bool {
		return other != m && (other.Grid == nil || slices.ContainsFunc(other.Portals, func(p Portal) bool { return p.To == m.Name }))
	}
	if !slices.ContainsFunc(in.world, mayLeadHere) {
		in.warn(lineAt(1, 1), "no-way-in",
			fmt.Sprintf(`no portal leads to this room, and players begin in %s; draw one there, with "1" = { portal = %q } in its legend`, quote(first.Name), m.Name))
	}
}
