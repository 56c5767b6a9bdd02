package generate

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// piece is a room or a vault that is yet to be placed.
type piece struct {
	ground *grid.Grid
	things []wiring.Thing
	ports  []port
	// vault is nil for a room. A vault keeps all of its cells to itself, and a room only those that are not rock.
	vault    *Vault
	talks    []talk
	triggers []wiring.Trigger
}

// port is a cell of floor from which a passage can lead out. If it is wide, so can one from the next cell across.
type port struct {
	cell grid.Cell
	out  grid.Dir
	wide bool
}

// findPorts lists where two cells of a room's floor have only rock before them, and to either side of that.
func (p *piece) findPorts() {
	g := p.ground
	all := whole(g)
	for _, out := range grid.Dirs() {
		side, edge := across(out), all.min
		if out == grid.Right || out == grid.Down {
			edge = all.min.Step(out, lead(port{out: out}, all.max))
		}
		depths := make([]int, lead(port{out: side}, all.max)+1) // of the rock in each lane, from the edge
		for lane := range depths {
			for g.At(edge.Step(side, lane).Step(out, -depths[lane])) == grid.Wall {
				depths[lane]++
			}
		}
		for lane := 1; lane+2 < len(depths); lane++ {
			c := edge.Step(side, lane).Step(out, -depths[lane])
			if depths[lane+1] == depths[lane] && min(depths[lane-1], depths[lane+2]) >= depths[lane] && g.Walkable(c) && g.Walkable(c.Step(side, 1)) {
				p.ports = append(p.ports, port{c, out, true})
			}
		}
	}
}

// pose is how a piece is turned and mirrored, and where its first cell then lies.
type pose struct {
	origin             grid.Cell
	swap, flipX, flipY bool
}

func (p pose) cell(c grid.Cell) grid.Cell {
	if p.swap {
		c.X, c.Y = c.Y, c.X
	}
	if p.flipX {
		c.X = -c.X
	}
	if p.flipY {
		c.Y = -c.Y
	}
	return grid.Cell{X: p.origin.X + c.X, Y: p.origin.Y + c.Y}
}

func (p pose) area(a area) area { return span(p.cell(a.min), p.cell(a.max)) }

// corner returns the top left of a square, such as a large monster, that had it on c.
func (p pose) corner(c grid.Cell, size int) grid.Cell { return p.area(box(c.X, c.Y, size, size)).min }

func (p pose) port(at port) port {
	posed := port{p.cell(at.cell), p.cell(at.cell).Toward(p.cell(at.cell.Step(at.out, 1))), at.wide}
	if at.wide {
		posed.cell = p.area(span(at.cell, at.cell.Step(across(at.out), 1))).min
	}
	return posed
}

func (d *dice) pose() pose { return pose{swap: d.chance(50), flipX: d.chance(50), flipY: d.chance(50)} }

// facing returns a pose in which a piece's port looks back at another, across so many cells.
func (d *dice) facing(own, other port, gap int) pose {
	p := d.pose()
	p.swap = across(own.out) != across(other.out)
	if p.port(own).out == other.out {
		p.flipX, p.flipY = !p.flipX, !p.flipY
	}
	from, to := p.port(own).cell, other.cell.Step(other.out, gap+1)
	p.origin = grid.Cell{X: to.X - from.X, Y: to.Y - from.Y}
	return p
}

func (p *piece) claims(c grid.Cell) bool { return p.vault != nil || p.ground.At(c) != grid.Wall }

// room is a piece that has been placed.
type room struct {
	bounds area
	// cells holds those that can be walked on.
	cells []grid.Cell
	// ports holds those that are still unused, if it is a vault.
	ports  []port
	vault  *Vault
	joined []*room
	// noBranches keeps other rooms from branching from it.
	noBranches bool
}

func (f *floor) fits(p *piece, at pose) bool {
	all := whole(p.ground)
	bounds := at.area(all)
	return f.ground.Contains(bounds.min) && f.ground.Contains(bounds.max) && f.spare(bounds.middle()) &&
		all.all(func(c grid.Cell) bool { return !p.claims(c) || f.spare(at.cell(c)) })
}

// stamp draws a piece, which is then used up.
func (f *floor) stamp(p *piece, at pose) *room {
	r := &room{bounds: at.area(whole(p.ground)), vault: p.vault, noBranches: p.vault != nil}
	for c := range whole(p.ground).cells() {
		if p.claims(c) {
			f.claim(at.cell(c), p.ground.At(c), r)
		}
		if p.ground.Walkable(c) {
			r.cells = append(r.cells, at.cell(c))
		}
	}
	for _, t := range p.things {
		f.put(at.cell(t.Cell), t.Entry)
	}
	moved := map[*wiring.Entry]bool{}
	for _, t := range p.things {
		// A large monster is drawn on its top left, which may now be another of its cells, with a trap on it.
		if was, now := at.cell(t.Cell), at.corner(t.Cell, f.size(t.Entry)); was != now && r.bounds.has(now) {
			f.things[f.index(was)], f.things[f.index(now)] = f.things[f.index(now)], t.Entry
		}
		for _, e := range append([]*wiring.Entry{t.Entry}, t.Options...) {
			for i := 0; i < len(e.Patrol) && !moved[e]; i++ {
				e.Patrol[i] = at.corner(e.Patrol[i], f.size(e))
			}
			moved[e] = true
		}
	}
	for _, each := range p.ports {
		r.ports = append(r.ports, at.port(each))
	}
	f.talks, f.triggers, f.rooms = append(f.talks, p.talks...), append(f.triggers, p.triggers...), append(f.rooms, r)
	return r
}

// size returns the side of the square that a thing may fill.
func (f *floor) size(e *wiring.Entry) int {
	size := 1
	if e.Kind == wiring.Monster {
		size = max(size, f.Rules.Monsters[e.Name].Size)
	}
	for _, option := range e.Options {
		size = max(size, f.size(option))
	}
	return size
}
