package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

func (r *Room) addNPC(t wiring.Thing) {
	o := &Object{Template: npcTemplate(t.Entry), Name: t.Name, Pose: rules.Pose{Cell: t.Cell, Facing: grid.Down}, npc: t.Entry}
	r.add(o)
	r.npcs = append(r.npcs, o)
}

func npcTemplate(npc *wiring.Entry) rules.Template {
	return rules.NPCTemplate(npc.Heals, len(npc.Sells) > 0)
}

// NPCs returns the room's NPCs, to be looked at only.
func (r *Room) NPCs() []*Object { return r.npcs }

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
	case kind.Heal == 0 && kind.Template() != rules.Token && c.count(item) > 0:
		return "You have one already."
	case c.count(item) >= maxStack:
		return "You cannot carry any more of those."
	case c.Gold < kind.Price:
		return fmt.Sprintf("You need %d more gold.", kind.Price-c.Gold)
	}
	r.pay(p, -kind.Price)
	r.give(p, item)
	return ""
}

func (r *Room) sell(p *Player, item string, kind *rules.ItemKind) (obstacle string) {
	c := &p.character
	switch {
	case !r.merchantNear(p, ""):
		return "Stand by a merchant to sell."
	case kind.Kind != "":
		return "You had better keep that."
	case c.count(item) == 1 && (c.Weapon == item || c.Armour == item):
		return "Take it off before you sell it."
	}
	c.adjust(item, -1)
	r.pay(p, r.Rules.Resale(kind))
	r.tell(p, fmt.Sprintf("Sold %s for %d gold.", kind.NameFor(c.Class), r.Rules.Resale(kind)))
	return ""
}
