package rules

// Template says what kind of thing an object is. Its bytes are, high to low: 0,
// object type, creature type, subtype.
type Template uint32

// The families of templates. Adding a subtype gives a kind.
const (
	Player     Template = 0x01_01_00
	Monster    Template = 0x01_02_00
	NPC        Template = 0x01_03_00
	Projectile Template = 0x02_00_00
	Item       Template = 0x03_00_00
	Thing      Template = 0x04_00_00
)

// The kinds that clients know by sight.
const (
	Knight, Mage, Archer            = Player + 1, Player + 2, Player + 3
	Werewolf, Golem, Skeleton       = Monster + 1, Monster + 2, Monster + 3
	King, Rat                       = Monster + 4, Monster + 5
	Healer, Merchant                = NPC + 1, NPC + 2
	Gold, Potion, Weapon, Armour    = Item + 1, Item + 2, Item + 3, Item + 4
	Key, Token, Charm               = Item + 5, Item + 6, Item + 7
	Arrow, Bolt, Bone, PiercingShot = Projectile + 1, Projectile + 2, Projectile + 3, Projectile + 4
)

// The things. Their values are those of the protocol's ThingType.
const (
	Door Template = Thing + 1 + iota
	LockedDoor
	Gate
	Lever
	Plate
	Crate
	Chest
	Trap
	Sign
	Camp
	// Seal lies on a portal that has a condition.
	Seal
	// Patch is terrain that was drawn by lot.
	Patch
	// Unseen stands in for whatever aims a blow from the dark.
	Unseen
	// Hazard is a patch of Ground, good or bad.
	Hazard
)

// Family returns t without its subtype.
func (t Template) Family() Template { return t &^ 0xff }

// Subtype returns t's low byte, such as its PlayerType or MonsterType.
func (t Template) Subtype() uint8 { return uint8(t) }

// Creature reports whether t is a player, a monster or an NPC.
func (t Template) Creature() bool { return t>>16 == 1 }

// Solid reports whether objects of this kind occupy their cells.
func (t Template) Solid() bool {
	return t.Creature() || t == Lever || t == Crate || t == Chest || t == Sign
}

// IsDoor reports whether t is any kind of door.
func (t Template) IsDoor() bool { return t >= Door && t <= Gate }

// Classes names the playable classes, in the order in which they are offered.
var Classes = []string{"knight", "archer", "mage"}

var classTemplates = map[string]Template{"knight": Knight, "archer": Archer, "mage": Mage}

// ClassTemplate returns the template of the named class, or 0.
func ClassTemplate(class string) Template { return classTemplates[class] }

// ClassName returns the name of the class with template t, or "".
func ClassName(t Template) string {
	for _, class := range Classes {
		if classTemplates[class] == t {
			return class
		}
	}
	return ""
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
