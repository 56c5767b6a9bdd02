package rules

import "github.com/cango/cango/internal/wiring"

// Rules is a rules file, read and checked. rules.toml explains each value.
type Rules struct {
	Title  string `toml:"title"`
	Player struct {
		Speed            Pace   `toml:"speed"`
		Jump             Millis `toml:"jump_ms"`
		Swing            Millis `toml:"swing_ms"`
		TeleportCells    int    `toml:"teleport_cells"`
		TeleportCooldown Millis `toml:"teleport_cooldown_ms"`
		Protection       Millis `toml:"protection_ms"`
		Respawn          Millis `toml:"respawn_ms"`
		Fight            Millis `toml:"fight_ms"`
		RegenPercent     int    `toml:"regen_percent"`
		HPGrowth         int    `toml:"hp_growth"`
		DamageGrowth     int    `toml:"damage_growth"`
		PvPPercent       int    `toml:"pvp_percent"`
		PotionCooldown   Millis `toml:"potion_cooldown_ms"`
		DeathGoldPercent int    `toml:"death_gold_percent"`
		Levels           []int  `toml:"levels"`
		SkillLevels      []int  `toml:"skill_levels"`
		TalentLevels     []int  `toml:"talent_levels"`
		RetrainGold      int    `toml:"retrain_gold"`
	} `toml:"player"`
	Company struct {
		Reach         int    `toml:"reach"`
		Idle          Millis `toml:"idle_ms"`
		FairPercent   int    `toml:"fair_percent"`
		ChiefPercent  int    `toml:"chief_percent"`
		Downed        Millis `toml:"downed_ms"`
		Raise         Millis `toml:"raise_ms"`
		RaisedPercent int    `toml:"raised_percent"`
	} `toml:"company"`
	Rewind struct {
		Player  Millis `toml:"player_ms"`
		Monster Millis `toml:"monster_ms"`
	} `toml:"rewind"`
	Growth struct {
		HP           int   `toml:"hp_growth"`
		Damage       int   `toml:"damage_growth"`
		XP           int   `toml:"xp_growth"`
		Gold         int   `toml:"gold_growth"`
		ElitePercent int   `toml:"elite_percent"`
		EliteLevel   int   `toml:"elite_level"`
		Elite        Stats `toml:"elite"`
	} `toml:"monsters"`
	Loot struct {
		Pile        int        `toml:"pile"`
		Respawn     Millis     `toml:"respawn_ms"`
		Drop        Millis     `toml:"drop_ms"`
		SellPercent int        `toml:"sell_percent"`
		Bag         int        `toml:"bag"`
		GearPercent int        `toml:"gear_percent"`
		RarePercent int        `toml:"rare_percent"`
		Gear        []GearTier `toml:"gear"`
	} `toml:"loot"`
	Rounds struct {
		Level     int    `toml:"level"`
		Wins      int    `toml:"wins"`
		Countdown Millis `toml:"countdown_ms"`
		Limit     Millis `toml:"limit_ms"`
	} `toml:"rounds"`
	Floors   Floors                  `toml:"floors"`
	Run      Run                     `toml:"run"`
	Story    Story                   `toml:"story"`
	Items    map[string]*ItemKind    `toml:"item"`
	Classes  map[string]*Class       `toml:"class"`
	Monsters map[string]*MonsterKind `toml:"monster"`
	Perks    map[string]*Perk        `toml:"perk"`
	Grounds  map[string]*Ground      `toml:"ground"`

	// Warnings tells of each absurd value that was clamped.
	Warnings []Remark `json:"-"`
}

// Class is a kind of player.
type Class struct {
	HP     int        `toml:"hp"`
	Damage int        `toml:"damage"`
	Draws  Millis     `toml:"draws_ms"`
	Attack AttackKind `toml:"attack"`
	Skill  AttackKind `toml:"skill"`
	Skill2 AttackKind `toml:"skill2"`
	Skill3 AttackKind `toml:"skill3"`
	// Talents holds the ids of the perks that are offered at each of the talent levels.
	Talents [][]string `toml:"talents"`
}

// MonsterKind is a kind of monster.
type MonsterKind struct {
	// Like names the monster from which it takes all that it does not give.
	Like   string `toml:"like"`
	Type   uint8  `toml:"type"`
	Name   string `toml:"name"`
	Glyph  string `toml:"glyph"`
	Colour string `toml:"colour"`
	// Art draws a large one: a row of two characters to a cell, for each row of cells.
	Art []string `toml:"art"`
	// Size is the side of the square that it fills. 0 is 1.
	Size    int          `toml:"size"`
	HP      int          `toml:"hp"`
	Damage  int          `toml:"damage"`
	Speed   Pace         `toml:"speed"`
	Sight   int          `toml:"sight"`
	Leash   int          `toml:"leash"`
	Roam    int          `toml:"roam"`
	Pack    int          `toml:"pack"`
	Respawn Millis       `toml:"respawn_ms"`
	XP      int          `toml:"xp"`
	Attacks []AttackKind `toml:"attacks"`

	Steadfast    bool    `toml:"steadfast"`
	GroupPercent int     `toml:"group_percent"`
	Gold         int     `toml:"gold"`
	Drops        []Drop  `toml:"drops"`
	Phases       []Phase `toml:"phases"`
}

// Phase is a part of a fight, which begins once the monster has no more than Below percent of its HP.
type Phase struct {
	Below int `toml:"below"`
	// Says is told as it begins, and Hint is shown while it lasts.
	Says string `toml:"says"`
	Hint string `toml:"hint"`
	// Sets is a signal of the room. Unless Exposed holds, the monster is guarded.
	Sets    string           `toml:"sets"`
	Exposed wiring.Condition `toml:"exposed"`
	// Do is done as it begins. Attacks, if there are any, replace those before.
	Do      []AttackKind `toml:"do"`
	Attacks []AttackKind `toml:"attacks"`
}

// Ability returns what the class does for an attack or a skill, or else nil.
func (c *Class) Ability(a Action) *AttackKind {
	if a < Attack || a > Skill3 {
		return nil
	}
	return [...]*AttackKind{&c.Attack, &c.Skill, &c.Skill2, &c.Skill3}[a-Attack]
}

// Colours are those that a monster may be given.
var Colours = []string{"red", "orange", "yellow", "green", "cyan", "blue", "purple", "magenta", "pink", "brown", "grey", "gray", "white", "black"}

// MaxSize is the side of the largest monster.
const MaxSize = 4

// Pace is a speed in cells a second.
type Pace float64

// Step returns the time that one cell takes. The simulation uses only this, so
// that it stays in whole numbers.
func (p Pace) Step() Millis {
	if !(p > 0) {
		return 0
	}
	return Millis(1000/p + 0.5)
}
