package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Carry is what lasts through a portal, but is not saved.
type Carry struct {
	// Object is the id that the player had in the last room, or 0.
	Object grid.ID
	Facing grid.Dir
	// What is left of its last action and of its cooldowns.
	BusyWait, PotionWait rules.Millis
	AbilityWaits         [len(rules.Abilities)]rules.Millis
	PerkWaits            []PerkWait `json:",omitempty"`
	// Statuses holds what is left of each, and Shield how much that will take.
	Statuses [rules.Guarded]rules.Millis
	Shield   int
	// FightWait is how long it is still in a fight.
	FightWait rules.Millis
	Errand    Errand
}

// PerkWait is what is left of a perk's cooldown.
type PerkWait struct {
	Perk string
	Wait rules.Millis
}

// Carry returns what p would take through a portal now. clock is its command clock. Death ends a fight.
func (p *Player) Carry(clock, now rules.Millis) Carry {
	c := Carry{Object: p.ID, Facing: p.Facing, Errand: p.errand, BusyWait: max(p.Body.BusyUntil-clock, 0), PotionWait: p.PotionWait(now)}
	for i, ready := range p.Body.Ready {
		c.AbilityWaits[i] = max(ready-clock, 0)
	}
	for _, held := range p.perks {
		if held.readyAt > now {
			c.PerkWaits = append(c.PerkWaits, PerkWait{held.id, held.readyAt - now})
		}
	}
	for s := 0; s < len(c.Statuses) && p.ailments != nil; s++ {
		c.Statuses[s], c.Shield = max(p.ailments.until[s]-now, 0), p.Shield()
	}
	if !p.Dead() {
		c.FightWait = max(p.fightUntil-now, 0)
	}
	return c
}

// unpack gives a player who is entering what it has carried. Its command clock is at 0.
func (r *Room) unpack(p *Player, c Carry) {
	p.errand, p.potionAt, p.fightUntil = c.Errand, r.now+c.PotionWait, r.now+c.FightWait
	p.Body = rules.Body{Facing: p.Facing, BusyUntil: c.BusyWait, Ready: c.AbilityWaits}
	for _, wait := range c.PerkWaits {
		p.perks = append(p.perks, heldPerk{id: wait.Perk, readyAt: r.now + wait.Wait})
	}
	if c.Statuses == (Carry{}).Statuses {
		return
	}
	p.ailments = &ailments{shield: c.Shield}
	for s, left := range c.Statuses {
		p.ailments.until[s] = r.now + left
	}
	for s := range p.Body.Spans {
		p.Body.Spans[s].Until = c.Statuses[s]
	}
}
