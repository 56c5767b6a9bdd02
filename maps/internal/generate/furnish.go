package generate

import (
	"fmt"
	"slices"
	"time"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

const (
	// The percent of floors that have each of these of their own, beside what their vaults have.
	secretPercent, ambushPercent, islandPercent, potionPercent = 60, 40, 60, 50
	// These are amounts of the first floor.
	trapDamage, secretGold, baitGold = 10, 30, 40
)

var (
	goldPile = &wiring.Entry{Kind: wiring.Item, Name: rules.GoldID}
	potion   = &wiring.Entry{Kind: wiring.Item, Name: "potion"}
)

// furnish puts in all that does not come with a vault, and reports whether the floor is then fit to play.
func (f *floor) furnish() bool {
	f.dark = f.Depth > 1 && !f.hasBoss() && f.dice.chance(f.theme.Dark)
	f.put(f.start, &wiring.Entry{Kind: wiring.Start})
	if f.dice.chance(secretPercent) {
		f.hideCloset()
	}
	if !f.placeExits() || !f.keepPromise() || !f.startIsSafe() {
		return false
	}
	wild := f.wilds()
	f.fitPassages(wild)
	if f.dice.chance(islandPercent) {
		f.floodIsland()
	}
	if f.dice.chance(ambushPercent) {
		f.layAmbush(wild)
	}
	f.dropLoot()
	f.light()
	return f.populate(wild)
}

// clearing returns a cell of a room that has free floor all round it, so that a thing there bars no way.
func (f *floor) clearing(r *room, reach int) (grid.Cell, bool) {
	for _, c := range shuffled(f.dice, r.cells) {
		if around(c, reach).all(f.free) {
			return c, true
		}
	}
	return grid.Cell{}, false
}

// keepPromise puts what the floor's kind promises beside the start, if no vault has brought it.
func (f *floor) keepPromise() bool {
	if f.Kind == wiring.PlainStair || slices.ContainsFunc(f.rooms, func(r *room) bool { return r.vault != nil && r.vault.Role == f.Kind }) {
		return true
	}
	e := &wiring.Entry{Kind: wiring.Chest, Glyph: 'C', Effects: wiring.Effects{Gives: f.treasure()}}
	switch f.Kind {
	case wiring.ShopStair:
		e = &wiring.Entry{Kind: wiring.NPC, Glyph: 'N', Name: "Pedlar", Sells: f.stock()}
	case wiring.RestStair:
		e = &wiring.Entry{Kind: wiring.NPC, Glyph: 'N', Name: "Healer", Heals: true}
	}
	c, found := f.clearing(f.startRoom(), 1)
	if found {
		f.put(c, e)
	}
	return found
}

func (f *floor) stock() []string { return f.Rules.Floors.Tier(f.Depth, 0).Stock }

func (f *floor) treasure() []string {
	further := 0
	if f.Kind == wiring.EliteStair {
		further = 1
	}
	return []string{pick(f.dice, f.Rules.Floors.Tier(f.Depth, further).Treasure)}
}

func (f *floor) goldChest(gold int) *wiring.Entry {
	return &wiring.Entry{Kind: wiring.Chest, Glyph: 'C', Effects: wiring.Effects{Gold: f.grown(gold, f.Rules.Floors.RewardGrowth)}}
}

// hideCloset puts gold behind a hidden door. A stub of road that ends at the wall gives it away.
func (f *floor) hideCloset() {
	p := f.closet(f.goldChest(secretGold))
	if at, found := f.findPlacing(p, f.hosts(), false); found {
		f.place(p, at).noBranches = true
		f.putAcross(at.section(1), &wiring.Entry{Kind: wiring.Door, Glyph: 'H', Name: "Hidden Door", Hidden: true})
		f.ground.Set(at.cell, grid.Road)
	}
}

// fitPassages gives some of those between two rooms a door, and some a row of traps or two.
func (f *floor) fitPassages(wild func(grid.Cell) bool) {
	door := &wiring.Entry{Kind: wiring.Door, Glyph: 'D', Name: "Door"}
	first := wiring.Entry{Kind: wiring.Trap, Glyph: 'x', Damage: f.grown(trapDamage, f.Rules.Floors.TrapGrowth), Every: 2 * time.Second}
	second := first
	second.Delay = time.Second
	for _, p := range f.passages {
		switch {
		case p.from.vault != nil || p.to.vault != nil || !p.cells().all(f.free):
		case p.length >= 3 && p.cells().all(wild) && f.dice.chance(min(25+5*f.Depth, 50)):
			f.putAcross(p.section(2), &first)
			if p.length == 5 {
				f.putAcross(p.section(4), &second)
			}
		case f.dice.chance(35 - f.theme.Caves/4):
			f.putAcross(p.section(p.length), door)
		}
	}
}

// floodIsland leaves gold where only a jump gets it.
func (f *floor) floodIsland() {
	for _, r := range shuffled(f.dice, f.hosts()) {
		if c, found := f.clearing(r, 2); found {
			around(c, 1).fill(f.ground, f.liquid())
			f.ground.Set(c, grid.Floor)
			f.put(c, goldPile)
			return
		}
	}
}

// layAmbush leaves a chest in the open, with rubble round it, out of which come monsters.
func (f *floor) layAmbush(wild func(grid.Cell) bool) {
	for _, r := range shuffled(f.dice, f.hosts()) {
		c, found := f.clearing(r, 2)
		lurker := f.monster(f.theme.Weak, 'a')
		if !found || !around(c, 2).all(wild) || f.size(lurker) > 1 {
			continue
		}
		f.names++
		sprung := wiring.Condition{{Name: fmt.Sprint("ambush_", f.names)}}
		bait := f.goldChest(baitGold)
		bait.Sets, bait.Says = sprung, []string{"The rubble stirs."}
		lurker.When, lurker.Terrain = sprung, grid.Rubble
		f.put(c, bait)
		for _, d := range shuffled(f.dice, []grid.Dir{grid.Up, grid.Down, grid.Left, grid.Right})[:min(2+f.Depth/2, 4)] {
			f.put(c.Step(d, 2), lurker)
		}
		return
	}
}

// dropLoot leaves something in each room that is off the way, so that it was worth the look.
func (f *floor) dropLoot() {
	loot := goldPile
	if f.dice.chance(potionPercent) {
		loot = potion
	}
	for _, r := range shuffled(f.dice, f.hosts()) {
		if c, found := f.clearing(r, 1); found && !slices.Contains(f.way, r) {
			f.put(c, loot)
			loot = goldPile
		}
	}
}

// light sets torches in the walls. On a dark floor a third of the rooms have none, but never the first or the last.
func (f *floor) light() {
	const apart = 7
	for _, r := range f.rooms {
		if r.vault != nil || r != f.startRoom() && r != f.way[0] && f.dice.chance(33) {
			continue
		}
		var lit []grid.Cell
		for _, p := range shuffled(f.dice, r.ports) {
			c := p.cell.Step(p.out, 1)
			unlit := around(c, 2).all(func(near grid.Cell) bool { return f.ground.At(near) != grid.Torch })
			if f.ground.At(c) == grid.Wall && unlit && !slices.ContainsFunc(lit, func(other grid.Cell) bool { return c.Distance(other) <= apart }) {
				f.ground.Set(c, grid.Torch)
				lit = append(lit, c)
			}
		}
	}
}
