package world

import (
	"math"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// struck returns who a melee blow hits: the claimed target, if its trail bears
// the claim out, or else whoever stands in the cell ahead now.
func (r *Room) struck(p *Player, cmd rules.Command) *Object {
	ahead := p.Cell.Step(p.Facing, 1)
	if claimed := r.objects[cmd.Target]; r.foes(&p.Object, claimed) {
		rewind := r.Rules.Rewind.Monster
		if claimed.player != nil {
			rewind = r.Rules.Rewind.Player
		}
		if claimed.stoodOn(ahead, max(cmd.Seen, r.now-rewind)) {
			return claimed
		}
	}
	if there := r.creatureAt(ahead); r.foes(&p.Object, there) {
		return there
	}
	return nil
}

// foes reports whether a blow from a can hurt b, which may be nil.
func (r *Room) foes(a, b *Object) bool {
	switch {
	case b == nil || b.ID == a.ID || b.State == rules.Dead:
		return false
	case b.player != nil:
		return !b.player.building && r.now >= b.player.protectedUntil && (a.player == nil || r.duelling(a.player) && r.duelling(b.player))
	}
	return b.monster != nil && a.player != nil
}

// statusPercent scales the damage that the mighty deal, and that the marked take.
const statusPercent = 150

// wound is the only way to deal damage.
func (r *Room) wound(target *Object, b blow, damage int) {
	by := b.by
	for _, p := range [...]*Player{target.player, by.player} {
		if p != nil {
			p.fightUntil = r.now + r.Rules.Player.Fight
		}
	}
	for _, factor := range [...]struct {
		applies bool
		percent int
	}{
		{target.player != nil && by.player != nil, r.Rules.Player.PvPPercent}, {by.Statuses.Has(rules.Might), statusPercent},
		{target.Statuses.Has(rules.Marked), statusPercent}, {target.Statuses.Has(rules.Guarded), guardPercent},
	} {
		if factor.applies {
			damage = rules.Scale(damage, factor.percent)
		}
	}
	damage = r.absorb(target, min(damage-rules.Scale(damage, target.Stats.Armour), math.MaxInt32))
	if target.monster != nil {
		r.engage(target.monster, by.player, min(damage, target.HP))
	}
	target.HP = max(target.HP-damage, 0)
	r.markChanged(target)
	r.Events = append(r.Events, Event{Kind: Hit, Pose: target.Pose, Object: target.ID, By: by.ID, Damage: damage})
	if target.HP > 0 {
		r.trigger(target, rules.OnHurt, 0, by)
		return
	}
	r.act(target, target.Facing, rules.Dead, 0)
	r.lapse(target)
	r.Events = append(r.Events, Event{Kind: Died, Pose: target.Pose, Object: target.ID, By: by.ID})
	if target.player != nil {
		r.fell(target.player, by)
	} else {
		r.killMonster(target.monster)
	}
	r.trigger(target, rules.OnDeath, 0, by)
	r.trigger(by, rules.OnKill, b.with, target)
}

// engage answers whatever a player does to a monster.
func (r *Room) engage(m *monster, by *Player, damage int) {
	by.fightUntil = r.now + r.Rules.Player.Fight
	r.stakeIn(m, by, damage)
	r.provoke(m, by)
}

func (r *Room) heal(o *Object, hp int) {
	if hp > 0 && o.HP < o.MaxHP && o.State != rules.Dead {
		o.HP = min(o.HP+hp, o.MaxHP)
		r.markChanged(o)
	}
}

// sideways returns a direction at right angles to d.
func sideways(d grid.Dir) grid.Dir {
	if d == grid.Up || d == grid.Down {
		return grid.Right
	}
	return grid.Down
}
