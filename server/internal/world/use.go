package world

import (
	"fmt"

	"github.com/cango/cango/internal/rules"
)

// useItem carries out a command about an item. If it cannot, it tells the player why.
func (r *Room) useItem(p *Player, in rules.Intent) rules.Refusal {
	var obstacle string
	if in.Item == "" {
		in.Item = r.fittingPotion(p)
	}
	g, has := p.character.find(in.Item)
	switch kind := r.Rules.Items[g.Item]; {
	case in.Item == "":
		obstacle = "You have no potions."
	case kind == nil && in.Item == junkID && in.Action == rules.Sell:
		obstacle = r.sellJunk(p)
	case kind == nil || in.Action != rules.Buy && !has:
		obstacle = "There is no such item to hand."
	case in.Action == rules.Buy:
		obstacle = r.buy(p, in.Item, kind)
	case in.Action == rules.Sell:
		obstacle = r.sell(p, g)
	case kind.Carried():
		obstacle = "It is enough to carry the " + kind.Name + "."
	case kind.Heal > 0:
		obstacle = r.drink(p, in.Item, kind)
	default:
		r.wear(p, in.Item, kind)
	}
	if obstacle != "" {
		r.tell(p, obstacle)
		return rules.Unavailable
	}
	return rules.Done
}

// fittingPotion returns the potion that comes closest to what p is missing, or "".
func (r *Room) fittingPotion(p *Player) (best string) {
	missing, bestMiss := 100-100*p.HP/p.MaxHP, 0
	for _, s := range p.character.Items {
		if kind := r.Rules.Items[s.Item]; kind != nil && kind.Heal > 0 {
			if miss := max(kind.Heal-missing, missing-kind.Heal); best == "" || miss < bestMiss {
				best, bestMiss = s.Item, miss
			}
		}
	}
	return best
}

// PotionWait returns how long it is until p can drink again.
func (p *Player) PotionWait(now rules.Millis) rules.Millis { return max(p.potionAt-now, 0) }

func (r *Room) drink(p *Player, item string, kind *rules.ItemKind) (obstacle string) {
	switch {
	case r.hasRounds():
		return "No potions in a match."
	case p.HP == p.MaxHP:
		return "You are not hurt."
	case r.now < p.potionAt:
		return "You cannot drink again so soon."
	}
	before := p.HP
	p.character.adjust(item, -1)
	p.potionAt = r.now + r.Rules.Player.PotionCooldown
	r.heal(&p.Object, rules.Scale(rules.Scale(p.MaxHP, kind.Heal), 100+p.Stats.Healing))
	r.earn(p)
	r.show(&p.Object, rules.GlowEffect, 1)
	r.tell(p, fmt.Sprintf("%s: +%d HP", kind.NameFor(p.character.Class), p.HP-before))
	r.countDeed(p, "potion")
	r.trigger(&p.Object, rules.OnDrink, 0, nil)
	return ""
}

// wear puts an item on, or takes it off if it is on.
func (r *Room) wear(p *Player, item string, kind *rules.ItemKind) {
	if slot := p.character.slot(kind); *slot == item {
		*slot = ""
	} else {
		*slot = item
	}
	r.refit(p)
	r.earn(p)
}
