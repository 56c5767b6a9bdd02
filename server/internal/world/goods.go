package world

import (
	"fmt"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/names"
)

// Goods is what a parcel holds. It is stored as JSON, so its fields may only grow.
type Goods struct {
	// Item is an item's id, or rules.GoldID.
	Item  string `json:"item"`
	Count int    `json:"count"`
	// UID and Perks are those of one with perks.
	UID   string   `json:"uid,omitempty"`
	Perks []string `json:"perks,omitempty"`
}

func (g Goods) gear() Gear { return Gear{g.UID, g.Item, g.Perks} }

// HasRoomFor reports whether c can carry all of g.
func (c *Character) HasRoomFor(g Goods, tuning *rules.Rules) bool {
	if g.UID != "" {
		return c.gearSpace(tuning) > 0
	}
	return g.Item == rules.GoldID || countIn(c.Items, g.Item)+g.Count <= maxStack
}

// takeGoods takes some of what p has named out of its bag, or says why not.
func (r *Room) takeGoods(p *Player, name string, count int) (g Goods, obstacle string) {
	c := &p.character
	one := r.carriedAs(c, name)
	g = Goods{one.Item, count, one.UID, one.Perks}
	switch kind, has := r.Rules.Items[g.Item], c.Count(one); {
	case count < 1:
		return g, "Give at least one."
	case g.Item == rules.GoldID && count > c.Gold:
		return g, fmt.Sprintf("You have only %d gold.", c.Gold)
	case g.Item == rules.GoldID:
		r.pay(p, -count)
		return g, ""
	case has == 0:
		return g, "You carry nothing of that name."
	case kind == nil:
		return g, "This world no longer knows your " + g.Item + ", so it stays with you."
	case kind.Carried():
		return g, "Keys and things for quests cannot be given."
	case count > has:
		return g, fmt.Sprintf("You have only %d.", has)
	case count > maxStack:
		return g, fmt.Sprintf("Nobody can carry more than %d.", maxStack)
	case count == has && c.Wears(one.ID()):
		return g, "Take it off before you give it away."
	}
	for range count {
		c.remove(one)
	}
	r.earn(p)
	return g, ""
}

// putGoods puts what p HasRoomFor in its bag. Like any gear, it is put on if that leaves nothing to choose.
func (r *Room) putGoods(p *Player, g Goods) {
	if g.Item == rules.GoldID {
		r.pay(p, g.Count)
		return
	}
	for range g.Count {
		p.character.add(g.gear())
	}
	r.earn(p)
	if r.Rules.Items[g.Item] == nil {
		r.reply(p, unknownItem(g.Item))
	} else {
		r.tryOn(p, g.gear())
	}
}

// carriedAs returns what c carries under an id or a name, in any case and perhaps in the plural. Of two alike, it prefers one that is not worn.
func (r *Room) carriedAs(c *Character, name string) (found Gear) {
	key := names.Key(name)
	if key == rules.GoldID {
		return Gear{Item: key}
	}
	for _, wanted := range []string{key, strings.TrimSuffix(key, "s")} {
		for _, g := range c.all() {
			if (names.Key(g.ID()) == wanted || names.Key(r.NameOf(g, c.Class)) == wanted) && (found.Item == "" || c.Wears(found.ID())) {
				found = g
			}
		}
	}
	return found
}

func (r *Room) describeGoods(p *Player, g Goods) string {
	if g.Item == rules.GoldID {
		return fmt.Sprint(g.Count, " gold")
	}
	name := r.NameOf(g.gear(), p.character.Class)
	if g.Count == 1 {
		return name
	}
	return fmt.Sprint(name, " x", g.Count)
}

func unknownItem(item string) string {
	return "This world no longer knows your " + item + ". It is kept for you, in case it returns."
}
