package world

import (
	"fmt"

	"github.com/cango/cango/internal/rules"
)

// Character returns what p has earned. Its place and HP are only true in a Snapshot.
func (p *Player) Character() *Character { return &p.character }

// deriveStats sets what follows from p's experience.
func (r *Room) deriveStats(p *Player) {
	if level := r.Rules.Level(p.character.XP); level != p.Level {
		p.Level = level
		p.Edition++
	}
	p.MaxHP = rules.Grow(p.class.HP, r.Rules.Player.HPGrowth, p.Level)
}

// Damage returns what p's plain attack does.
func (r *Room) Damage(p *Player) int {
	damage := rules.Grow(p.class.Damage, r.Rules.Player.DamageGrowth, p.Level)
	if weapon := r.Rules.Items[p.character.Weapon]; weapon != nil {
		damage = rules.Scale(damage, 100+weapon.Weapon)
	}
	return damage
}

// Armour returns the percent that p's armour takes off a blow.
func (r *Room) Armour(p *Player) int {
	if armour := r.Rules.Items[p.character.Armour]; armour != nil {
		return armour.Armour
	}
	return 0
}

// earn notes that p has gained or lost something, which must be shown and saved.
func (r *Room) earn(p *Player) {
	p.Earned++
	r.requestReview(p)
	r.resendSheet(p)
}

func (r *Room) resendSheet(p *Player) {
	p.SheetVersion++
	r.markChanged(&p.Object)
}

func (r *Room) pay(p *Player, gold int) {
	p.character.Gold += gold
	r.earn(p)
}

func (r *Room) gainXP(p *Player, xp int) {
	before := p.Level
	p.character.XP += xp
	r.deriveStats(p)
	r.earn(p)
	if p.Level > before {
		r.heal(&p.Object, p.MaxHP)
		r.show(&p.Object, rules.GlowEffect, 1)
		r.announce(p, fmt.Sprintf("Level %d!", p.Level))
	}
}
