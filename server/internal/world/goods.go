package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/text/names"
)

// Goods is what a parcel holds. It is stored as JSON, so its fields may only grow.
type Goods struct {
	// Item is an item's id, or rules.GoldID.
	Item  string `json:"item"`
	Count int    `json:"count"`
}

// HasRoomFor reports whether c can carry all of g.
func (c *Character) HasRoomFor(g Goods) bool {
	return g.Item == rules.GoldID || c.count(g.Item)+g.Count <= maxStack
}

// takeGoods takes some of what p has named out of its bag, or says why not.
func (r *Room) takeGoods(p *Player, name string, count int) (g Goods, obstacle string) {
	c := &p.character
	g = Goods{Item: r.carriedAs(c, name), Count: count}
	switch kind, has := r.Rules.Items[g.Item], c.count(g.Item); {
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
	case kind.Kind != "":
		return g, "Keys and things for quests cannot be given."
	case count > has:
		return g, fmt.Sprintf("You have only %d.", has)
	case count > maxStack:
		return g, fmt.Sprintf("Nobody can carry more than %d.", maxStack)
	case count == has && (c.Weapon == g.Item || c.Armour == g.Item):
		return g, "Take it off before you give it away."
	}
	c.adjust(g.Item, -count)
	r.earn(p)
	return g, ""
}

// putGoods puts what p HasRoomFor in its bag. Like any gear, it is put on if it beats what is worn.
func (r *Room) putGoods(p *Player, g Goods) {
	if g.Item == rules.GoldID {
		r.pay(p, g.Count)
		return
	}
	c, kind := &p.character, r.Rules.Items[g.Item]
	c.adjust(g.Item, g.Count)
	r.earn(p)
	if kind == nil {
		r.reply(p, "This world no longer knows your "+g.Item+". It is kept for you, in case it returns.")
	} else if slot := c.slot(kind); slot != nil {
		if worn := r.Rules.Items[*slot]; worn == nil || worn.Weapon+worn.Armour < kind.Weapon+kind.Armour {
			*slot = g.Item
			r.announce(p, kind.NameFor(c.Class)+" equipped: "+kind.About())
		}
	}
}

// carriedAs returns the id of what c carries under an id or a name, in any case and perhaps in the plural, or "".
func (r *Room) carriedAs(c *Character, name string) string {
	key := names.Key(name)
	if key == rules.GoldID {
		return key
	}
	for _, wanted := range []string{key, strings.TrimSuffix(key, "s")} {
		if i := slices.IndexFunc(c.Items, func(s Stack) bool {
			kind := r.Rules.Items[s.Item]
			return names.Key(s.Item) == wanted || kind != nil && names.Key(kind.NameFor(c.Class)) == wanted
		}); i >= 0 {
			return c.Items[i].Item
		}
	}
	return ""
}

func (r *Room) describeGoods(p *Player, g Goods) string {
	if g.Item == rules.GoldID {
		return fmt.Sprint(g.Count, " gold")
	}
	return fmt.Sprint(r.itemName(p, g.Item), " x", g.Count)
}
