package world

import (
	"fmt"
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/maps"
)

// loot is gold or an item on the floor. What a map put there is anyone's, and
// comes back. A drop is its owner's alone, and fades.
type loot struct {
	Object
	item string
	gold int
	// gear is set for a drop with perks.
	gear Gear
	// taken loot is off the board. A drop fades at changeAt, and a map's comes back then.
	taken    bool
	changeAt rules.Millis
}

// lies reports whether l is there for p, who may be nil. A key lies for everyone who has yet to find it, and so does all that a floor has.
func (l *loot) lies(p *Player) bool {
	if p == nil {
		return l.owner == 0
	}
	return (l.owner == 0 && !p.has(taken, l.Cell) || l.owner == p.character.ID) && (l.Template != rules.Key || p.character.count(l.item) == 0)
}

func (r *Room) placeLoot(c grid.Cell, item string, gold int) *loot {
	l := &loot{item: item, gold: gold}
	l.Object = Object{Template: r.Rules.ItemTemplate(item), Name: "Gold", Pose: rules.Pose{Cell: c, Facing: grid.Down}, loot: l}
	if kind := r.Rules.Items[item]; kind != nil {
		l.Name = kind.Name
	}
	l.Personal = l.Template == rules.Key || r.ID.IsFloor()
	r.keys = r.keys || l.Personal
	r.add(&l.Object)
	r.loot = append(r.loot, l)
	return l
}

func (r *Room) placeItem(item maps.Item) {
	if item.Kind == rules.GoldID {
		r.placeLoot(item.Cell, item.Kind, r.Rules.Loot.Pile)
	} else if r.Rules.Items[item.Kind] != nil {
		r.placeLoot(item.Cell, item.Kind, 0)
	}
}

// dropFor leaves p's own share of a kill where the monster fell. With less than
// the whole of a reward, potions are that much rarer, and there is no gear. What a quest may need always drops.
func (r *Room) dropFor(p *Player, m *monster, gold, percent int) {
	drop := func(g Gear, gold int) {
		l := r.placeLoot(m.centre(), g.Item, gold)
		l.owner, l.changeAt = p.character.ID, r.now+r.Rules.Loot.Drop
		if g.UID != "" {
			l.gear, l.Name, l.Trait = g, r.NameOf(g, p.character.Class), r.Rarity(g)
		}
		if l.Trait == unique { // since the body hides it, and the goal has moved on
			r.narrate(p, m.Name+" has dropped something: "+l.Name+".")
		}
	}
	if gold > 0 {
		drop(Gear{Item: rules.GoldID}, (gold+1)/2+r.dice.loot.IntN(gold+1))
	}
	if chance := r.Rules.Loot.GearPercent; percent == 100 && (m.Trait != "" || chance > 0 && m.den.kind.Sight > 0 && r.dice.loot.IntN(100) < chance) {
		if g, found := r.luckyFind(m.Level); found {
			drop(g, 0)
		}
	}
	for _, d := range m.den.kind.Drops {
		chance := d.Percent
		switch template := r.Rules.ItemTemplate(d.Item); {
		case template == rules.Charm && p.character.count(d.Item) > 0:
			chance = 0
		case template == rules.Potion && p.run != nil && chance < 100:
			chance = rules.Scale(rules.Scale(100*chance, percent), r.Rules.Run.PotionPercent)
			chance = (chance + r.dice.loot.IntN(100)) / 100 // rounded by lot, since it is so small
		case percent == 100, template == rules.Key, template == rules.Token:
		case template == rules.Weapon, template == rules.Armour, template == rules.Charm:
			chance = 0
		default:
			chance = rules.Scale(chance, percent)
		}
		if r.dice.loot.IntN(100) < chance {
			drop(r.forge(d.Item, d.Rolls), 0)
		}
	}
}

func (r *Room) pickUp(p *Player) {
	if len(r.loot) == 0 {
		return
	}
	r.scratch = r.Near(r.scratch[:0], p.Cell, 0, 0)
	for _, listed := range r.scratch {
		o, l := listed.Object, listed.Object.loot
		switch {
		case l == nil || !l.lies(p):
			continue
		case r.space(p, Gear{UID: l.gear.UID, Item: l.item}) <= 0:
			r.narrate(p, "You have no room for the "+l.Name+". A merchant will take your junk.")
			continue
		case l.item == rules.GoldID:
			r.pay(p, l.gold)
			r.tell(p, fmt.Sprintf("+%d gold", l.gold))
		case l.gear.UID != "" && r.Rules.Items[l.item] != nil:
			r.receive(p, l.gear)
		default:
			r.give(p, l.item)
		}
		if l.Personal && l.owner == 0 {
			r.once(p, spot(taken, l.Cell))
		} else {
			r.remove(o)
			l.taken, l.changeAt = true, r.now+r.Rules.Loot.Respawn
		}
	}
}

func (r *Room) updateLoot() {
	var due []maps.Item
	r.loot = slices.DeleteFunc(r.loot, func(l *loot) bool {
		switch dropped := l.owner != 0; {
		case dropped && l.taken:
		case dropped && r.now >= l.changeAt:
			r.remove(&l.Object)
		case l.taken && r.now >= l.changeAt:
			due = append(due, maps.Item{Cell: l.Cell, Kind: l.item})
		default:
			return false
		}
		return true
	})
	for _, item := range due {
		r.placeItem(item)
	}
}
