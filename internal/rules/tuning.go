package rules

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
		HP     int `toml:"hp_growth"`
		Damage int `toml:"damage_growth"`
		XP     int `toml:"xp_growth"`
		Gold   int `toml:"gold_growth"`
	} `toml:"monsters"`
	Loot struct {
		Pile        int    `toml:"pile"`
		Respawn     Millis `toml:"respawn_ms"`
		Drop        Millis `toml:"drop_ms"`
		SellPercent int    `toml:"sell_percent"`
	} `toml:"loot"`
	Story    Story                   `toml:"story"`
	Items    map[string]*ItemKind    `toml:"item"`
	Classes  map[string]*Class       `toml:"class"`
	Monsters map[string]*MonsterKind `toml:"monster"`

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
}

// MonsterKind is a kind of monster.
type MonsterKind struct {
	// Like names the monster from which it takes all that it does not give.
	Like   string `toml:"like"`
	Type   uint8  `toml:"type"`
	Name   string `toml:"name"`
	Glyph  string `toml:"glyph"`
	Colour string `toml:"colour"`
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

	Steadfast    bool   `toml:"steadfast"`
	GroupPercent int    `toml:"group_percent"`
	Gold         int    `toml:"gold"`
	Drops        []Drop `toml:"drops"`
}

// Colours are those that a monster may be given.
var Colours = []string{"red", "orange", "yellow", "green", "cyan", "blue", "purple", "magenta", "pink", "brown", "grey", "gray", "white", "black"}

// MaxSize is the side of the largest monster.
const MaxSize = 4

// Shape is the form of the area that a blow covers.
type Shape string

// The shapes.
const (
	Strike Shape = "strike"
	Lunge  Shape = "lunge"
	Ring   Shape = "ring"
	Shot   Shape = "shot"
	Rain   Shape = "rain"
)

// AttackKind is an attack or a skill, a player's or a monster's.
type AttackKind struct {
	Name   string `toml:"name"`
	Shape  Shape  `toml:"shape"`
	Reach  int    `toml:"reach"`
	Radius int    `toml:"radius"`
	// Percent scales the attacker's damage. 0 means 100.
	Percent       int    `toml:"percent"`
	Shot          string `toml:"shot"`
	Speed         Pace   `toml:"speed"`
	SplashPercent int    `toml:"splash_percent"`
	Freeze        Millis `toml:"freeze_ms"`
	Cooldown      Millis `toml:"cooldown_ms"`
	Windup        Millis `toml:"windup_ms"`
	Recover       Millis `toml:"recover_ms"`
	// Unreachable keeps a monster's blow for a target that it cannot walk to.
	Unreachable bool `toml:"unreachable"`
}

var shots = map[string]Template{"arrow": Arrow, "bolt": Bolt, "bone": Bone, "piercing": PiercingShot}

// Projectile returns the template of what a shot fires.
func (b *AttackKind) Projectile() Template { return shots[b.Shot] }

// Damage returns what the blow does for an attacker with the given damage.
func (b *AttackKind) Damage(base int) int {
	if b.Percent == 0 {
		return base
	}
	return Scale(base, b.Percent)
}

// Effect returns how the blow looks.
func (b *AttackKind) Effect() Effect {
	switch {
	case b.Freeze > 0:
		return FrostEffect
	case b.Shape == Ring:
		return WhirlEffect
	case b.Shape == Shot:
		return ShootEffect
	}
	return StrikeEffect
}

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

// maxAmount of HP, damage or gold fits the wire's 32 bits, also when two are added.
const maxAmount = 1_000_000_000

// Scale returns a percent of an amount.
func Scale(amount, percent int) int { return int(min(int64(amount)*int64(percent)/100, maxAmount)) }

// Grow returns a level 1 value at the given level.
func Grow(base, growth, level int) int { return Scale(base, 100+growth*(level-1)) }

// Level returns the level of a character with that much experience.
func (r *Rules) Level(xp int) int {
	level := 1
	for level <= len(r.Player.Levels) && xp >= r.Player.Levels[level-1] {
		level++
	}
	return level
}

// LevelProgress returns the experience gained within the present level, and how
// much that level takes, which is 0 at the top level.
func (r *Rules) LevelProgress(xp int) (gained, needed int) {
	level, start := r.Level(xp), 0
	if level > 1 {
		start = r.Player.Levels[level-2]
	}
	if level > len(r.Player.Levels) {
		return xp - start, 0
	}
	return xp - start, r.Player.Levels[level-1] - start
}

// Kit returns what a client needs to predict a player of the class.
func (r *Rules) Kit(c *Class) Kit {
	return Kit{
		Step: r.Player.Speed.Step(), Jump: r.Player.Jump, Swing: r.Player.Swing,
		AttackCooldown: c.Attack.Cooldown, SkillCooldown: c.Skill.Cooldown,
		TeleportCooldown: r.Player.TeleportCooldown, TeleportCells: r.Player.TeleportCells,
		Reach: c.Attack.Reach, AttackEffect: c.Attack.Effect(),
		SkillName: c.Skill.Name, SkillRadius: c.Skill.Reach, SkillEffect: c.Skill.Effect(),
	}
}
