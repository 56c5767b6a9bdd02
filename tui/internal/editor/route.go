package editor

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/draft"
)

// pressInRoute takes a key while a patrol is being placed, and reports whether it was for that.
func (e *Editor) pressInRoute(key string) bool {
	switch key {
	case "enter", "space":
		e.addPatrolPoint()
	case "backspace", "delete":
		if patrol := e.patrol(); len(patrol) > 0 {
			e.setPatrol(patrol[:len(patrol)-1])
		}
	case "esc":
		e.route = 0
	default:
		return false
	}
	return true
}

// patrol returns the route that is being placed, or else that of the monster at the cursor.
func (e *Editor) patrol() []grid.Cell {
	glyph := e.route
	if glyph == 0 {
		glyph = e.draft.At(e.cursor)
	}
	return e.draft.Legend().Meaning(glyph).Patrol
}

func (e *Editor) addPatrolPoint() {
	if patrol := e.patrol(); len(patrol) == 0 || patrol[len(patrol)-1] != e.cursor {
		e.setPatrol(append(slices.Clip(patrol), e.cursor))
	}
}

func (e *Editor) setPatrol(patrol []grid.Cell) {
	e.complain(e.draft.Write(draft.Change{Table: draft.EntryPath(e.route), Pairs: []draft.Pair{draft.Patrol(patrol)}}))
}
