package maps

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps/internal/solve"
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

// survey is what the checks of a world's maps share.
type survey struct {
	rules *rules.Rules
	// reading has the faults of the world's rules. With any, rules has the built-in player, and is otherwise good only for names.
	reading rules.Reading
	// books take the findings in world.toml and in the host's rules.
	books [rules.Host + 1]ledger
	// world holds the rooms. A broken one may have no grid.
	world []*Map
	// alone says that one map is played by itself, and the others only lie beside it.
	alone bool

	// These are worked out when first asked for.
	flags     map[string]bool
	unread    map[*Map]map[string]bool
	signals   map[*Map]map[string]bool
	entrances map[string][]entrance
	start     *Map
	solution  *solve.Solution
}

// newSurvey returns one that is fit for use even with an error.
func (c Checker) newSurvey(worldFile string, worldRules []byte) (*survey, error) {
	s := &survey{rules: rules.Default(), signals: map[*Map]map[string]bool{}, unread: map[*Map]map[string]bool{}}
	s.books[rules.World].file, s.books[rules.Host].file = worldFile, cmp.Or(c.RulesFile, "rules")
	if len(worldRules)+len(c.Rules) == 0 {
		return s, nil
	}
	s.reading = rules.Read(worldRules, c.Rules)
	elsewhere := func(r rules.Remark) bool { return r.File != rules.World }
	if read := s.reading.Rules; read != nil {
		s.books[rules.World].addRemarks(slices.DeleteFunc(read.Warnings, elsewhere), true, nil)
		if len(s.reading.Faults) > 0 {
			read.Player = s.rules.Player
		}
		s.rules = read
	}
	if slices.ContainsFunc(s.reading.Faults, elsewhere) {
		return s, fmt.Errorf("the rules file has a mistake: %w", s.reading.Faults)
	}
	return s, nil
}

// worldOf returns m and those of others that it does not stand in for.
func worldOf(m *Map, others []*Map) []*Map {
	return append(slices.DeleteFunc(slices.Clone(others), func(o *Map) bool { return o == nil || o.Name == m.Name }), m)
}

// neighbours returns the maps in the folder of m, if it speaks of anything beyond
// itself. They were not asked for, so one that cannot be read is left out.
func neighbours(files *worldfiles.Files, m *Map) []*Map {
	leadsOut := slices.ContainsFunc(m.Portals, func(p Portal) bool { return p.To != m.Name })
	// A quest may set a signal.
	farReaching := func(each mention) bool {
		return each.effects != nil || each.term.Subject != wiring.Signal || len(files.Rules) > 0
	}
	if !leadsOut && !slices.ContainsFunc(m.source.mentions, farReaching) {
		return nil
	}
	names, _ := worldfiles.MapsIn(filepath.Dir(m.source.file))
	var found []*Map
	for _, file := range names {
		if roomName(file) == m.Name {
			continue
		}
		if other, _, err := parseFile(files, file); err == nil {
			found = append(found, other)
		}
	}
	return found
}

// inspection is the check of one parsed map. Its ledger starts with the
// parser's findings.
type inspection struct {
	*survey
	ledger
	m      *Map
	report Report
}

func (s *survey) inspect(m *Map, findings []Finding) *inspection {
	return &inspection{survey: s, ledger: ledger{file: m.source.file, findings: findings}, m: m}
}

// checkCells is the part of the check whose cost follows the size of the map.
func (in *inspection) checkCells() {
	if in.m.Grid == nil {
		return
	}
	for r := range regions(in.m.Grid) {
		in.report.Regions++
		in.report.Walkable += r.size
	}
	// A glyph that was not understood leaves a hole, which would seem to
	// cut off what lies behind it.
	if !in.m.source.faulty {
		in.checkReach()
	}
}

func (in *inspection) finish() Report {
	if in.m.Grid != nil {
		in.report.Map = in.m
		in.checkLegend()
		in.checkMentions()
		in.checkWayThrough()
		if !in.alone {
			in.checkPlaceInWorld()
		}
	}
	in.report.File, in.report.Findings = in.file, in.sorted()
	return in.report
}

// room returns the first map with the given name, or nil.
func (s *survey) room(name string) *Map {
	if i := slices.IndexFunc(s.world, func(m *Map) bool { return m.Name == name }); i >= 0 {
		return s.world[i]
	}
	return nil
}

func (s *survey) first() *Map {
	if s.start == nil {
		s.start = (&World{maps: sortedByName(s.world)}).First()
	}
	return s.start
}

// entrance is a way into a room: from a map, or nil for a quest, to beside a glyph, or "" for the start.
type entrance struct {
	from  *Map
	glyph string
}

func (s *survey) entrancesTo(room string) []entrance {
	if s.entrances == nil {
		s.entrances = map[string][]entrance{}
		for _, m := range s.world {
			for e := range wiring.Of(m).AllEffects() {
				if e.Portal != "" {
					s.entrances[e.Portal] = append(s.entrances[e.Portal], entrance{m, e.At})
				}
			}
		}
		for _, q := range s.rules.Story.Quests {
			s.entrances[q.Portal] = append(s.entrances[q.Portal], entrance{glyph: q.At})
		}
	}
	return s.entrances[room]
}

// checkPlaceInWorld reports a room that clashes with another, or has no way in.
func (in *inspection) checkPlaceInWorld() {
	m := in.m
	if twin := in.room(m.Name); twin != m {
		in.add(lineAt(1, 1), "same-name", fmt.Sprintf("%s is the room %s too; rename one of the two files", twin.source.file, quote(m.Name)))
		return
	}
	first := in.first()
	if first == m {
		return
	}
	if front := &m.source.front; m.First && front.root != nil && front.root.Field("start") != nil {
		in.warn(front.locate(front.root.Field("start").KeyOffset), "several-starts",
			fmt.Sprintf("%s says start = true too, and wins because it is first by name; keep it in one map only", quote(first.Name)))
	}
	// A map that could not be read may well hold the portal.
	unread := slices.ContainsFunc(in.world, func(other *Map) bool { return other.Grid == nil })
	if !unread && !slices.ContainsFunc(in.entrancesTo(m.Name), func(e entrance) bool { return e.from != m }) {
		in.warn(lineAt(1, 1), "no-way-in",
			fmt.Sprintf(`no portal leads to this room, and players begin in %s; draw one there, with "1" = { portal = %q } in its legend`, quote(first.Name), m.Name))
	}
}
