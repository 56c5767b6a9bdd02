package editor

import (
	"fmt"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/tui/internal/draft"
	"github.com/cango/cango/tui/internal/shape"
)

// maxTrail steps, an hour of a held key, put a tool down.
const maxTrail = 1 << 17

// tool is a way of drawing. Each is started at one cell and finished at another.
type tool struct {
	name string
	// start is what Enter does at first, and finish what it does next.
	start, finish string
	// runs returns what the stroke draws. It need not look beyond within.
	runs func(d *draft.Draft, s *stroke, glyph rune, within shape.Area) []draft.Run
}

var (
	selectTool = &tool{"Select", "select", "hold", func(_ *draft.Draft, s *stroke, glyph rune, _ shape.Area) []draft.Run {
		return shape.Box(s.area(), glyph, glyph)
	}}
	pencilTool = &tool{"Pencil", "pen down", "pen up", func(_ *draft.Draft, s *stroke, glyph rune, _ shape.Area) (runs []draft.Run) {
		from := s.trail[0]
		for _, to := range s.trail {
			runs, from = append(runs, shape.Line(from, to, glyph)...), to
		}
		return runs
	}}
	pasteTool = &tool{"Paste", "", "put down", func(_ *draft.Draft, s *stroke, _ rune, _ shape.Area) []draft.Run {
		return s.clip.cells.At(s.end())
	}}

	// tools is those that can be chosen.
	tools = []*tool{
		selectTool,
		pencilTool,
		{"Line", "start", "draw", func(_ *draft.Draft, s *stroke, glyph rune, _ shape.Area) []draft.Run {
			return shape.Line(s.trail[0], s.end(), glyph)
		}},
		{"Rectangle", "corner", "draw", selectTool.runs},
		{"Room", "corner", "build", room},
		{"Fill", "preview", "fill", func(d *draft.Draft, s *stroke, glyph rune, within shape.Area) []draft.Run {
			return shape.Flood(d, s.end(), glyph, within)
		}},
	}
)

// room is walls round a floor. The glyph is whichever of the two it can be.
func room(d *draft.Draft, s *stroke, glyph rune, _ shape.Area) []draft.Run {
	switch m := d.Legend().Meaning(glyph); {
	case !m.IsTerrain() || m.Terrain == grid.Doorway:
		return shape.Box(s.area(), draft.Wall, draft.Floor)
	case m.Terrain.Walkable():
		return shape.Box(s.area(), draft.Wall, glyph)
	}
	return shape.Box(s.area(), glyph, draft.Floor)
}

// stroke is a use of a tool that has begun. Until it ends it is only a preview.
type stroke struct {
	tool *tool
	// trail is where the cursor has been since.
	trail []grid.Cell
	clip  piece
	// dragged ends the stroke when the mouse is let go.
	dragged bool
	// held marks a selection that no longer follows the cursor.
	held bool
}

func (s *stroke) end() grid.Cell { return s.trail[len(s.trail)-1] }

func (s *stroke) area() shape.Area { return shape.Between(s.trail[0], s.end()) }

func (e *Editor) moveTo(c grid.Cell) {
	e.cursor = e.onGrid(c)
	switch s := e.stroke; {
	case s == nil || s.end() == e.cursor:
	case s.held:
		e.stroke = nil
	case len(s.trail) == maxTrail:
		e.putDown()
	default:
		s.trail = append(s.trail, e.cursor)
	}
}

func (e *Editor) chooseTool(i int) {
	e.putDown()
	e.tool = i
}

// chooseBrush takes up a glyph to draw with.
func (e *Editor) chooseBrush(glyph rune) {
	if e.brush, e.route = glyph, 0; tools[e.tool] == selectTool && e.stroke == nil {
		e.tool++
	}
}

func (e *Editor) begin() { e.stroke = &stroke{tool: tools[e.tool], trail: []grid.Cell{e.cursor}} }

func (e *Editor) useTool() {
	if e.stroke == nil || e.stroke.held {
		e.begin()
	} else {
		e.finish(e.brush)
	}
}

// finish ends the stroke as its tool does by itself.
func (e *Editor) finish(glyph rune) {
	switch s := e.stroke; {
	case s.tool != selectTool:
		e.paint(glyph)
	case s.dragged && len(s.trail) == 1:
		e.stroke = nil // a click only moves the cursor
	default:
		s.held, s.dragged = true, false
	}
}

// paint draws the stroke in a glyph, or with no stroke the cell at the cursor.
func (e *Editor) paint(glyph rune) {
	switch s := e.stroke; {
	case s == nil:
		e.draft.Paint(shape.Dot(e.cursor, glyph))
	case s.tool == pasteTool:
		e.lay(s.clip, s.end())
	default:
		e.draft.Paint(s.tool.runs(e.draft, s, glyph, shape.Area{Max: e.onGrid(grid.Cell{X: grid.MaxSide, Y: grid.MaxSide})})...)
	}
	e.stroke = nil
}

// putDown ends whatever is in hand. What a pencil has drawn stays.
func (e *Editor) putDown() {
	if e.stroke != nil && e.stroke.tool == pencilTool {
		e.paint(e.brush)
		e.enforce()
		e.draft.Commit(e.cursor)
	}
	e.stroke, e.route = nil, 0
}

// place answers a typed glyph.
func (e *Editor) place(glyph rune) {
	if !e.draft.Legend().Meaning(glyph).Known {
		for _, a := range e.additions() {
			if a.glyph == glyph {
				e.add(a)
			}
		}
	}
	if !e.draft.Legend().Meaning(glyph).Known {
		e.complain(fmt.Errorf("%q is not in this map's legend; Ctrl+L adds to it, and F1 lists the keys", glyph))
		return
	}
	e.brush = glyph
	e.cover(glyph)
}

func (e *Editor) erase() { e.cover(draft.Floor) }

// cover is like paint, but drops a clip that is being carried.
func (e *Editor) cover(glyph rune) {
	if e.stroke != nil && e.stroke.tool == pasteTool {
		e.stroke = nil
	}
	e.paint(glyph)
}
