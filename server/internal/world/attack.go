package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// attack lands a player's attack or skill.
func (w *World) attack(p *Player, blow *rules.Blow, cmd rules.Command) {
	by, damage := &p.Object, blow.Damage(w.Damage(p))
	w.showPredicted(by, blow.Effect(), blow.Reach)
	switch blow.Shape {
	case rules.Strike:
		if target := w.struck(p, cmd); target != nil {
			w.hurt(target, by, damage)
		}
	case rules.Ring:
		for _, c := range rules.Disc(w.board.Grid, p.Cell, blow.Reach) {
			if target := w.creatureAt(c); w.foes(by, target) {
				w.hurt(target, by, damage)
				w.freeze(target, blow.Freeze)
			}
		}
	case rules.Shot:
		w.fire(by, blow, damage)
	}
}

// struck returns who a melee blow hits: the claimed target, if its trail bears
// the claim out, or else whoever stands in the cell ahead now.
func (w *World) struck(p *Player, cmd rules.Command) *Object {
	ahead := p.Cell.Step(p.Facing, 1)
	if claimed := w.objects[cmd.Target]; w.foes(&p.Object, claimed) {
		rewind := w.Rules.Rewind.Monster
		if claimed.player != nil {
			rewind = w.Rules.Rewind.Player
		}
		if claimed.stoodOn(ahead, max(cmd.Seen, w.now-rewind)) {
			return claimed
		}
	}
	if there := w.creatureAt(ahead); w.foes(&p.Object, there) {
		return there
	}
	return nil
}

// foes reports whether a blow from a can hurt b, which may be nil.
func (w *World) foes(a, b *Object) bool {
	switch {
	case b == nil || b.ID == a.ID || b.State == rules.Dead:
		return false
	case b.player != nil:
		return w.now >= b.player.protectedUntil && (a.monster != nil || w.plan.PvP)
	}
	return b.monster != nil && a.player != nil
}

// hurt is the only way to deal damage.
func (w *World) hurt(target, by *Object, damage int) {
	for _, p := range [...]*Player{target.player, by.player} {
		if p != nil {
			p.fightUntil = w.now + w.Rules.Player.Fight
		}
	}
	if target.player != nil && by.player != nil {
		damage = damage * w.Rules.Player.PvPPercent / 100
	}
	if target.player != nil {
		damage -= damage * w.Armour(target.player) / 100
	}
	target.HP = max(target.HP-damage, 0)
	w.touch(target)
	w.Events = append(w.Events, Event{Kind: Hit, Pose: target.Pose, Object: target.ID, By: by.ID, Damage: damage})
	if target.monster != nil {
		w.provoke(target.monster, by.player)
	}
	if target.HP > 0 {
		return
	}
	w.act(target, target.Facing, rules.Dead, 0)
	w.Events = append(w.Events, Event{Kind: Died, Pose: target.Pose, Object: target.ID, By: by.ID})
	if target.player != nil {
		w.killPlayer(target.player, by)
	} else {
		w.killMonster(target.monster)
	}
}

func (w *World) heal(o *Object, hp int) {
	if o.HP < o.MaxHP && o.State != rules.Dead {
		o.HP = min(o.HP+hp, o.MaxHP)
		w.touch(o)
	}
}

// sideways returns a direction at right angles to d.
func sideways(d grid.Dir) grid.Dir {
	if d == grid.Up || d == grid.Down {
		return grid.Right
	}
	return grid.Down
}
