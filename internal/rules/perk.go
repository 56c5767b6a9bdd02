package rules

import (
	"maps"
	"slices"
)

// Perk is a talent, an item's affix, an elite's trait or a boon: it changes numbers, or does something on a trigger.
type Perk struct {
	Name  string `toml:"name"`
	About string `toml:"about"`
	// Class is the only one for which it works, if set. Affix says what it can be found on: a "weapon", "armour" or an "elite", or that it is a "boon".
	Class string `toml:"class"`
	Affix string `toml:"affix"`
	Stats Stats  `toml:"stats"`

	On       Trigger `toml:"on"`
	With     string  `toml:"with"`
	Against  string  `toml:"against"`
	Below    int     `toml:"below"`
	Chance   int     `toml:"chance"`
	Cooldown Millis  `toml:"cooldown_ms"`

	Do []AttackKind `toml:"do"`
}

// Trigger is what sets a perk off.
type Trigger string

// The triggers that are not the use of an ability, which goes by its name in Abilities.
const (
	OnHit   Trigger = "hit"
	OnKill  Trigger = "kill"
	OnHurt  Trigger = "hurt"
	OnJump  Trigger = "jump"
	OnDrink Trigger = "drink"
	OnDeath Trigger = "death"
)

// Stats is what perks add. All are percents, but for Reach, which is cells. Rates shorten cooldowns.
type Stats struct {
	HP           int `toml:"hp"`
	Damage       int `toml:"damage"`
	SkillDamage  int `toml:"skill_damage"`
	Armour       int `toml:"armour"`
	Speed        int `toml:"speed"`
	AttackRate   int `toml:"attack_rate"`
	SkillRate    int `toml:"skill_rate"`
	TeleportRate int `toml:"teleport_rate"`
	Healing      int `toml:"healing"`
	// Reach is the first skill's.
	Reach int `toml:"reach"`
}

// What stats can add up to, so that no number of perks stops a clock or overflows.
const leastStat, mostStat, mostSpeed, mostArmour, mostReach = -80, 1000, 50, 90, 4

func (s *Stats) all() [10]*int {
	return [...]*int{&s.HP, &s.Damage, &s.SkillDamage, &s.Armour, &s.Speed, &s.AttackRate, &s.SkillRate, &s.TeleportRate, &s.Healing, &s.Reach}
}

// Total returns some stats with those of perks added, within their bounds.
func Total(s Stats, perks []*Perk) Stats {
	for i, sum := range s.all() {
		for _, p := range perks {
			*sum += *p.Stats.all()[i]
		}
		*sum = min(max(*sum, leastStat), mostStat)
	}
	s.Speed, s.Armour, s.Reach = min(s.Speed, mostSpeed), min(s.Armour, mostArmour), min(max(s.Reach, 0), mostReach)
	return s
}

// Quicken returns a span at a rate that is some percent higher.
func Quicken(span Millis, percent int) Millis { return span * 100 / Millis(100+percent) }

// Build is all of a player's numbers.
type Build struct {
	MaxHP, Damage int
	// Stats includes the armour that is worn.
	Stats Stats
	Kit   Kit
}

// Build is the one function that works out a player's numbers. weapon and armour are what worn items add.
func (r *Rules) Build(c *Class, level, weapon, armour int, perks []*Perk) Build {
	s, p := Total(Stats{Armour: armour}, perks), &r.Player
	b := Build{
		Stats: s, MaxHP: max(Scale(Grow(c.HP, p.HPGrowth, level), 100+s.HP), 1),
		Damage: Scale(Scale(Grow(c.Damage, p.DamageGrowth, level), 100+weapon), 100+s.Damage),
		Kit:    Kit{Step: Quicken(p.Speed.Step(), s.Speed), Jump: p.Jump, Swing: p.Swing, TeleportCells: p.TeleportCells},
	}
	for a := Attack; a <= Skill3; a++ {
		kind, ability := c.Ability(a), b.Kit.Ability(a)
		*ability = Ability{Name: kind.Name, About: kind.About, Reach: kind.Reach, Effect: kind.Effect(), Dash: kind.Shape == Lunge}
		ability.Cooldown = Quicken(kind.Cooldown, s.SkillRate)
		if a > Skill {
			ability.Level = p.SkillLevels[a-Skill2]
		}
		ability.Locked = level < ability.Level
	}
	b.Kit.Ability(Attack).Cooldown = Quicken(c.Attack.Cooldown, s.AttackRate)
	b.Kit.Ability(Teleport).Cooldown = Quicken(p.TeleportCooldown, s.TeleportRate)
	if c.Skill.Shape != Strike {
		b.Kit.Ability(Skill).Reach += s.Reach
	}
	return b
}

// Affixes returns, in order, the ids of the perks that can be found on something.
func (r *Rules) Affixes(on string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Perks)), func(id string) bool { return r.Perks[id].Affix != on })
}
