package game

import (
	"fmt"
	"slices"

	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/screen"
	"github.com/cango/cango/proto"
	"github.com/cango/cango/tui/internal/art"
)

// slots says how the power of each kind of gear goes up or down from another's.
var slots = map[rules.Template]string{rules.Weapon: "+%d%% damage, %s from +%d%%", rules.Armour: "Blocks %d%%, %s from %d%%", rules.Charm: ""}

// rival returns what is worn where an item would be, if that is another.
func rival(item *proto.ItemInfo, items []*proto.ItemInfo) *proto.ItemInfo {
	i := slices.IndexFunc(items, func(other *proto.ItemInfo) bool {
		return other.GetEquipped() && other.GetTemplateId() == item.GetTemplateId()
	})
	if i < 0 || item.GetEquipped() {
		return nil
	}
	return items[i]
}

// describeGear returns an item's perks, and what would be won and lost by putting it on, in rows of a width.
func describeGear(item *proto.ItemInfo, items []*proto.ItemInfo, width int) (rows []string) {
	add := func(sign string, colour screen.Color, text string) {
		for _, row := range art.Wrap(text, width-2) {
			rows, sign = append(rows, art.Tinted(colour, sign+" "+row)), " "
		}
	}
	power, isGear := slots[rules.Template(item.GetTemplateId())]
	if !isGear {
		return nil
	}
	worn := rival(item, items)
	switch gain := item.GetPower() - worn.GetPower(); {
	case item.GetEquipped():
	case worn == nil:
		add("↑", art.Green, "Better than the nothing you wear")
	case power == "":
		add("=", art.Grey, "In place of "+worn.GetName())
	case gain > 0:
		add("↑", art.Green, fmt.Sprintf(power, item.GetPower(), "up", worn.GetPower()))
	case gain < 0:
		add("↓", art.Red, fmt.Sprintf(power, item.GetPower(), "down", worn.GetPower()))
	default:
		add("=", art.Grey, "As strong as "+worn.GetName())
	}
	for _, perk := range item.GetPerks() {
		if item.GetEquipped() || hasPerk(worn, perk) {
			add("•", art.Sky, perk.GetName()+": "+perk.GetAbout())
		} else {
			add("+", art.Green, perk.GetName()+": "+perk.GetAbout())
		}
	}
	for _, perk := range worn.GetPerks() {
		if !hasPerk(item, perk) {
			add("-", art.Red, "Lose "+perk.GetName()+": "+perk.GetAbout())
		}
	}
	return rows
}

func hasPerk(item *proto.ItemInfo, perk *proto.PerkInfo) bool {
	return slices.ContainsFunc(item.GetPerks(), func(other *proto.PerkInfo) bool { return other.GetPerkId() == perk.GetPerkId() })
}

// worthComparing reports whether describeGear has more to say of an item than its row does.
func worthComparing(item *proto.ItemInfo) bool {
	_, isGear := slots[rules.Template(item.GetTemplateId())]
	return isGear && (len(item.GetPerks()) > 0 || !item.GetEquipped())
}
