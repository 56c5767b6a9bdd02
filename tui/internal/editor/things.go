package editor

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/limits"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// The keys that several forms have.
var (
	when = key{name: "when", label: "When", syntax: asTerms, offers: (*Editor).conditionOffers}
	// whenShared is for what is the same to every player.
	whenShared = key{name: "when", label: "When", syntax: asTerms, offers: (*Editor).signalOffers}
	says       = key{name: "says", label: "Says", help: "One line. Empty lines are left out.", syntax: asLines, limit: limits.SpeechRunes}
	company    = key{name: "company", label: "Company", help: "Whether it is meant to take two players, so that the checks do not warn of that.", syntax: asSwitch}
	toRoom     = key{name: "portal", label: "To room", help: "A room to send the player to, if any.", limit: limits.RoomRunes, offers: (*Editor).roomOffers}
	beside     = key{name: "at", label: "Beside", help: "A glyph in that map, beside which players arrive. With none, they arrive at its start.", limit: 1}
	gives      = itemsKey("gives", "Gives", "Items for the player, with commas between.")
	once       = key{name: "once", label: "Once", help: "Whether it happens only once for each character.", syntax: asSwitch}
	// outcomes is the effects other than says, gives and once.
	outcomes = []key{
		itemsKey("takes", "Takes", "Items taken from the player. Nothing happens to one who lacks them."),
		{name: "gold", label: "Gold", help: "Gold for the player. Below 0 it is a price.", syntax: asNumber, usual: "0", low: -limits.Amount, high: limits.Amount},
		{name: "xp", label: "XP", help: "Experience for the player.", syntax: asNumber, usual: "0", high: limits.Amount},
		{name: "sets", label: "Sets", help: `Signals of the room, or a character's own flags such as me.helping. "not" before one clears it.`, syntax: asTerms, offers: (*Editor).settingOffers},
		toRoom, beside,
	}
)

const conditionHelp = `a signal, me.FLAG, has ITEM or level N, or "not" and one of those. Commas join several.`

func itemsKey(name, label, help string) key {
	return key{name: name, label: label, help: help, syntax: asItems, offers: (*Editor).itemOffers, names: itemNames}
}

func signalKey(name, help string) key {
	return key{name: name, label: "Signal", help: help, limit: wiring.MaxNameRunes, needed: "name the signal, such as gate", offers: (*Editor).signalOffers}
}

func timeKey(name, label, help, usual string) key {
	return key{name: name, label: label, help: help, usual: usual, syntax: asTime}
}

// thingKeys returns the keys of a kind of legend entry, its own first. A crate and a camp have only theirs, which is true.
func (e *Editor) thingKeys(kind wiring.Kind) []key {
	portal, chest, sign := toRoom.withHelp("The name of a map in this folder, without .map."), itemsKey("chest", "Holds", "Items for each character who opens it, with commas between."), says
	portal.needed, chest.blank = "name the room that the portal leads to", "[]"
	sign.name, sign.needed = "sign", "write something on the sign"
	sells := itemsKey("sells", "Sells", "Items, with commas between.")
	sells.offers, sells.barred = (*Editor).wareOffers, rules.GoldID
	alsoGives, alsoOnce := gives, once
	alsoGives.rare, alsoOnce.rare = true, true // a chest does both anyway
	return map[wiring.Kind][]key{
		wiring.Terrain: {{name: "terrain", label: "Terrain", help: "What the cells with this glyph are made of.", choices: terrainNames(false)}},
		wiring.Portal:  {portal, beside, when.withHelp("Sealed until: " + conditionHelp), company},
		wiring.NPC: {
			{name: "npc", label: "Name", help: "Shown above its head.", limit: limits.NameRunes, needed: "give the NPC a name"},
			says,
			{name: "heals", label: "Heals", help: "Whether it heals the players who talk to it.", syntax: asSwitch},
			sells,
			{name: "talk", label: "Talk", help: "A conversation with choices, which opens after Enter. A new name begins one.", limit: wiring.MaxNameRunes, offers: (*Editor).talkOffers, names: talkNames},
		},
		wiring.Monster: {
			{name: "monster", label: "Kind", help: "What lives on this cell, and comes back to it.", choices: e.world.monsters(), offers: (*Editor).monsterOffers},
			{name: "level", label: "Level", help: "A higher level has more health, and hits harder.", syntax: asNumber, usual: "1", low: 1, high: limits.MonsterLevel},
			whenShared.withHelp("It appears once these signals are on. With none, it is there from the start."),
			{name: "sets", label: "Sets", help: "A signal that comes on when all with this glyph are dead.", limit: wiring.MaxNameRunes, offers: (*Editor).signalOffers},
		},
		wiring.Item: {{name: "item", label: "Kind", help: "What lies on the floor. A new name makes a key or a token.", needed: "name the item", offers: (*Editor).itemOffers, names: itemNames}},
		wiring.Door: {
			{name: "door", label: "Name", help: "What players see. With no signal and no key, it opens to anyone.", limit: limits.NameRunes, needed: "give the door a name"},
			whenShared.withHelp(`It is open while these signals are on. Commas join several, and "not" turns one round.`),
			{name: "key", label: "Key", help: "It opens to one who carries this. A new name makes a key.", offers: (*Editor).keyOffers, names: itemNames},
			{name: "looks", label: "Hidden", help: "Whether it looks like a wall while it is shut.", syntax: asSwitch, choices: []string{"wall"}},
			company,
		},
		wiring.Lever: {
			signalKey("lever", "What it turns on and off. Doors, traps and monsters wait for that by its name."),
			timeKey("for", "For", "A time, such as 8s, after which it flips back. With none, it stays.", ""),
		},
		wiring.Plate: {
			signalKey("plate", "It is on while every plate of this signal has a player or a crate on it."),
			{name: "stays", label: "Stays", help: "Whether the signal stays on once it has come on.", syntax: asSwitch},
			{name: "by", label: "By", help: `What presses it. With by = "crate", a player does not.`, usual: "anything", choices: []string{"anything", "crate"}},
			{name: "crate", label: "Crate", help: "Whether it starts with a crate on it.", syntax: asSwitch},
		},
		wiring.Chest: slices.Concat([]key{chest, alsoGives, when.withHelp("Shut until: " + conditionHelp), says}, outcomes, []key{alsoOnce, company}),
		wiring.Trap: {
			{name: "trap", label: "Damage", help: "What one strike takes from a player on its cell.", syntax: asNumber, low: 1, high: limits.Amount, needed: "say how much damage it does"},
			timeKey("every", "Every", "The time from one strike to the next.", "2s"),
			timeKey("delay", "Delay", "Puts its strikes later, so that traps in a row take turns.", "0s"),
			whenShared.withHelp(`It strikes only while these signals are on. "not" turns one round.`),
		},
		wiring.Sign: {sign},
		wiring.OneOf: {{
			name: "one_of", label: "Glyphs", help: "Each cell becomes one of these when the room starts. One that is given twice is twice as likely.",
			syntax: asGlyphs, needed: "give some glyphs, such as s $ .", offers: (*Editor).glyphOffers,
		}},
	}[kind]
}

// stairKeys are those of a portal that leads into the Depths.
func stairKeys() []key {
	const help = "Outside a run, daily starts today's, and any other a new one. Inside, it is the kind of the next floor."
	return []key{{name: "stair", label: "Kind", help: help, choices: wiring.Stairs}, when.withHelp("Sealed until: " + conditionHelp)}
}

// groundKey is the terrain under a thing.
func groundKey() key {
	const usual = "as around it"
	return key{name: "terrain", label: "Ground", help: "The terrain that it stands on.", usual: usual, choices: append([]string{usual}, terrainNames(true)...)}
}

func terrainNames(walkableOnly bool) (names []string) {
	for _, t := range grid.Terrains() {
		if t.Walkable() || !walkableOnly {
			names = append(names, t.String())
		}
	}
	return names
}
