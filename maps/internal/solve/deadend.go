package solve

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// findDeadEnds reports the arrivals from which the world's start cannot be reached again.
func (s *Solution) findDeadEnds(alone, together *game) {
	// A room whose way out is barred has a finding that says why. That serves for those behind it too.
	excused := s.roomsAtFault()
	for _, g := range []*game{alone, together} {
		home, entries, returns := g.plans[g.first].arrivals(""), map[*visit][]*visit{}, map[*visit]bool{}
		for _, v := range g.visits {
			for _, next := range v.exits {
				entries[next] = append(entries[next], v)
			}
		}
		// settle takes a visit to have a way back, and so all that lead to it.
		settle := func(v *visit) {
			for queue := []*visit{v}; len(queue) > 0; queue = queue[1:] {
				if v := queue[0]; !returns[v] {
					returns[v], queue = true, append(queue, entries[v]...)
				}
			}
		}
		for _, v := range g.visits {
			if excused[v.Name] || v.descends || len(home) == 0 || v.Name == g.first && v.onAny(home) {
				settle(v)
			}
		}
		// The farthest comes first, since a way back from there would serve those before it.
		for _, v := range slices.Backward(g.visits) {
			if !returns[v] && !excused[v.Name] {
				excused[v.Name], s.Findings = true, append(s.Findings, v.deadEnd())
				settle(v)
			}
		}
	}
}

func (s *Solution) roomsAtFault() map[string]bool {
	rooms := map[string]bool{}
	for _, f := range s.Findings {
		rooms[f.Room] = true
	}
	return rooms
}

func (v *visit) deadEnd() Finding {
	cell, where, who := v.Start, "at its start", "one who arrives"
	r, _ := utf8.DecodeRuneInString(v.glyph)
	if c, drawn := v.Glyphs[r]; drawn && v.glyph != "" {
		cell, where = c, fmt.Sprintf("beside %q", v.glyph)
	}
	if !v.game.company && v.gated() {
		who += " alone"
	}
	return Finding{Room: v.Name, Cell: cell, Code: DeadEnd, Text: fmt.Sprintf(
		"%s in this room %s, at %v, has no way back to where players begin in %q; draw a portal that leads there, and can be reached from here", who, where, cell, v.game.first)}
}
