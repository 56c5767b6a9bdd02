package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// GoldID is the item id that maps use for a pile of gold.
const GoldID = "gold"

// ItemKind is a kind of item. Just one of Heal, Weapon and Armour is set.
type ItemKind struct {
	Name   string            `toml:"name"`
	Names  map[string]string `toml:"names"`
	Heal   int               `toml:"heal"`
	Weapon int               `toml:"weapon"`
	Armour int               `toml:"armour"`
	Price  int               `toml:"price"`
}

// NameFor returns what a player of the class calls the item.
func (k *ItemKind) NameFor(class string) string { return cmp.Or(k.Names[class], k.Name) }

// Template returns the kind of object that the item is.
func (k *ItemKind) Template() Template {
	switch {
	case k.Weapon > 0:
		return Weapon
	case k.Armour > 0:
		return Armour
	}
	return Potion
}

// About says what the item does.
func (k *ItemKind) About() string {
	switch k.Template() {
	case Weapon:
		return fmt.Sprintf("+%d%% damage", k.Weapon)
	case Armour:
		return fmt.Sprintf("blocks %d%%", k.Armour)
	}
	return fmt.Sprintf("heals %d%%", k.Heal)
}

// ItemIDs returns, in order, every id that a map may put on the floor.
func (r *Rules) ItemIDs() []string {
	return append([]string{GoldID}, slices.Sorted(maps.Keys(r.Items))...)
}

// Drop is an item that a monster may leave.
type Drop struct {
	Item    string `toml:"item"`
	Percent int    `toml:"percent"`
}

// Quest is one step of the story. Just one of Talk, Kill and Do is set.
type Quest struct {
	ID   string `toml:"id"`
	Goal string `toml:"goal"`
	Room string `toml:"room"`

	Talk  string   `toml:"talk"`
	Says  []string `toml:"says"`
	Kill  string   `toml:"kill"`
	Count int      `toml:"count"`
	Do    string   `toml:"do"`

	XP    int      `toml:"xp"`
	Gold  int      `toml:"gold"`
	Items []string `toml:"items"`
}

// TradeReach is how many cells from a merchant a player can buy and sell.
const TradeReach = 2

// Resale returns what a merchant pays for an item.
func (r *Rules) Resale(k *ItemKind) int { return k.Price * r.Loot.SellPercent / 100 }

// ItemTemplate returns the kind of object that an item id stands for.
func (r *Rules) ItemTemplate(id string) Template {
	if kind := r.Items[id]; kind != nil {
		return kind.Template()
	}
	if id == GoldID {
		return Gold
	}
	return Item
}

// NPCTemplate returns the kind of an NPC by what it does.
func NPCTemplate(heals, sells bool) Template {
	switch {
	case sells:
		return Merchant
	case heals:
		return Healer
	}
	return NPC
}
