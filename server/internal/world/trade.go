package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
)

// junkID stands for all that is no better than what is worn, when selling.
const junkID = "junk"

// Resale returns what a merchant pays for an item: half as much again for each perk.
func (r *Room) Resale(g Gear) int {
	return rules.Scale(r.Rules.Resale(r.Rules.Items[g.Item]), 100+50*min(len(g.Perks), rules.MaxRolls))
}

// Junk reports whether an item is a weapon or armour that is weaker than what is worn, or as strong and plain.
func (r *Room) Junk(c *Character, g Gear) bool {
	kind := r.Rules.Items[g.Item]
	if kind == nil || kind.Affix() == "" || len(kind.Perks) > 0 || c.Wears(g.ID()) && countIn(c.Items, g.ID()) < 2 {
		return false
	}
	_, worn := r.worn(c, *c.slot(kind))
	return kind.Power() < worn.Power() || kind.Power() == worn.Power() && g.UID == ""
}

// merchantNear reports whether p is by a merchant who sells the item, or by any if item is "".
func (r *Room) merchantNear(p *Player, item string) bool {
	return slices.ContainsFunc(r.npcs, func(o *Object) bool {
		sells := o.npc.Sells
		return p.Cell.Within(o.Cell, rules.TradeReach, rules.TradeReach) && len(sells) > 0 && (item == "" || slices.Contains(sells, item))
	})
}

func (r *Room) buy(p *Player, item string, kind *rules.ItemKind) (obstacle string) {
	c := &p.character
	switch {
	case !r.merchantNear(p, item):
		return "Nobody here sells that."
	case kind.Heal == 0 && kind.Template() != rules.Token && countIn(c.Items, item) > 0:
		return "You have one already."
	case p.SoldOut(item):
		return "That is sold out."
	case r.space(p, Gear{Item: item}) <= 0:
		return "You cannot carry any more of those."
	case c.Gold < kind.Price:
		return fmt.Sprintf("You need %d more gold.", kind.Price-c.Gold)
	}
	r.once(p, bought+item)
	r.pay(p, -kind.Price)
	r.give(p, item)
	return ""
}

func (r *Room) sell(p *Player, g Gear) (obstacle string) {
	c := &p.character
	switch {
	case !r.merchantNear(p, ""):
		return "Stand by a merchant to sell."
	case r.Rules.Items[g.Item].Carried():
		return "You had better keep that."
	case c.Count(g) == 1 && c.Wears(g.ID()):
		return "Take it off before you sell it."
	}
	c.remove(g)
	r.pay(p, r.Resale(g))
	r.tell(p, fmt.Sprintf("Sold %s for %d gold.", r.NameOf(g, c.Class), r.Resale(g)))
	return ""
}

func (r *Room) sellJunk(p *Player) (obstacle string) {
	if !r.merchantNear(p, "") {
		return "Stand by a merchant to sell."
	}
	c, sold, gold := &p.character, 0, 0
	for _, g := range r.Bag(c) {
		for has := true; has && r.Junk(c, g); _, has = c.find(g.ID()) {
			c.remove(g)
			sold, gold = sold+1, gold+r.Resale(g)
		}
	}
	if sold == 0 {
		return "You have no junk. Well, none that will sell."
	}
	r.pay(p, gold)
	r.tell(p, fmt.Sprintf("Sold %d for %d gold.", sold, gold))
	return ""
}
