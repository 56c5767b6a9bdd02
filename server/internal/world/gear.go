package world

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cango/cango/internal/rules"
)

// Gear is one item. With perks it has a UID of its own; without, it is one of a stack.
type Gear struct {
	UID   string   `json:"uid,omitempty"`
	Item  string   `json:"item"`
	Perks []string `json:"perks,omitempty"`
}

// ID returns what commands and slots call it.
func (g Gear) ID() string { return cmp.Or(g.UID, g.Item) }

// worn returns what is in a slot, and its kind, which is empty if there is nothing that the rules know.
func (r *Room) worn(c *Character, slot string) (Gear, *rules.ItemKind) {
	g, _ := c.find(slot)
	if kind := r.Rules.Items[g.Item]; kind != nil {
		return g, kind
	}
	return Gear{}, new(rules.ItemKind)
}

const unique = "unique"

// Rarity returns "fine", "rare" or "unique", or "" for a plain item.
func (r *Room) Rarity(g Gear) string {
	switch kind := r.Rules.Items[g.Item]; {
	case len(g.Perks) == 0:
		return ""
	case kind != nil && len(kind.Perks) > 0:
		return unique
	case len(g.Perks) == 1:
		return "fine"
	}
	return "rare"
}

// NameOf returns what a player of a class calls an item.
func (r *Room) NameOf(g Gear, class string) string {
	kind := r.Rules.Items[g.Item]
	if kind == nil {
		return g.Item
	}
	var words []string
	for _, id := range g.Perks {
		if perk := r.Rules.Perks[id]; perk != nil && !slices.Contains(kind.Perks, id) {
			words = append(words, perk.Name)
		}
	}
	return strings.Join(append(words, kind.NameFor(class)), " ")
}

// forge returns a new one of an item that the rules have, with its own perks and some more by lot.
func (r *Room) forge(item string, rolls int) Gear {
	kind := r.Rules.Items[item]
	if kind.Holds != "" {
		return r.forge(kind.Holds, rules.MaxRolls)
	}
	g := Gear{Item: item, Perks: slices.Clip(kind.Perks)}
	if kind.Affix() != "" && rolls > 0 {
		affixes := r.Rules.Affixes(kind.Affix())
		r.dice.loot.Shuffle(len(affixes), func(i, j int) { affixes[i], affixes[j] = affixes[j], affixes[i] })
		g.Perks = append(g.Perks, affixes[:min(rolls, len(affixes))]...)
	}
	if len(g.Perks) > 0 {
		const least, span = 36 * 36 * 36 * 36 * 36 * 36, 35 // seven characters
		g.UID = "g" + strconv.FormatInt(least+r.dice.loot.Int64N(span*least), 36)
	}
	return g
}

// luckyFind returns what a monster of a level drops with perks, if the rules have anything.
func (r *Room) luckyFind(level int) (g Gear, found bool) {
	var items []string
	for _, tier := range r.Rules.Loot.Gear {
		if tier.Level <= level {
			items = tier.Items
		}
	}
	if len(items) == 0 {
		return g, false
	}
	rolls := 1
	if r.dice.loot.IntN(100) < r.Rules.Loot.RarePercent {
		rolls = rules.MaxRolls
	}
	return r.forge(items[r.dice.loot.IntN(len(items))], rolls), true
}

// receive hands p an item, and puts it on if that leaves nothing to choose.
func (r *Room) receive(p *Player, g Gear) {
	c, kind := &p.character, r.Rules.Items[g.Item]
	name, slot := r.NameOf(g, c.Class), c.slot(kind)
	c.add(g)
	r.earn(p)
	worn := r.tryOn(p, g)
	switch {
	case kind.Carried():
		r.announce(p, "You have the "+name)
	case worn:
	case g.UID != "", slot != nil && !r.Junk(c, g):
		r.announce(p, name+": compare it in your items")
	default:
		r.tell(p, "+1 "+name)
	}
}

// tryOn puts on something that p has just got, if it outdoes what is worn, and reports whether it did.
func (r *Room) tryOn(p *Player, g Gear) bool {
	c := &p.character
	slot := c.slot(r.Rules.Items[g.Item])
	if slot == nil || !r.outdoes(c, g, *slot) {
		return false
	}
	*slot = g.ID()
	r.refit(p)
	r.announce(p, fmt.Sprintf("%s equipped: %s", r.NameOf(g, c.Class), r.About(g)))
	return true
}

// About says what an item does.
func (r *Room) About(g Gear) string {
	var parts []string
	if kind := r.Rules.Items[g.Item]; kind.Kind != "charm" || len(g.Perks) == 0 {
		parts = append(parts, kind.About())
	}
	for _, id := range g.Perks {
		if perk := r.Rules.Perks[id]; perk != nil {
			parts = append(parts, perk.About)
		}
	}
	return strings.Join(parts, "; ")
}

// outdoes reports whether g is better than what is in a slot in every way.
func (r *Room) outdoes(c *Character, g Gear, slot string) bool {
	on, was := r.worn(c, slot)
	gain := r.Rules.Items[g.Item].Power() - was.Power()
	return on.Item == "" || len(on.Perks) == 0 && (gain > 0 || gain == 0 && len(g.Perks) > 0)
}

// give hands p a new one of an item.
func (r *Room) give(p *Player, item string) {
	switch kind := r.Rules.Items[item]; {
	case item == rules.GoldID:
		r.pay(p, r.Rules.Loot.Pile)
		r.tell(p, fmt.Sprintf("+%d gold", r.Rules.Loot.Pile))
	case kind != nil && (kind.Template() != rules.Key || p.character.count(item) == 0):
		r.receive(p, r.forge(item, 0))
	}
}
