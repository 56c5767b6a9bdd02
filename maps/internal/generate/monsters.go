package generate

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

const (
	// safeCells round the start, each way, have no monster or trap. Players read a boon there.
	safeCells = 10
	// safeSteps from the start, a shop or a rest are further than a monster wanders and then sees.
	safeSteps = 15
)

func isHazard(e *wiring.Entry) bool {
	return e.Kind == wiring.Monster || e.Kind == wiring.Trap || slices.ContainsFunc(e.Options, isHazard)
}

func (f *floor) nearStart(c grid.Cell) bool { return c.Within(f.start, safeCells, safeCells) }

// seenFromStart reports whether any of a party that has just arrived can see a cell.
func (f *floor) seenFromStart(c grid.Cell) bool {
	return !around(f.start, 1).all(func(eye grid.Cell) bool { return !f.ground.InSight(eye, c) })
}

func (f *floor) startIsSafe() bool {
	return whole(f.ground).all(func(c grid.Cell) bool {
		e := f.things[f.index(c)]
		return e == nil || !isHazard(e) || !f.nearStart(c) && !f.seenFromStart(c)
	})
}

// wilds returns a test for the cells on which there may be danger.
func (f *floor) wilds() func(grid.Cell) bool {
	havens := []grid.Cell{f.start}
	for _, r := range f.rooms {
		if f.isHaven() && r.vault != nil && r.vault.Role == f.Kind {
			havens = append(havens, r.cells...)
		}
	}
	steps := f.distances(havens...)
	return func(c grid.Cell) bool {
		return steps[f.index(c)] >= safeSteps && !f.nearStart(c) && !f.seenFromStart(c)
	}
}

// monster returns one of some kinds, at the floor's level.
func (f *floor) monster(kinds []string, glyph rune) *wiring.Entry {
	return &wiring.Entry{Kind: wiring.Monster, Glyph: glyph, Name: pick(f.dice, kinds), Level: f.Rules.Floors.Level(f.Depth)}
}

func (f *floor) monstersWanted() int {
	n := &f.Rules.Floors
	wanted := min(n.Monsters+n.MoreMonsters*(f.Depth-1), n.MostMonsters)
	if f.hasBoss() {
		return wanted * 2 / 3
	}
	return wanted
}

func (f *floor) monstersOn(cells []grid.Cell) (n int) {
	for _, c := range cells {
		if e := f.things[f.index(c)]; e != nil && e.Kind == wiring.Monster {
			n++
		}
	}
	return n
}

func (f *floor) countMonsters() (n int) {
	for _, r := range f.rooms {
		n += f.monstersOn(r.cells)
	}
	return n
}

// populate deals groups out to the rooms, those of the way first and more to large ones, and reports whether there was space for most.
func (f *floor) populate(wild func(grid.Cell) bool) bool {
	const rounds, cellsEach = 3, 25
	left := f.monstersWanted() - f.countMonsters()
	for _, r := range slices.Repeat(f.hosts(), rounds) {
		if held := f.monstersOn(r.cells); left > 0 && (held == 0 || held < len(r.cells)/cellsEach) {
			left -= f.gather(r, pick(f.dice, r.cells), f.group(left), wild)
		}
	}
	return left <= f.monstersWanted()/3
}

// group returns two to four monsters. The first floor has only small groups, with no heavy one.
func (f *floor) group(most int) []*wiring.Entry {
	size := min(f.dice.between(2, min(2+f.Depth, 4)), max(most, 2))
	group := slices.Repeat([]*wiring.Entry{f.monster(f.theme.Weak, 's')}, size)
	switch {
	case f.dice.chance(min(6*(f.Depth-1), 25)):
		group = group[:min(size, 3)]
		group[0] = f.monster(f.theme.Heavy, 'g')
	case f.dice.chance(min(20*f.Depth, 65)):
		group[0] = f.monster(f.theme.Strong, 'w')
		if size == 4 && f.dice.chance(min(5*f.Depth, 60)) {
			group[1] = f.monster(f.theme.Strong, 'w')
		}
	}
	return group
}

// gather puts a group in a room, as near to a cell as leaves each some space, and returns how many found a place.
func (f *floor) gather(r *room, near grid.Cell, group []*wiring.Entry, wild func(grid.Cell) bool) (placed int) {
	cells := shuffled(f.dice, r.cells)
	slices.SortStableFunc(cells, func(a, b grid.Cell) int { return a.Distance(near) - b.Distance(near) })
	for _, c := range cells {
		if placed == len(group) {
			break
		}
		size := f.size(group[placed])
		if box(c.X, c.Y, size, size).grow(1).all(f.free) && !f.underfoot(c) && wild(c) {
			f.put(c, group[placed])
			placed++
		}
	}
	return placed
}

// underfoot reports whether a cell is within a large monster, or beside one.
func (f *floor) underfoot(c grid.Cell) bool {
	return !around(c, rules.MaxSize).all(func(at grid.Cell) bool {
		if !f.inside(at) || f.things[f.index(at)] == nil {
			return true
		}
		size := f.size(f.things[f.index(at)])
		return !box(at.X, at.Y, size, size).grow(1).has(c)
	})
}
