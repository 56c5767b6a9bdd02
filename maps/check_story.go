package maps

import (
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
	"github.com/cango/cango/maps/internal/solve"
)

// storyReports returns the reports on world.toml and on the host's rules, if there is anything in them.
func (s *survey) storyReports() (reports []Report) {
	s.books[rules.World].addRemarks(s.reading.Faults, false, s.world)
	if !s.alone {
		s.checkStory()
	}
	for _, book := range s.books {
		if findings := book.sorted(); len(findings) > 0 {
			reports = append(reports, Report{File: book.file, Findings: findings})
		}
	}
	return reports
}

func (s *survey) quests() []rules.Staged {
	return s.rules.Story.Playable(func(room string) *wiring.Room {
		if m := s.room(room); m != nil {
			return wiring.Of(m)
		}
		return nil
	})
}

func (s *survey) checkStory() {
	s.books[rules.Builtin].file = "(built-in rules)"
	for _, q := range s.quests() {
		// Whether the built-in story is on goes by all the maps, and by all of world.toml.
		if q.Unclear || s.isFaulty(q.Room) || s.isFaulty(q.Portal) || q.Written[""].File == rules.Builtin && s.incomplete() {
			continue
		}
		key, text := s.misnamedIn(q)
		if text == "" {
			text = s.solve().Stuck[q.ID]
		}
		if at, why := q.Written["until"], s.solve().ForTwo[q.ID]; why != "" {
			s.books[at.File].warn(lineAt(at.Line, 1), solve.NeedsCompany, why)
		}
		if at := q.Written[key]; text != "" {
			s.books[at.File].record(lineAt(at.Line, 1), at.File != rules.World, "quest", fmt.Sprintf("the quest %s stops its line: %s", quote(q.ID), text))
		}
	}
}

func (s *survey) isFaulty(room string) bool {
	m := s.room(room)
	return m != nil && m.source.faulty
}

// misnamedIn returns the key of a quest that names what is not there, and what that is.
func (s *survey) misnamedIn(q rules.Staged) (key, text string) {
	if q.Lacking != "" {
		return q.LackingKey, q.Lacking
	}
	if q.Portal != "" && q.At != "" {
		if _, drawn := s.room(q.Portal).Find(q.At); !drawn {
			return "portal", fmt.Sprintf("the room %s has no glyph %s to arrive beside; draw one there, or leave at out", quote(q.Portal), quote(q.At))
		}
	}
	return s.unsetIn(q.Quest)
}

// unsetIn returns the key of a quest's condition that names what is not there, and what that is.
func (s *survey) unsetIn(q *rules.Quest) (key, text string) {
	for i, t := range slices.Concat(q.Until, q.When) {
		key = "until"
		if i >= len(q.Until) {
			key = "when"
		}
		if t.Subject == wiring.Has && s.rules.Items[t.Name] == nil && !s.reading.MayHide(t.Name) {
			return key, fmt.Sprintf("there is no item %s; %s", quote(t.Name), hint(t.Name, s.rules.ItemIDs(), "item"))
		}
		if text = s.unset(t, s.room(q.Room)); text != "" {
			return key, text
		}
	}
	return "", ""
}
