package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// heldPerk is a perk that a creature has, and when it may next be set off.
type heldPerk struct {
	*rules.Perk
	id      string
	readyAt rules.Millis
}

// hold returns the perks with some ids that work for a class, each once, with the cooldowns of those that were held before.
func (r *Room) hold(ids []string, class string, before []heldPerk) (held []heldPerk) {
	for _, id := range ids {
		same := func(h heldPerk) bool { return h.id == id }
		perk := r.Rules.Perks[id]
		if perk == nil || perk.Class != "" && perk.Class != class || slices.ContainsFunc(held, same) {
			continue
		}
		held = append(held, heldPerk{Perk: perk, id: id})
		if i := slices.IndexFunc(before, same); i >= 0 {
			held[len(held)-1].readyAt = before[i].readyAt
		}
	}
	return held
}

func (o *Object) perkKinds() (kinds []*rules.Perk) {
	for _, held := range o.perks {
		kinds = append(kinds, held.Perk)
	}
	return kinds
}

// trigger sets off those of o's perks that wait for something which has happened. with is
// the ability that did it, and other who else it concerns, which may be nil. Hits come only of
// abilities, and any other trigger sets a perk off once in a tick, so no chain of them can go on.
func (r *Room) trigger(o *Object, on rules.Trigger, with rules.Action, other *Object) {
	r.triggerAt(o, o.Cell, on, with, other)
}

// triggerAt is trigger, with the blows done from a cell.
func (r *Room) triggerAt(o *Object, from grid.Cell, on rules.Trigger, with rules.Action, other *Object) {
	for i := 0; i < len(o.perks) && o.OnBoard && (o.State != rules.Dead || on == rules.OnDeath); i++ {
		perk := &o.perks[i]
		if perk.On != on || r.now < perk.readyAt || !r.suits(perk.Perk, o, with, other) {
			continue
		}
		perk.readyAt = r.now + perk.Cooldown
		if on != rules.OnHit {
			perk.readyAt = max(perk.readyAt, r.now+Tick)
		}
		at, actions := from, perk.Do
		if other != nil {
			at = other.nearest(at)
		}
		for n := range actions {
			r.performShown(blow{by: o, kind: &actions[n], damage: o.Damage}, from, at, other)
		}
	}
}

func (r *Room) suits(perk *rules.Perk, o *Object, with rules.Action, other *Object) bool {
	against, picky := rules.StatusOf(perk.Against)
	switch {
	case perk.With != "" && perk.With != with.Ability(),
		picky && (other == nil || !other.Statuses.Has(against)),
		perk.Below > 0 && o.HP > rules.Scale(o.MaxHP, perk.Below):
		return false
	}
	return perk.Chance == 0 || r.dice.combat.IntN(100) < perk.Chance
}
