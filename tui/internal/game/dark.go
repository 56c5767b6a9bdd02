package game

import (
	"cmp"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/light"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wire"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// maxMemories of dark rooms are kept, so that one is still known on coming back to it.
const maxMemories = 16

// darkness is what MyPlayer sees of a dark room, and remembers. In any other it shades nothing.
type darkness struct {
	roomMap *wire.Map
	light   *light.Map
	// here is nil in a room that is not dark.
	here     *memory
	memories []*memory
	// lit holds the cells of the screen that are seen now, row by row from corner. ground is those that are not walls.
	lit, ground   []bool
	corner        grid.Cell
	columns, rows int
	// horizon is how far from MyPlayer a recording reaches, and eye where that is. Nil is no limit.
	horizon *proto.Viewport
	eye     grid.Cell
}

// memory is what has been seen of one room.
type memory struct {
	room          string
	width, height int
	seen          reach.Set
	// things holds how those that stay where they are look once out of sight.
	things map[grid.Cell]art.Tile
}

// enter takes up a map. One that is not lasting, such as a floor, is not the last of its name.
func (d *darkness) enter(room string, m *wire.Map, lasting bool) {
	d.roomMap, d.light, d.here = m, nil, nil
	if !m.Dark {
		return
	}
	d.light, d.here = light.New(m.Grid), &memory{room, m.Grid.Width(), m.Grid.Height(), reach.NewSet(m.Grid), map[grid.Cell]art.Tile{}}
	if !lasting {
		return
	}
	for _, old := range d.memories {
		if old.room == room && old.width == d.here.width && old.height == d.here.height {
			d.here = old
			return
		}
	}
	d.memories = append(d.memories[max(len(d.memories)-maxMemories+1, 0):], d.here)
}

// look works out what is seen on screen, as light.Map.Shows would for each cell, and remembers it.
func (d *darkness) look(p *play) {
	if d.roomMap != p.Map {
		d.enter(p.Room, p.Map, p.Me.Sheet.GetRun() == nil)
	}
	d.eye = p.Me.Body.Cell
	if d.here == nil {
		return
	}
	// With a margin of one, for the ground at the foot of the outermost walls.
	d.corner, d.columns, d.rows = grid.Cell{X: p.camera.corner.X - 1, Y: p.camera.corner.Y - 1}, p.camera.view.W/2+2, p.camera.view.H+2
	d.ground, d.lit = d.ground[:0], d.lit[:0]
	for i := range d.columns * d.rows {
		d.ground = append(d.ground, d.light.ShowsGround(p.Board(), p.Me.Body.Cell, d.cell(i)))
	}
	for i, seen := range d.ground {
		c := d.cell(i)
		seen = seen || !p.Board().At(c).Crossable() && d.besideGround(c)
		d.lit = append(d.lit, seen)
		if seen && p.Map.Grid.Contains(c) {
			d.here.seen.Add(c)
			delete(d.here.things, c)
		}
	}
	for _, o := range p.Objects() {
		if tile, isThing := art.Thing(o.Template, o.On); isThing {
			d.here.things[o.Cell] = tile.Noted()
		} else if o.Template == rules.Patch {
			d.here.things[o.Cell] = art.ThemeNamed(p.Map.Theme).Sample(o.Terrain, o.Cell).Remembered()
		}
	}
}

func (d *darkness) cell(i int) grid.Cell {
	return grid.Cell{X: d.corner.X + i%d.columns, Y: d.corner.Y + i/d.columns}
}

func (d *darkness) has(cells []bool, c grid.Cell) bool {
	x, y := c.X-d.corner.X, c.Y-d.corner.Y
	return x >= 0 && x < d.columns && y >= 0 && y < d.rows && cells[y*d.columns+x]
}

func (d *darkness) besideGround(c grid.Cell) bool {
	for near := range rules.Footprint(grid.Cell{X: c.X - 1, Y: c.Y - 1}, 3) {
		if d.has(d.ground, near) {
			return true
		}
	}
	return false
}

// knows reports whether c is seen, or has been.
func (d *darkness) knows(c grid.Cell) bool {
	return d.here == nil || d.roomMap.Grid.Contains(c) && d.here.seen.Has(c)
}

// beyond reports whether c is too far off for a recording to know who is there.
func (d *darkness) beyond(c grid.Cell) bool {
	const slack = 2 // objects leave that much further out than they enter
	return d.horizon != nil && !d.eye.Within(c, int(d.horizon.GetX())+slack, int(d.horizon.GetY())+slack)
}

// shade returns how to draw a cell whose tile in the light is t.
func (d *darkness) shade(c grid.Cell, t art.Tile) art.Tile {
	switch {
	case (d.here == nil || d.has(d.lit, c)) && !d.beyond(c):
		return t
	case d.here == nil:
		return t.Remembered()
	case !d.knows(c):
		return art.Tile{Glyphs: [2]rune{' ', ' '}}
	}
	return cmp.Or(d.here.things[c], t.Remembered())
}

// exit returns how to draw one that is known.
func (d *darkness) exit(c grid.Cell) art.Tile {
	if d.here == nil || d.has(d.lit, c) {
		return art.Portal
	}
	return cmp.Or(d.here.things[c], art.Portal.Noted())
}
