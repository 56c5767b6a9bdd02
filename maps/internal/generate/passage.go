package generate

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/wiring"
)

// maxPlacings of a piece are tried, which finds all but the tightest of gaps.
const maxPlacings = 150

// passage is a straight tunnel out of a port, with rock on both sides.
type passage struct {
	port
	length   int
	from, to *room
}

// section returns the cells that lie so many steps along, from 1.
func (p passage) section(step int) area { return p.stretch(step, step) }

func (p passage) stretch(first, last int) area {
	end := p.cell.Step(p.out, last)
	if p.wide {
		end = end.Step(across(p.out), 1)
	}
	return span(p.cell.Step(p.out, first), end)
}

func (p passage) cells() area { return p.stretch(1, p.length) }

// placing is a way to join a piece on.
type placing struct {
	passage
	pose pose
	// own is the index of the piece's port.
	own int
}

// findPlacing looks for a place for a piece, beside one of some rooms.
func (f *floor) findPlacing(p *piece, hosts []*room, wide bool) (placing, bool) {
	for try := 0; try < maxPlacings && len(hosts) > 0 && len(p.ports) > 0; try++ {
		host := pick(f.dice, hosts)
		if len(host.ports) == 0 {
			continue
		}
		at := placing{passage: passage{port: pick(f.dice, host.ports), length: f.dice.between(1, 5), from: host}, own: f.dice.below(len(p.ports))}
		at.wide, at.pose = wide, f.dice.facing(p.ports[at.own], at.port, at.length)
		if f.fits(p, at.pose) && f.canDig(at.cells(), host, nil) && f.suits(p, at) {
			return at, true
		}
	}
	return placing{}, false
}

// suits reports whether a vault would leave the start safe, and have space before its other ways in.
func (f *floor) suits(p *piece, at placing) bool {
	if p.vault == nil {
		return true
	}
	for i, own := range p.ports {
		if out := at.pose.port(own); i != at.own && !around(out.cell.Step(out.out, 5), 2).all(f.spare) {
			return false
		}
	}
	return f.start == grid.Cell{} || !slices.ContainsFunc(p.things, func(t wiring.Thing) bool {
		return isHazard(t.Entry) && f.nearStart(at.pose.cell(t.Cell))
	})
}

// place joins a piece on.
func (f *floor) place(p *piece, at placing) *room {
	at.to = f.stamp(p, at.pose)
	f.dig(at.cells())
	f.join(at.from, at.port, at.to, at.to.ports[at.own])
	f.passages = append(f.passages, at.passage)
	return at.to
}

// attach places a piece beside one of some rooms, or returns nil.
func (f *floor) attach(p *piece, hosts []*room, wide bool) *room {
	if at, found := f.findPlacing(p, hosts, wide); found {
		return f.place(p, at)
	}
	return nil
}

// join notes that a passage uses a port of each of two rooms.
func (f *floor) join(a *room, from port, b *room, to port) {
	a.joined, b.joined = append(a.joined, b), append(b.joined, a)
	a.ports = slices.DeleteFunc(a.ports, func(p port) bool { return p.cell == from.cell })
	b.ports = slices.DeleteFunc(b.ports, func(p port) bool { return p.cell == to.cell })
}
