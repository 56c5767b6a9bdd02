package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// strike lands a player's attack or skill.
func (r *Room) strike(p *Player, attack *rules.AttackKind, cmd rules.Command) {
	by, damage := &p.Object, attack.Damage(r.Damage(p))
	r.showPredicted(by, attack.Effect(), attack.Reach)
	switch attack.Shape {
	case rules.Strike:
		if target := r.struck(p, cmd); target != nil {
			r.hurt(target, by, damage)
		}
	case rules.Ring:
		for _, target := range r.foesOn(by, rules.Disc(r.board, p.Cell, attack.Reach)) {
			r.hurt(target, by, damage)
			r.freeze(target, attack.Freeze)
		}
	case rules.Shot:
		r.fire(by, p.Cell, attack, damage)
	}
}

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
		return r.now >= b.player.protectedUntil && (a.player == nil || r.Map.PvP)
	}
	return b.monster != nil && a.player != nil
}

// foesOn returns those on some cells whom a blow from a can hurt, each once.
func (r *Room) foesOn(a *Object, cells []grid.Cell) (foes []*Object) {
	for _, c := range cells {
		if o := r.creatureAt(c); r.foes(a, o) && !slices.Contains(foes, o) {
			foes = append(foes, o)
		}
	}
	return foes
}

// hurt is the only way to deal damage.
func (r *Room) hurt(target, by *Object, damage int) {
	for _, p := range [...]*Player{target.player, by.player} {
		if p != nil {
			p.fightUntil = r.now + r.Rules.Player.Fight
		}
	}
	if target.player != nil && by.player != nil {
		damage = rules.Scale(damage, r.Rules.Player.PvPPercent)
	}
	if target.player != nil {
		damage -= damage * r.Armour(target.player) / 100
	}
	if target.monster != nil {
		r.stakeIn(target.monster, by.player, min(damage, target.HP))
	}
	target.HP = max(target.HP-damage, 0)
	r.markChanged(target)
	r.Events = append(r.Events, Event{Kind: Hit, Pose: target.Pose, Object: target.ID, By: by.ID, Damage: damage})
	if target.monster != nil {
		r.provoke(target.monster, by.player)
	}
	if target.HP > 0 {
		return
	}
	r.act(target, target.Facing, rules.Dead, 0)
	r.Events = append(r.Events, Event{Kind: Died, Pose: target.Pose, Object: target.ID, By: by.ID})
	if target.player != nil {
		r.fell(target.player, by)
	} else {
		r.killMonster(target.monster)
	}
}

func (r *Room) heal(o *Object, hp int) {
	if o.HP < o.MaxHP && o.State != rules.Dead {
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
