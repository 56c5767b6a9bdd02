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
	return rules.Grow(p.class.Damage, w.Rules.Player.DamageGrowth, p.Level)
}

func (w *World) gainXP(p *Player, xp int) {
	before := p.Level
	p.character.XP += xp
	p.Earned++
	w.measure(p)
	w.touch(&p.Object)
	if p.Level > before {
		w.heal(&p.Object, p.MaxHP)
		w.show(&p.Object, rules.GlowEffect, 1)
		w.proclaim(p, fmt.Sprintf("Level %d!", p.Level))
	}
}
