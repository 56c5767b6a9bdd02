package world

import (
	"fmt"

	"github.com/cango/cango/internal/rules"
)

// Character returns what p has earned. Its place and HP are only true in a Snapshot.
func (p *Player) Character() *Character { return &p.character }

// measure sets what follows from p's experience.
func (w *World) measure(p *Player) {
	p.Level = w.Rules.Level(p.character.XP)
	p.MaxHP = rules.Grow(p.class.HP, w.Rules.Player.HPGrowth, p.Level)
}

// Damage returns what p's plain attack does.
func (w *World) Damage(p *Player) int {
	damage := rules.Grow(p.class.Damage, w.Rules.Player.DamageGrowth, p.Level)
	if weapon := w.Rules.Items[p.character.Weapon]; weapon != nil {
		damage += damage * weapon.Weapon / 100
	}
	return damage
}

// Armour returns the percent that p's armour takes off a blow.
func (w *World) Armour(p *Player) int {
	if armour := w.Rules.Items[p.character.Armour]; armour != nil {
		return armour.Armour
	}
	return 0
}

// earn notes that p's sheet has changed, and must be sent and saved.
func (w *World) earn(p *Player) {
	p.Earned++
	w.touch(&p.Object)
}

func (w *World) pay(p *Player, gold int) {
	p.character.Gold += gold
	w.earn(p)
}

func (w *World) gainXP(p *Player, xp int) {
	before := p.Level
	p.character.XP += xp
	w.measure(p)
	w.earn(p)
	if p.Level > before {
		w.heal(&p.Object, p.MaxHP)
		w.show(&p.Object, rules.GlowEffect, 1)
		w.proclaim(p, fmt.Sprintf("Level %d!", p.Level))
	}
}
