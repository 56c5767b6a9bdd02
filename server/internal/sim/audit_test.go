package sim

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// audit makes the simulation fail as soon as anything happens that never may.
// The players must all have been added. It returns their books, in their order.
func (s *simulation) audit() []books {
	s.watchers = append(s.watchers, s.auditBoard)
	var all []books
	for _, p := range s.players {
		b := books{&commandAudit{player: p}, &frameAudit{player: p}}
		p.onGiven, p.onHeard, p.onFrame = b.commands.give, b.frames.hear, b.frames.send
		s.watchers = append(s.watchers, func(v *venue) {
			if p.seat != nil && p.seat.venue == v {
				b.commands.watch()
				b.frames.watch()
			}
		})
		p.play(glancePause, b.frames.checkScreen)
		all = append(all, b)
	}
	return all
}

// glancePause is the longest between two looks at a screen, beside the one at each frame.
const glancePause = 200

// books is what the audit keeps on one player.
type books struct {
	commands *commandAudit
	frames   *frameAudit
}

func (s *simulation) auditBoard(v *venue) {
	objects := v.objects()
	for i, o := range objects {
		if !o.Template.Solid() {
			continue
		}
		if !v.roomMap.Grid.Walkable(o.Cell) {
			s.failf("%s stands in a wall or in water, at %v", o.Name, o.Cell)
		}
		for j, other := range objects {
			blocks := other.Template.Solid() || other.Terrain != grid.Void && !other.Terrain.Walkable()
			if j != i && blocks && rules.Nearest(o.Cell, max(o.Size, 1), other.Cell) == other.Cell {
				s.failf("%s and %s share the cell %v", o.Name, other.Name, o.Cell)
			}
		}
	}
}
