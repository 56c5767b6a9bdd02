package rules

// Shape is the form of the area that a blow covers.
type Shape string

// The shapes.
const (
	Strike Shape = "strike"
	Lunge  Shape = "lunge"
	Ring   Shape = "ring"
	Shot   Shape = "shot"
	Rain   Shape = "rain"
	Hall   Shape = "hall"
	Self   Shape = "self"
	Target Shape = "target"
)

// AttackKind is something that is done to an area: an attack, a skill, or what a perk or the
// ground does. rules.toml explains each key.
type AttackKind struct {
	Name   string `toml:"name"`
	About  string `toml:"about"`
	Shape  Shape  `toml:"shape"`
	Reach  int    `toml:"reach"`
	Radius int    `toml:"radius"`
	// Percent scales the attacker's damage. 0 means 100, unless it does something else.
	Percent       int    `toml:"percent"`
	Shot          string `toml:"shot"`
	Speed         Pace   `toml:"speed"`
	SplashPercent int    `toml:"splash_percent"`
	Freeze        Millis `toml:"freeze_ms"`

	Friends   bool         `toml:"friends"`
	Heal      int          `toml:"heal"`
	Shield    int          `toml:"shield"`
	Push      int          `toml:"push"`
	Status    string       `toml:"status"`
	For       Millis       `toml:"for_ms"`
	Ground    string       `toml:"ground"`
	Summon    string       `toml:"summon"`
	Count     int          `toml:"count"`
	Refresh   Millis       `toml:"refresh_ms"`
	Refreshes string       `toml:"refreshes"`
	Then      []AttackKind `toml:"then"`

	Cooldown Millis `toml:"cooldown_ms"`
	// The rest is a monster's. Unreachable keeps its blow for a target that it cannot walk to.
	Windup      Millis `toml:"windup_ms"`
	Recover     Millis `toml:"recover_ms"`
	Delay       Millis `toml:"delay_ms"`
	Stagger     Millis `toml:"stagger_ms"`
	Says        string `toml:"says"`
	Unreachable bool   `toml:"unreachable"`
}

var shots = map[string]Template{"arrow": Arrow, "bolt": Bolt, "bone": Bone, "piercing": PiercingShot}

// Projectile returns the template of what a shot fires.
func (b *AttackKind) Projectile() Template { return shots[b.Shot] }

// Kindly reports whether the blow is for its maker and their friends, and not for foes.
func (b *AttackKind) Kindly() bool { return b.Friends || b.Shape == Self }

// Hurts reports whether the blow does damage.
func (b *AttackKind) Hurts() bool {
	other := b.Heal+b.Shield > 0 || b.Push != 0 || b.Refresh > 0 || b.Status+b.Ground+b.Summon != ""
	return !b.Kindly() && (b.Percent > 0 || !other)
}

// Damage returns what the blow does for an attacker with the given damage.
func (b *AttackKind) Damage(base int) int {
	if b.Percent == 0 {
		return base
	}
	return Scale(base, b.Percent)
}

// Breakable reports whether a skill that hits its maker during the wind-up stops the blow.
func (b *AttackKind) Breakable() bool { return b.Stagger > 0 && b.Shape != Lunge }

// Effect returns how the blow looks.
func (b *AttackKind) Effect() Effect {
	switch {
	case b.Freeze > 0:
		return FrostEffect
	case b.Kindly() || b.Ground != "" && b.Shape != Shot && !b.Hurts():
		return GlowEffect
	case b.Shape == Ring && b.Push > 0:
		return HowlEffect
	case b.Shape == Ring:
		return WhirlEffect
	case b.Shape == Shot:
		return ShootEffect
	case b.Shape == Lunge:
		return TeleportEffect
	case b.Shape == Rain || b.Shape == Target:
		return BlastEffect
	}
	return StrikeEffect
}

// Ground is a kind of patch that lies on cells for a while, and does something to whoever stands there.
type Ground struct {
	Name   string `toml:"name"`
	Glyph  string `toml:"glyph"`
	Colour string `toml:"colour"`
	// Warning is how long it shows as a blow about to land, before it begins.
	Warning Millis     `toml:"warning_ms"`
	For     Millis     `toml:"for_ms"`
	Every   Millis     `toml:"every_ms"`
	Do      AttackKind `toml:"do"`
}
