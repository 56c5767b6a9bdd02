package generate

import (
	"slices"

	"github.com/cango/cango/grid"
)

const (
	maxLoops = 3
	// maxLink is the longest passage that makes a loop, since long ones are dull to walk. A floor with no other may have one of lastResort.
	maxLink, lastResort = 16, 24
	// leastLoop is the fewest steps round one that is worth having.
	leastLoop = 40
)

// addLoops joins rooms that are near each other but far apart on foot, and reports whether there were any.
// If there are none, it digs a few small rooms more, which may bridge a gap.
func (f *floor) addLoops() bool {
	const bridges = 6
	loops := 0
	for _, r := range shuffled(f.dice, f.hosts()) {
		if loops < maxLoops && f.loopFrom(r, maxLink) {
			loops++
		}
	}
	if loops > 0 || slices.ContainsFunc(f.hosts(), func(r *room) bool { return f.loopFrom(r, lastResort) }) {
		return true
	}
	for range bridges {
		if r := f.attach(f.chamber(5), f.hosts(), true); r != nil && f.loopFrom(r, lastResort) {
			return true
		}
	}
	return false
}

func (f *floor) loopFrom(a *room, longest int) bool {
	return slices.ContainsFunc(f.hosts(), func(b *room) bool { return a != b && !slices.Contains(a.joined, b) && f.link(a, b, longest) })
}

// link digs a passage between two rooms, if one fits that is straight or has one bend, and is worth having.
func (f *floor) link(a, b *room, longest int) bool {
	legs, found := f.shortestLink(a, b, longest)
	if !found || !f.improves(legs[0].cell, legs[1].cell, a.vault != nil) {
		return false
	}
	f.dig(legs[0].cells())
	f.dig(legs[1].cells())
	f.join(a, legs[0].port, b, legs[1].port)
	return true
}

// improves reports whether a passage between two cells would leave most of the way to be walked, and unless it is needed, make a fair loop.
func (f *floor) improves(a, b grid.Cell, needed bool) bool {
	fromA, length := f.distances(a), a.Distance(b)
	if !needed && fromA[f.index(b)]+length < leastLoop {
		return false
	}
	fromB, start, gate := f.distances(b), f.index(f.start), f.index(f.hallEntrance())
	return min(fromA[start]+fromB[gate], fromB[start]+fromA[gate])+length >= f.wayLength*3/4
}

func (f *floor) shortestLink(a, b *room, longest int) (best [2]passage, found bool) {
	for _, from := range a.ports {
		for _, to := range b.ports {
			if from.cell.Distance(to.cell) > longest {
				continue
			}
			to.wide = from.wide
			legs, meet := legsBetween(from, to)
			if meet && f.canDig(legs[0].cells(), a, b) && f.canDig(legs[1].cells(), a, b) {
				best, found, longest = legs, true, from.cell.Distance(to.cell)-1
			}
		}
	}
	return best, found
}

// legsBetween returns a passage out of each of two ports, and whether those meet.
func legsBetween(a, b port) (legs [2]passage, meet bool) {
	legs = [2]passage{{port: a, length: lead(a, b.cell)}, {port: b, length: lead(b, a.cell)}}
	straight := a.out == reverse(b.out) && legs[0].length == a.cell.Distance(b.cell)
	meet = (straight || across(a.out) != across(b.out)) && min(legs[0].length, legs[1].length) > 1
	for i, leg := range legs {
		if straight {
			legs[i].length--
		} else if leg.wide && (leg.out == grid.Right || leg.out == grid.Down) {
			legs[i].length++ // to the far lane of the other
		}
	}
	return legs, meet
}

// lead returns how far ahead of a port a cell is.
func lead(p port, c grid.Cell) int {
	unit := grid.Cell{}.Step(p.out, 1)
	return (c.X-p.cell.X)*unit.X + (c.Y-p.cell.Y)*unit.Y
}
