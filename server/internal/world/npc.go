package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// Talk is what an NPC says to one player, and the ids of the items that it offers.
type Talk struct {
	NPC          grid.ID
	Lines, Sells []string
}

func (r *Room) addNPC(npc *maps.NPC) {
	o := &Object{
		Template: npcTemplate(npc), Name: npc.Name,
		Pose: rules.Pose{Cell: npc.Cell, Facing: grid.Down}, npc: npc,
	}
	r.add(o)
	r.npcs = append(r.npcs, o)
}

func npcTemplate(npc *maps.NPC) rules.Template {
	return rules.NPCTemplate(npc.Heals, len(npc.Sells) > 0)
}

// NPCs returns the room's NPCs, to be looked at only.
func (r *Room) NPCs() []*Object { return r.npcs }

// greet has the NPC in front of p, if there is one, speak.
func (r *Room) greet(p *Player) {
	o := r.creatureAt(p.Cell.Step(p.Facing, 1))
	if o == nil || o.npc == nil {
		return
	}
	talk := &Talk{NPC: o.ID, Lines: o.npc.Says, Sells: o.npc.Sells}
	r.Events = append(r.Events, Event{Kind: Spoken, Object: p.ID, Talk: talk})
	if o.npc.Heals && p.HP < p.MaxHP {
		r.heal(&p.Object, p.MaxHP)
		r.show(&p.Object, rules.GlowEffect, 1)
		r.tell(p, o.Name+" heals you.")
	}
	if q := r.questHere(p); q != nil && q.Talk == o.Name {
		if len(q.Says) > 0 {
			talk.Lines = q.Says
		}
		r.advanceQuest(p, q)
	}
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
	case kind.Heal == 0 && c.count(item) > 0:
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
	case c.count(item) == 1 && (c.Weapon == item || c.Armour == item):
		return "Take it off before you sell it."
	}
	c.adjust(item, -1)
	r.pay(p, r.Rules.Resale(kind))
	r.tell(p, fmt.Sprintf("Sold %s for %d gold.", kind.NameFor(c.Class), r.Rules.Resale(kind)))
	return ""
}
