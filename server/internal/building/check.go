package building

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"

	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/workshop"
	"github.com/cango/cango/maps"
)

// maxFindings are more than a builder reads before trying again.
const maxFindings = 50

var errTooManyRooms = refuse("from inside, a world may have %d rooms and %d cells", limits.BuiltRooms, limits.BuiltCells)

// check refuses changes that are too large, that have errors, or that would make new ones elsewhere in the world.
func (s *Site) check(changes []workshop.Change) error {
	old := s.World()
	rooms, err := changedRooms(old, changes)
	if err != nil {
		return err
	}
	checker := maps.Checker{Rules: s.Rules, RulesFile: "rules", WorldRules: old.Rules()}
	var reports []maps.Report
	for _, c := range changes {
		if c.Data != nil {
			reports = append(reports, checker.CheckText(c.Name, c.Data, rooms))
		}
	}
	if faults := errorsIn(reports); len(faults) > 0 {
		return errBreaks(faults)
	}
	next, err := maps.NewWorld(rooms...)
	if err != nil {
		return refuse("a world needs one room or more, each with a name of its own")
	}
	if reports, err = checker.CheckWorld(next.WithRules(old.Rules())); err != nil {
		return s.discreet(err)
	}
	faults := errorsIn(reports)
	if len(faults) > 0 { // what was wrong already must not stop the save that begins to mend it
		reports, _ = checker.CheckWorld(old)
		known := errorsIn(reports)
		faults = slices.DeleteFunc(faults, func(f maps.Finding) bool {
			return slices.ContainsFunc(known, func(k maps.Finding) bool {
				return k.File == f.File && k.Code == f.Code && k.Line == f.Line && k.Column == f.Column
			})
		})
	}
	if len(faults) > 0 {
		return errBreaks(faults)
	}
	return nil
}

// changedRooms returns those of a world as the changes would leave them.
func changedRooms(old *maps.World, changes []workshop.Change) ([]*maps.Map, error) {
	rooms := slices.DeleteFunc(old.Maps(), func(m *maps.Map) bool {
		return slices.ContainsFunc(changes, func(c workshop.Change) bool { return roomOf(c.Name) == m.Name })
	})
	// A host's world that is over a limit may still be changed, but not made larger.
	mostRooms, mostCells := max(limits.BuiltRooms, len(old.Maps())), max(limits.BuiltCells, cells(old.Maps()))
	for _, c := range changes {
		if c.Data == nil {
			continue
		}
		if len(c.Data) > limits.BuiltBytes {
			return nil, errTooLarge(c.Name)
		}
		m, err := maps.Parse(c.Name, bytes.NewReader(c.Data))
		if mistakes, ok := errors.AsType[*maps.ParseError](err); ok {
			return nil, errBreaks(mistakes.Findings)
		} else if err != nil {
			return nil, refuse("%v", err)
		}
		if max(m.Grid.Width(), m.Grid.Height()) > limits.BuiltSide {
			return nil, errTooLarge(c.Name)
		}
		rooms = append(rooms, m)
		if len(rooms) > mostRooms || cells(rooms) > mostCells {
			return nil, errTooManyRooms
		}
	}
	return rooms, nil
}

func cells(rooms []*maps.Map) (n int) {
	for _, m := range rooms {
		n += m.Grid.Width() * m.Grid.Height()
	}
	return n
}

// errorsIn returns the findings that are not warnings, without the server's paths.
func errorsIn(reports []maps.Report) (faults []maps.Finding) {
	for _, r := range reports {
		for _, f := range r.Findings {
			if !f.Warning {
				f.File = filepath.Base(f.File)
				faults = append(faults, f)
			}
		}
	}
	return faults
}

func errBreaks(faults []maps.Finding) error {
	r := &workshop.Refusal{Reason: "that would break the world"}
	for _, f := range faults[:min(len(faults), maxFindings)] {
		r.Findings = append(r.Findings, f.String())
	}
	return r
}
