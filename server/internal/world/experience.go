package world

import (
	"github.com/cango/cango/internal/rules"
)

// Character returns what p has earned. Its place and HP are only true in a Snapshot.
func (p *Player) Character() *Character { return &p.character }

// refit sets all that follows from p's class, level, gear and talents, and from the room.
func (r *Room) refit(p *Player) {
	c := &p.character
	level, perks := r.Rules.Level(c.XP), []string(nil)
	levelled := level != p.Level
	p.Level = level
	var power [3]int
	if r.hasRounds() {
		level = r.Rules.Rounds.Level
	} else {
		perks = append(r.Talents(p), p.Boons()...)
		for i, slot := range c.slots() {
			g, kind := r.worn(c, *slot)
			power[i], perks = kind.Power(), append(perks, g.Perks...)
		}
	}
	p.perks = r.hold(perks, c.Class, p.perks)
	build := r.Rules.Build(p.class, level, power[0], power[1], p.perkKinds())
	if r.wiring.NoJump {
		build.Kit.Jump = 0
	}
	if r.wiring.NoTeleport {
		build.Kit.TeleportCells = 0
	}
	if levelled || build.MaxHP != p.MaxHP || build.Kit.Step != p.Step {
		r.reissue(&p.Object)
	}
	p.Kit, p.Step, p.Damage, p.Stats = build.Kit, build.Kit.Step, build.Damage, build.Stats
	p.MaxHP, p.HP = build.MaxHP, min(p.HP, build.MaxHP)
}

// grow is refit for a gain that cannot be taken off again, so p may have the HP that it adds.
func (r *Room) grow(p *Player) {
	before := p.MaxHP
	r.refit(p)
	r.heal(&p.Object, p.MaxHP-before)
}

// Perks returns the ids of those that work for p now.
func (p *Player) Perks() (ids []string) {
	for _, held := range p.perks {
		ids = append(ids, held.id)
	}
	return ids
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
	p.character.XP += xp
	r.earn(p)
	if before := p.Level; r.Rules.Level(p.character.XP) > before {
		r.grow(p)
		r.heal(&p.Object, rules.Scale(p.MaxHP, r.terms.levelHeal))
		r.show(&p.Object, rules.GlowEffect, 1)
		r.hailLevel(p, before)
	}
}
