package maps

import (
	"fmt"
	"slices"
)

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
