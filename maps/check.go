package maps

import (
	"bytes"
	"errors"
	"path"
	"path/filepath"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/worldfiles"
)

// Report is what a check found out about one map.
type Report struct {
	File string
	// Map is as much of the map as could be made out, or nil if no grid could
	// be read or File is not a map. It is fit to play only if Err returns nil.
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
	// Rules is a host's rules file, to be laid over the built-in one and the world's,
	// or nil. RulesFile is what to call it in a report on its quests.
	Rules     []byte
	RulesFile string
	// WorldRules is the world.toml by which CheckText judges, or nil.
	WorldRules []byte
}

// Check reports on a file, or on each map of a folder or a .zip as one world. Further
// reports, with no Map, follow if there are findings in world.toml, in the quests of
// Rules or in a vault. Mistakes are findings; the error is for unreadable files and faulty Rules.
//
// A file is judged among the .map files and the world.toml beside it.
func (c Checker) Check(path string) ([]Report, error) {
	files, err := worldfiles.Find(path)
	if err != nil {
		return nil, err
	}
	return c.checkFiles(files)
}

func (c Checker) checkFiles(files *worldfiles.Files) ([]Report, error) {
	s, err := c.newSurvey(files.RulesFile, files.Rules)
	if err != nil {
		return nil, err
	}
	var mistakes [][]Finding
	if s.world, mistakes, err = parseFiles(files); err != nil {
		return nil, err
	}
	inspections := make([]*inspection, len(s.world))
	for i, m := range s.world {
		inspections[i] = s.inspect(m, mistakes[i])
	}
	if files.Alone {
		s.alone, s.world = true, worldOf(s.world[0], neighbours(files, s.world[0]))
	}
	var reports []Report
	for _, in := range inspections {
		in.checkCells()
		reports = append(reports, in.checkAsVault(in.finish()))
	}
	return slices.Concat(reports, s.storyReports(), s.vaultReports(files.Vaults)), nil
}

// CheckText reports on a map that need not be saved, among the other maps of
// its world. It stands in for any of those that has its name.
func (c Checker) CheckText(file string, text []byte, others []*Map) Report {
	m, findings, _ := parse(file, bytes.NewReader(text)) // reading from memory cannot fail
	s, err := c.newSurvey(worldfiles.RulesName, c.WorldRules)
	s.world = worldOf(m, others)
	if err == nil {
		s.books[rules.World].addRemarks(s.reading.Faults, false, s.world)
		err = Report{Findings: s.books[rules.World].sorted()}.Err()
	}
	in := s.inspect(m, findings)
	if err != nil {
		in.add(lineAt(1, 1), "rules", err.Error())
	}
	in.checkCells()
	return in.checkAsVault(in.finish())
}

// CheckWorld is Check for maps that have been read and checked one by one. It leaves out
// what rests on the cells of one map alone, so its cost follows what has changed since it last saw them.
func (c Checker) CheckWorld(w *World) ([]Report, error) {
	s, err := c.newSurvey(filepath.Join(filepath.Dir(w.First().source.file), worldfiles.RulesName), w.rules)
	if err != nil {
		return nil, err
	}
	s.world = w.maps
	var reports []Report
	for _, m := range w.maps {
		reports = append(reports, s.inspect(m, nil).finish())
	}
	return slices.Concat(reports, s.storyReports(), s.vaultReports(w.vaults)), nil
}

// CheckTexts is Check for a folder that is held in memory. The keys are such as "town.map", "world.toml"
// and "vaults/nook.map", and each report's File is one of those in a folder named dir.
func (c Checker) CheckTexts(dir string, texts map[string][]byte) ([]Report, error) {
	if dir != "" {
		dir = path.Clean(dir) + "/"
	}
	files := worldfiles.InMemory(dir, texts)
	if len(files.Maps) == 0 {
		return nil, errors.New("a world needs a map")
	}
	return c.checkFiles(files)
}
