package generate

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/reach"
	"github.com/cango/cango/internal/wiring"
)

// shape digs a room within an area of rock.
type shape func(f *floor, g *grid.Grid, a area)

// built lists the shapes of the rooms that are not caves.
var built = []shape{(*floor).hall, (*floor).rotunda, (*floor).cross, (*floor).wings, (*floor).cloister, (*floor).niches}

// newRoom returns a room in the theme's style, with up to so much floor each way.
func (f *floor) newRoom(width, height int, features ...shape) *piece {
	dig := pick(f.dice, built)
	if f.dice.chance(f.theme.Caves) {
		dig, width, height = (*floor).cave, width+2, height+2
	}
	return f.shaped(width, height, append([]shape{dig}, features...)...)
}

// shaped returns a room that is drawn by each of some shapes in turn. One that would cut it in two is left out.
func (f *floor) shaped(width, height int, shapes ...shape) *piece {
	p, inner := &piece{ground: rock(width+2, height+2)}, box(1, 1, width, height)
	for _, draw := range shapes {
		g := p.ground.Clone()
		draw(f, g, inner)
		if isConnected(g) {
			p.ground = g
		}
	}
	p.findPorts()
	return p
}

// isConnected reports whether a grid has floor, and all of that can be reached on foot.
func isConnected(g *grid.Grid) bool {
	seen, found := reach.NewSet(g), false
	for c := range whole(g).cells() {
		switch {
		case !g.Walkable(c) || seen.Has(c):
		case found:
			return false
		default:
			found = true
			for range reach.Flood(c, g.Walkable, seen) {
				continue
			}
		}
	}
	return found
}

func (f *floor) bare(g *grid.Grid, a area) { a.fill(g, grid.Floor) }

// hall has two rows of pillars.
func (f *floor) hall(g *grid.Grid, a area) {
	f.bare(g, a)
	rows := a.grow(-2)
	for x := rows.min.X; rows.max.Y-rows.min.Y >= 2 && 2*x+1 < rows.min.X+rows.max.X; x += 3 {
		f.mirror(g, a, grid.Cell{X: x, Y: rows.min.Y}, f.pillar())
	}
}

// mirror sets a cell, and those that match it in the other three quarters of an area.
func (f *floor) mirror(g *grid.Grid, a area, c grid.Cell, t grid.Terrain) {
	for _, x := range []int{c.X, a.min.X + a.max.X - c.X} {
		g.Set(grid.Cell{X: x, Y: c.Y}, t)
		g.Set(grid.Cell{X: x, Y: a.min.Y + a.max.Y - c.Y}, t)
	}
}

func (f *floor) pillar() grid.Terrain {
	if f.theme.Look == "forest" {
		return grid.Tree
	}
	return grid.Wall
}

func (f *floor) rotunda(g *grid.Grid, a area) {
	for c := range a.oval() {
		g.Set(c, grid.Floor)
	}
}

func (f *floor) cross(g *grid.Grid, a area) {
	f.bare(g, a)
	for c := range box(a.min.X, a.min.Y, f.dice.between(1, a.max.X/4+1), max(a.max.Y/4, 1)).cells() {
		f.mirror(g, a, c, grid.Wall)
	}
}

// wings is two overlapping chambers, in opposite corners or in an L.
func (f *floor) wings(g *grid.Grid, a area) {
	cut := grid.Cell{X: a.max.X / 3, Y: a.max.Y / 3}
	span(a.min, grid.Cell{X: a.max.X - cut.X, Y: a.max.Y - cut.Y*f.dice.below(2)}).fill(g, grid.Floor)
	span(grid.Cell{X: a.min.X + cut.X, Y: a.min.Y + cut.Y}, a.max).fill(g, grid.Floor)
}

// cloister goes round a block or a basin.
func (f *floor) cloister(g *grid.Grid, a area) {
	f.bare(g, a)
	f.mirror(g, a, a.min, grid.Wall)
	a.grow(-3).fill(g, pick(f.dice, []grid.Terrain{f.pillar(), f.liquid()}))
}

// niches has them all along two walls.
func (f *floor) niches(g *grid.Grid, a area) {
	f.bare(g, a)
	for x := a.min.X; 2*x+1 < a.min.X+a.max.X; x += 3 {
		f.mirror(g, a, grid.Cell{X: x, Y: a.min.Y}, grid.Wall)
	}
}

// cave is a heap of ovals with a ragged edge, and a few stumps of rock.
func (f *floor) cave(g *grid.Grid, a area) {
	f.rotunda(g, a.grow(-2))
	for range 6 {
		w, h := f.dice.between(4, max(4, a.max.X*3/5)), f.dice.between(4, max(4, a.max.Y*3/5))
		f.rotunda(g, box(f.dice.between(1, a.max.X-w+1), f.dice.between(1, a.max.Y-h+1), w, h))
	}
	for range a.max.X * a.max.Y / 40 {
		if c := f.cellIn(a); around(c, 2).all(g.Walkable) {
			span(c, c.Step(grid.Dirs()[f.dice.below(4)], f.dice.below(2))).fill(g, f.pillar())
		}
	}
}

func (f *floor) cellIn(a area) grid.Cell {
	return grid.Cell{X: f.dice.between(a.min.X, a.max.X), Y: f.dice.between(a.min.Y, a.max.Y)}
}

func terrainNamed(name string) grid.Terrain {
	all := grid.Terrains()
	return all[max(slices.IndexFunc(all, func(t grid.Terrain) bool { return t.String() == name }), 0)]
}

func (f *floor) liquid() grid.Terrain { return terrainNamed(f.theme.Liquid) }

// spill turns the floor of a small oval into a terrain.
func (f *floor) spill(g *grid.Grid, a area, t grid.Terrain) {
	c := f.cellIn(a)
	for c := range box(c.X-2, c.Y-1, f.dice.between(4, 6), f.dice.between(3, 4)).oval() {
		if g.Walkable(c) {
			g.Set(c, t)
		}
	}
}

func (f *floor) pool(g *grid.Grid, a area) { f.spill(g, a, f.liquid()) }

// stream winds across a room. Monsters must go round by its bridge, and players can jump it.
func (f *floor) stream(g *grid.Grid, a area) {
	x, bridge := a.middle().X+f.dice.between(-1, 1), f.dice.between(a.min.Y+1, a.max.Y-2)
	for y := a.min.Y; y <= a.max.Y; y++ {
		t, next := f.liquid(), x
		if y == bridge || y == bridge+1 {
			t = grid.Bridge
		} else if f.dice.chance(f.theme.Caves / 2) {
			next += f.dice.between(-1, 1)
		}
		for c := range span(grid.Cell{X: x, Y: y}, grid.Cell{X: next, Y: y}).cells() {
			if g.Walkable(c) {
				g.Set(c, t)
			}
		}
		x = next
	}
}

// litter strews patches of the theme's own ground.
func (f *floor) litter(g *grid.Grid, a area) {
	if f.theme.Litter == "" {
		return
	}
	for range f.dice.below(3) {
		for c := range around(f.cellIn(a), 2).oval() {
			if g.At(c) == grid.Floor && f.dice.chance(45) {
				g.Set(c, terrainNamed(f.theme.Litter))
			}
		}
	}
}

// chamber returns a room to fight in.
func (f *floor) chamber(shrink int) *piece {
	features := pick(f.dice, [][]shape{{}, {}, {(*floor).pool}, {(*floor).pool, (*floor).pool}, {(*floor).stream}})
	return f.newRoom(f.dice.between(10, 16)-shrink, max(f.dice.between(7, 10)-shrink/2, 5), append(features, (*floor).litter)...)
}

// closet returns a tiny room with something at its back.
func (f *floor) closet(holds *wiring.Entry) *piece {
	p := f.shaped(3, 3, (*floor).bare)
	p.ports = []port{{cell: grid.Cell{X: 1, Y: 2}, out: grid.Left}}
	p.things = []wiring.Thing{{Cell: grid.Cell{X: 3, Y: 2}, Entry: holds}}
	return p
}
