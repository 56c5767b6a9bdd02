package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
)

// maxStack of one item can be carried.
const maxStack = 99

func (c *Character) count(item string) int {
	for _, s := range c.Items {
		if s.Item == item {
			return s.Count
		}
	}
	return 0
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
		for _, slot := range []*string{&c.Weapon, &c.Armour} {
			if *slot == item {
				*slot = ""
			}
		}
	}
	c.Items = items
}

// slot returns where the item is worn, or nil if it is not something to wear.
func (c *Character) slot(ware *rules.Ware) *string {
	switch ware.Template() {
	case rules.Weapon:
		return &c.Weapon
	case rules.Armour:
		return &c.Armour
	}
	return nil
}

// give hands p an item, and puts it on if it beats what is worn.
func (w *World) give(p *Player, item string) {
	c, ware := &p.character, w.Rules.Items[item]
	c.adjust(item, 1)
	w.earn(p)
	if slot := c.slot(ware); slot != nil {
		if worn := w.Rules.Items[*slot]; worn == nil || worn.Weapon+worn.Armour < ware.Weapon+ware.Armour {
			*slot = item
			w.proclaim(p, fmt.Sprintf("%s equipped: %s", ware.NameFor(c.Class), ware.About()))
			return
		}
	}
	w.tell(p, "+1 "+ware.NameFor(c.Class))
}

// handle carries out a command about an item. If it cannot, it tells the player why.
func (w *World) handle(p *Player, in rules.Intent) rules.Refusal {
	var obstacle string
	if in.Item == "" {
		in.Item = w.fittingPotion(p)
	}
	switch ware := w.Rules.Items[in.Item]; {
	case in.Item == "":
		obstacle = "You have no potions."
	case ware == nil || in.Action != rules.Buy && p.character.count(in.Item) == 0:
		obstacle = "There is no such item to hand."
	case in.Action == rules.Buy:
		obstacle = w.buy(p, in.Item, ware)
	case in.Action == rules.Sell:
		obstacle = w.sell(p, in.Item, ware)
	case ware.Heal > 0:
		obstacle = w.drink(p, in.Item, ware)
	default:
		w.wear(p, in.Item, ware)
	}
	if obstacle != "" {
		w.tell(p, obstacle)
		return rules.Unavailable
	}
	return rules.Done
}

// fittingPotion returns the potion that comes closest to what p is missing, or "".
func (w *World) fittingPotion(p *Player) (best string) {
	missing, bestMiss := 100-100*p.HP/p.MaxHP, 0
	for _, s := range p.character.Items {
		if ware := w.Rules.Items[s.Item]; ware != nil && ware.Heal > 0 {
			if miss := max(ware.Heal-missing, missing-ware.Heal); best == "" || miss < bestMiss {
				best, bestMiss = s.Item, miss
			}
		}
	}
	return best
}

func (w *World) drink(p *Player, item string, ware *rules.Ware) (obstacle string) {
	switch {
	case p.HP == p.MaxHP:
		return "You are not hurt."
	case w.now < p.potionAt:
		return "You cannot drink again so soon."
	}
	before := p.HP
	p.character.adjust(item, -1)
	p.potionAt = w.now + w.Rules.Player.PotionCooldown
	w.heal(&p.Object, p.MaxHP*ware.Heal/100)
	w.earn(p)
	w.show(&p.Object, rules.GlowEffect, 1)
	w.tell(p, fmt.Sprintf("%s: +%d HP", ware.NameFor(p.character.Class), p.HP-before))
	w.did(p, "potion")
	return ""
}

// wear puts an item on, or takes it off if it is on.
func (w *World) wear(p *Player, item string, ware *rules.Ware) {
	if slot := p.character.slot(ware); *slot == item {
		*slot = ""
	} else {
		*slot = item
	}
	w.earn(p)
}
