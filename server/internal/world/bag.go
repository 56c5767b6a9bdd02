package world

import (
	"slices"

	"github.com/cango/cango/internal/rules"
)

// maxStack of one item can be carried.
const maxStack = 99

// count returns how many of an item c has, with perks or without.
func (c *Character) count(item string) int {
	n := countIn(c.Items, item)
	for _, g := range c.Gear {
		if g.Item == item {
			n++
		}
	}
	return n
}

func countIn(stacks []Stack, item string) int {
	for _, s := range stacks {
		if s.Item == item {
			return s.Count
		}
	}
	return 0
}

// Count returns how many c has of just that item.
func (c *Character) Count(g Gear) int {
	if g.UID != "" {
		return 1
	}
	return countIn(c.Items, g.Item)
}

// find returns what an id stands for, and whether c has it.
func (c *Character) find(id string) (Gear, bool) {
	if i := slices.IndexFunc(c.Gear, func(g Gear) bool { return g.UID == id }); i >= 0 {
		return c.Gear[i], true
	}
	return Gear{Item: id}, countIn(c.Items, id) > 0
}

func (c *Character) all() (all []Gear) {
	for _, s := range c.Items {
		all = append(all, Gear{Item: s.Item})
	}
	return append(all, c.Gear...)
}

// Bag returns one of each thing that c has and the rules know: the stacks, and then those with perks.
func (r *Room) Bag(c *Character) []Gear {
	return slices.DeleteFunc(c.all(), func(g Gear) bool { return r.Rules.Items[g.Item] == nil })
}

// space returns how many more like g p can carry.
func (r *Room) space(p *Player, g Gear) int {
	if kind := r.Rules.Items[g.Item]; g.UID != "" || kind != nil && (len(kind.Perks) > 0 || kind.Holds != "") {
		return p.character.gearSpace(r.Rules)
	}
	return maxStack - countIn(p.character.Items, g.Item)
}

// gearSpace returns how many more items with perks c can carry. Those that the rules no longer know take none.
func (c *Character) gearSpace(tuning *rules.Rules) int {
	space := tuning.Loot.Bag
	for _, g := range c.Gear {
		if tuning.Items[g.Item] != nil {
			space--
		}
	}
	return space
}

// add puts one item in c's bag.
func (c *Character) add(g Gear) {
	if g.UID == "" {
		c.adjust(g.Item, 1)
	} else {
		c.Gear = append(slices.Clip(c.Gear), g)
	}
}

// remove takes one item out of c's bag. The last one to go is taken off too.
func (c *Character) remove(g Gear) {
	if g.UID == "" {
		c.adjust(g.Item, -1)
		return
	}
	c.Gear = slices.DeleteFunc(slices.Clone(c.Gear), func(other Gear) bool { return other.UID == g.UID })
	c.takeOff(g.UID)
}

// giveUp takes away one of an item: a plain one, if there is one.
func (c *Character) giveUp(item string) {
	if i := slices.IndexFunc(c.Gear, func(g Gear) bool { return g.Item == item }); i >= 0 && countIn(c.Items, item) == 0 {
		c.remove(c.Gear[i])
	} else {
		c.adjust(item, -1)
	}
}

// adjust changes how many of an item are carried. The last one to go is taken off too.
func (c *Character) adjust(item string, by int) {
	items := slices.Clone(c.Items)
	i := slices.IndexFunc(items, func(s Stack) bool { return s.Item == item })
	if i < 0 {
		i, items = len(items), append(items, Stack{Item: item})
	}
	if items[i].Count += by; items[i].Count <= 0 {
		items = slices.Delete(items, i, i+1)
		c.takeOff(item)
	}
	c.Items = items
}

func (c *Character) slots() [3]*string { return [...]*string{&c.Weapon, &c.Armour, &c.Charm} }

// slot returns where the item is worn, or nil if it is not something to wear.
func (c *Character) slot(kind *rules.ItemKind) *string {
	switch kind.Template() {
	case rules.Weapon:
		return &c.Weapon
	case rules.Armour:
		return &c.Armour
	case rules.Charm:
		return &c.Charm
	}
	return nil
}

func (c *Character) takeOff(id string) {
	for _, slot := range c.slots() {
		if *slot == id {
			*slot = ""
		}
	}
}

// Wears reports whether the item with an id is on.
func (c *Character) Wears(id string) bool {
	return id != "" && (c.Weapon == id || c.Armour == id || c.Charm == id)
}
