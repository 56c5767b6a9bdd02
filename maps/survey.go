package maps

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/internal/worldfiles"
	"github.com/cango/cango/maps/internal/solve"
)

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

func surveyBy(tuning *rules.Rules) *survey {
	return &survey{rules: tuning, signals: map[*Map]map[string]bool{}, unread: map[*Map]map[string]bool{}}
}

// newSurvey returns one that is fit for use even with an error.
func (c Checker) newSurvey(worldFile string, worldRules []byte) (*survey, error) {
	s := surveyBy(rules.Default())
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
