package sim

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/client"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/proto"
)

// This file has what a hero knows that a plain one does not.

// use tries an action, and counts it.
func (h *hero) use(a rules.Action, d grid.Dir) bool {
	used := !h.Me.Kit.Forbids(a) && h.try(a, d)
	if used {
		h.uses[a]++
	}
	return used
}

// rewards reports whether one of the hero's perks is set off by an action, or by its hits.
func (h *hero) rewards(name string) bool {
	return h.hasPerk(func(perk *rules.Perk) bool { return string(perk.On) == name || perk.With == name })
}

// hasPerk reports whether one of the hero's talents or boons suits.
func (h *hero) hasPerk(suits func(*rules.Perk) bool) bool {
	known := func(info *proto.PerkInfo) bool { return suits(h.sim.atlas.Rules.Perks[info.GetPerkId()]) }
	return slices.ContainsFunc(h.Me.Sheet.GetTalents(), known) || slices.ContainsFunc(h.Me.Sheet.GetRun().GetBoons(), known)
}

// leaps returns the ways out of a blow that its perks reward.
func (h *hero) leaps() (actions []rules.Action) {
	if h.rewards("teleport") && !h.plain {
		actions = append(actions, rules.Teleport)
	}
	if h.rewards("jump") && !h.plain {
		actions = append(actions, rules.Jump)
	}
	return actions
}

// leapRange is the furthest from its foe that a hero will leap.
const leapRange = 8

// inTouch reports whether a leap to a cell would keep the hero in its fight. A chief that is left alone heals.
func (h *hero) inTouch(c grid.Cell, foe *client.Object) bool {
	at := foe.Nearest(c)
	return c.Distance(at) <= leapRange && h.Board().InSight(c, at)
}

// armsLength is the least that a hero who shoots likes to have between it and such a foe.
const armsLength = 3

// backOff steps away from a chief, or from any foe on a run, between two shots, and reports whether it did.
func (h *hero) backOff(foe *client.Object, danger []grid.Cell) bool {
	apart := func(c grid.Cell) bool {
		return c.Distance(foe.Nearest(c)) >= armsLength && h.reaches(rules.Attack, c, foe)
	}
	return (foe.Chief != nil || h.floor != nil) && !h.plain && !h.reckless && !h.ready(rules.Attack) && h.advance(h.findWay(armsLength, danger, apart))
}

// skillsFor returns those to use on a foe when they are ready. It saves its help
// for when it is hurt or the foe is strong, unless a talent makes more of it.
func (h *hero) skillsFor(foe *client.Object) []rules.Action {
	if h.plain {
		return nil
	}
	skills := []rules.Action{rules.Skill}
	if foe.Template == rules.King {
		skills = nil // it is kept back for his Doom
	}
	if h.old {
		return skills
	}
	strong := foe.Chief != nil || foe.Trait != ""
	if strong || len(foe.Danger) > 0 || h.rewards("skill2") {
		skills = append(skills, rules.Skill2)
	}
	if hurt := 10*h.Me.HP < 7*int(h.Me.Sheet.GetMaxHp()); hurt || strong && h.saved.Class != "mage" || h.rewards("skill3") {
		skills = append(skills, rules.Skill3)
	}
	return skills
}

// breakBlow goes for a monster whose wind-up a skill can stop, and reports whether there is one.
func (h *hero) breakBlow() bool {
	foe := h.nearest(func(o *client.Object) bool {
		if h.floor != nil { // where each can be dodged instead
			return o.Breakable && len(o.Danger) > 0 && h.now() >= h.warnings[o.ID].noticed && h.ready(rules.Skill) && h.reaches(rules.Skill, h.Me.Body.Cell, o)
		}
		return o.Breakable && len(o.Danger) > 0 && h.now() >= h.warnings[o.ID].lands-breakTime
	})
	if foe == nil || h.plain {
		return false
	}
	if here := h.Me.Body.Cell; h.reaches(rules.Skill, here, foe) {
		h.use(rules.Skill, here.Toward(foe.Nearest(here)))
		return true
	}
	return h.advance(h.findWay(fightSearch, nil, func(c grid.Cell) bool { return h.reaches(rules.Skill, c, foe) }))
}

// breakTime is how long before such a blow it has read the warning.
const breakTime = 2500

// unguard follows the marker while a chief is guarded, and reports whether one is.
func (h *hero) unguard(danger []grid.Cell) bool {
	chief := h.nearest(func(o *client.Object) bool { return o.Statuses.Has(rules.Guarded) })
	if chief == nil || h.plain || h.marker == chief.Cell {
		return false
	}
	if helper := h.CreatureAt(h.marker); h.Foe(helper) {
		h.fight(helper, danger)
	} else if h.Me.Body.Cell.Distance(h.marker) > 1 {
		h.advance(h.findWay(3*fightSearch, danger, func(c grid.Cell) bool { return c.Distance(h.marker) == 1 }))
	} else if h.sim.now >= h.idleUntil {
		h.travel(h.marker)
	}
	return true
}

// stopHealer leaves a foe who is a chief for a monster that heals it, and reports whether it can get at one.
func (h *hero) stopHealer(foe *client.Object, danger []grid.Cell) bool {
	if foe.Chief == nil || h.plain {
		return false
	}
	healer := h.nearest(func(o *client.Object) bool { return h.Foe(o) && h.heals(o.Name) })
	return healer != nil && h.fight(healer, danger)
}

// heals reports whether a monster of some name heals its friends.
func (h *hero) heals(name string) bool {
	for _, kind := range h.sim.atlas.Rules.Monsters {
		if kind.Name == name && slices.ContainsFunc(kind.Attacks, func(a rules.AttackKind) bool { return a.Friends && a.Heal > 0 }) {
			return true
		}
	}
	return false
}

// improve picks a talent, or puts on something better, and reports whether there was one.
func (h *hero) improve() bool {
	if h.Me.Sheet.GetTalentOffer() != nil && !h.old {
		h.PickTalent(h.build[len(h.Me.Sheet.GetTalents())] + 1)
		h.idleUntil = h.sim.now + 2*readingPause
		return true
	}
	worth := func(item *proto.ItemInfo) int {
		return int(item.GetPower())*100 + len(item.GetPerks())*600 + int(item.GetPrice())/100
	}
	for _, item := range h.Me.Sheet.GetItems() {
		if slices.ContainsFunc(h.Me.Sheet.GetItems(), func(worn *proto.ItemInfo) bool {
			return worn.GetEquipped() && worn.GetTemplateId() == item.GetTemplateId() && worth(worn) < worth(item)
		}) {
			h.Do(rules.Intent{Action: rules.Use, Item: item.GetItemId()}, h.now())
			h.idleUntil = h.sim.now + readingPause
			return true
		}
	}
	return false
}

// gear returns how many items with perks it has.
func (h *hero) gear() (n int) {
	for _, item := range h.Me.Sheet.GetItems() {
		if item.GetBaseId() != "" {
			n++
		}
	}
	return n
}
