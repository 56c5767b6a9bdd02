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
	Lines, Wares []string
}

func (w *World) addNPC(npc *maps.NPC) {
	o := &Object{
		Template: rules.NPCTemplate(npc.Heals, len(npc.Sells) > 0), Name: npc.Name,
		Pose: rules.Pose{Cell: npc.Cell, Facing: grid.Down}, npc: npc,
	}
	w.add(o)
	w.npcs = append(w.npcs, o)
}

// NPCs returns the room's NPCs, to be looked at only.
func (w *World) NPCs() []*Object { return w.npcs }

// greet has the NPC in front of p, if there is one, speak.
func (w *World) greet(p *Player) {
	o := w.creatureAt(p.Cell.Step(p.Facing, 1))
	if o == nil || o.npc == nil {
		return
	}
	talk := &Talk{NPC: o.ID, Lines: o.npc.Says, Wares: o.npc.Sells}
	w.Events = append(w.Events, Event{Kind: Spoken, Object: p.ID, Talk: talk})
	if o.npc.Heals && p.HP < p.MaxHP {
		w.heal(&p.Object, p.MaxHP)
		w.show(&p.Object, rules.GlowEffect, 1)
		w.tell(p, o.Name+" heals you.")
	}
	if q := w.questHere(p); q != nil && q.Talk == o.Name {
		if len(q.Says) > 0 {
			talk.Lines = q.Says
		}
		w.advance(p, q)
	}
}

// merchantNear reports whether p is by a merchant who sells the item, or by any if item is "".
func (w *World) merchantNear(p *Player, item string) bool {
	return slices.ContainsFunc(w.npcs, func(o *Object) bool {
		sells := o.npc.Sells
		return p.Cell.Within(o.Cell, rules.TradeReach, rules.TradeReach) && len(sells) > 0 && (item == "" || slices.Contains(sells, item))
	})
}

func (w *World) buy(p *Player, item string, ware *rules.Ware) (obstacle string) {
	c := &p.character
	switch {
	case !w.merchantNear(p, item):
		return "Nobody here sells that."
	case ware.Heal == 0 && c.count(item) > 0:
		return "You have one already."
	case c.count(item) >= maxStack:
		return "You cannot carry any more of those."
	case c.Gold < ware.Price:
		return fmt.Sprintf("You need %d more gold.", ware.Price-c.Gold)
	}
	w.pay(p, -ware.Price)
	w.give(p, item)
	return ""
}

func (w *World) sell(p *Player, item string, ware *rules.Ware) (obstacle string) {
	c := &p.character
	switch {
	case !w.merchantNear(p, ""):
		return "Stand by a merchant to sell."
	case c.count(item) == 1 && (c.Weapon == item || c.Armour == item):
		return "Take it off before you sell it."
	}
	c.adjust(item, -1)
	w.pay(p, w.Rules.Resale(ware))
	w.tell(p, fmt.Sprintf("Sold %s for %d gold.", ware.NameFor(c.Class), w.Rules.Resale(ware)))
	return ""
}
