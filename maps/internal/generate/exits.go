package generate

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// stairKinds returns two that differ. A kind does not follow itself, and a boss can be met from a shop or a rest.
func (f *floor) stairKinds() []string {
	d := newDice(f.Seed, f.Depth)
	kinds := shuffled(d, slices.DeleteFunc(slices.Clone(wiring.FloorKinds), func(k string) bool { return k == f.Kind && k != wiring.PlainStair }))
	haven := slices.IndexFunc(kinds, func(k string) bool { return k == wiring.ShopStair || k == wiring.RestStair })
	if (f.Depth+1)%rules.BossEvery == 0 && haven > 1 {
		kinds[d.below(2)] = kinds[haven]
	}
	return kinds[:2]
}

// placeExits puts two stairs at the back of the hall, and their wardens before them. A boss's vault has its own.
func (f *floor) placeExits() bool {
	hall := f.way[0]
	if hall.vault != nil {
		var stairs []grid.Cell
		for _, c := range hall.cells {
			if e := f.things[f.index(c)]; e != nil && e.Stair != "" {
				stairs = append(stairs, c)
			}
		}
		f.putStairs(stairs, f.things[f.index(stairs[0])].When)
		f.exposeBoss(hall.vault.Sources())
		return true
	}
	steps := f.distances(f.start)
	var stairs []grid.Cell
	for _, c := range hall.cells {
		for _, side := range []grid.Dir{grid.Right, grid.Down} {
			pair := span(c.Step(side, -1), c.Step(side, 1))
			if pair.grow(1).all(f.free) && (stairs == nil || steps[f.index(c)] > steps[f.index(span(stairs[0], stairs[1]).middle())]) {
				stairs = []grid.Cell{pair.min, pair.max}
			}
		}
	}
	if stairs == nil {
		return false
	}
	for c := range span(stairs[0], stairs[1]).grow(1).cells() {
		f.ground.Set(c, grid.Road)
	}
	f.exposeBoss(nil)
	wardens, dead := f.wardens()
	f.putStairs(stairs, dead)
	return f.gather(hall, hall.bounds.middle(), wardens, func(grid.Cell) bool { return true }) == len(wardens)
}

// exposeBoss turns on for good what a boss must be exposed by, if its hall has no such levers. It could not be killed otherwise.
func (f *floor) exposeBoss(inHall map[string]bool) {
	var lacking []wiring.Term
	for _, phase := range f.Rules.Monsters[f.theme.Boss].Phases {
		for _, t := range phase.Exposed {
			if !t.Not && !inHall[t.Name] && !slices.Contains(lacking, t) {
				lacking = append(lacking, t)
			}
		}
	}
	if f.hasBoss() && lacking != nil {
		f.triggers = append(f.triggers, wiring.Trigger{Effects: wiring.Effects{Sets: lacking}})
	}
}

func (f *floor) putStairs(cells []grid.Cell, when wiring.Condition) {
	for i, kind := range f.stairKinds() {
		f.put(cells[i], &wiring.Entry{Kind: wiring.Portal, Glyph: rune("><"[i]), Stair: kind, When: when})
	}
}

// wardens returns those who keep the stairs shut, and what holds once they are dead.
func (f *floor) wardens() ([]*wiring.Entry, wiring.Condition) {
	if f.hasBoss() {
		boss := f.monster([]string{f.theme.Boss}, 'B')
		boss.Signal = "won"
		return []*wiring.Entry{boss}, wiring.Condition{{Name: boss.Signal}}
	}
	captain, guard := f.monster(f.theme.Strong, 'W'), f.monster(f.theme.Weak, 'S')
	if f.Depth > 2 && f.dice.chance(60) {
		captain = f.monster(f.theme.Heavy, 'G')
	}
	if f.Depth > rules.BossEvery && f.dice.chance(50) {
		guard = f.monster(f.theme.Strong, 'V')
	}
	captain.Signal, guard.Signal = "warden", "guards"
	wardens := []*wiring.Entry{captain, guard, guard, guard}[:min(3+f.Depth/3, 4)]
	return wardens, wiring.Condition{{Name: captain.Signal}, {Name: guard.Signal}}
}
