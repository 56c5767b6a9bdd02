package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// GoldID is the item id that maps use for a pile of gold.
const GoldID = "gold"

// ItemKind is a kind of item. Just one of Heal, Weapon, Armour, Kind and Holds is set.
type ItemKind struct {
	Name   string            `toml:"name"`
	Names  map[string]string `toml:"names"`
	Heal   int               `toml:"heal"`
	Weapon int               `toml:"weapon"`
	Armour int               `toml:"armour"`
	Price  int               `toml:"price"`
	// Kind is "key" or "token", for an item that is only carried, or "charm", which is worn for its Perks.
	Kind string `toml:"kind"`
	// Perks make each one that is found a unique.
	Perks []string `toml:"perks"`
	// Holds is the item that one gets in its place, as a rare.
	Holds string `toml:"holds"`
}

// NameFor returns what a player of the class calls the item.
func (k *ItemKind) NameFor(class string) string { return cmp.Or(k.Names[class], k.Name) }

// Template returns the kind of object that the item is.
func (k *ItemKind) Template() Template {
	switch {
	case k.Kind == "key":
		return Key
	case k.Kind == "token":
		return Token
	case k.Kind == "charm" || k.Holds != "":
		return Charm
	case k.Weapon > 0:
		return Weapon
	case k.Armour > 0:
		return Armour
	}
	return Potion
}

// Carried reports whether the item is a key or a token, which is never sold or given.
func (k *ItemKind) Carried() bool { return k.Template() == Key || k.Template() == Token }

// Affix returns the kind of affix that the item can have.
func (k *ItemKind) Affix() string {
	return map[Template]string{Weapon: "weapon", Armour: "armour"}[k.Template()]
}

// About says what the item does.
func (k *ItemKind) About() string {
	switch k.Template() {
	case Key:
		return "opens a door"
	case Token:
		return "for a quest"
	case Charm:
		return map[bool]string{true: "a charm", false: "rare, random perks"}[k.Holds == ""]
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
	// Rolls is how many perks it comes with, by lot.
	Rolls int `toml:"rolls"`
}

// GearTier is what monsters from some level on may drop with perks.
type GearTier struct {
	Level int      `toml:"level"`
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

// Drops reports whether a kind of monster may leave an item.
func (r *Rules) Drops(monster, item string) bool {
	kind := r.Monsters[monster]
	return kind != nil && slices.ContainsFunc(kind.Drops, func(d Drop) bool { return d.Item == item && d.Percent > 0 })
}

// Power returns the percent that a weapon adds, or that armour takes off.
func (k *ItemKind) Power() int { return k.Weapon + k.Armour }
