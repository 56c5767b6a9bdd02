package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// blow is an attack, a skill, or the work of a perk or of the ground, as someone does it.
type blow struct {
	by   *Object
	kind *rules.AttackKind
	// damage is its maker's, which the kind scales.
	damage int
	// with is the ability that it is part of. Only those make hits, so perks cannot feed on their own work.
	with rules.Action
}

// next returns another kind of blow by the same hand, which makes no hits.
func (b blow) next(kind *rules.AttackKind) blow { return blow{by: b.by, kind: kind, damage: b.damage} }

// useAbility lands a player's attack or skill.
func (r *Room) useAbility(p *Player, cmd rules.Command) {
	kind, ability := *p.class.Ability(cmd.Action), p.Kit.Ability(cmd.Action)
	kind.Reach = ability.Reach
	b := blow{&p.Object, &kind, p.Damage, cmd.Action}
	if cmd.Action.IsSkill() {
		b.damage = rules.Scale(b.damage, 100+p.Stats.SkillDamage)
	}
	if !ability.Dash {
		r.showPredicted(b.by, ability.Effect, ability.Reach)
	}
	var target *Object
	if kind.Shape == rules.Strike || kind.Shape == rules.Lunge {
		target, kind.Shape = r.struck(p, cmd), rules.Target
	}
	r.perform(b, p.Cell, p.Cell.Step(p.Facing, 1), target)
}

// perform does a blow at once, from a cell. at is where it is aimed, and target who at, which may be nil.
func (r *Room) perform(b blow, from, at grid.Cell, target *Object) {
	var cells []grid.Cell
	var struck []*Object
	switch b.kind.Shape {
	case rules.Shot:
		r.fire(b, from)
		return
	case rules.Self:
		cells, struck = []grid.Cell{from}, []*Object{b.by}
	case rules.Target:
		cells = []grid.Cell{at}
		if r.concerns(b, target) {
			struck = []*Object{target}
		}
	default:
		cells = r.area(b.kind, b.by, from, at)
		struck = r.concerned(b, cells)
	}
	if push := b.kind.Push; push != 0 { // whoever would be in another's way goes first
		slices.SortStableFunc(struck, func(x, y *Object) int {
			return push * (from.Distance(y.nearest(from)) - from.Distance(x.nearest(from)))
		})
	}
	for _, o := range struck {
		r.land(b, o, cells)
	}
	r.finish(b, cells, from, at, target)
}

// land has a blow fall on a creature. What a monster aims at a player can still be dodged.
func (r *Room) land(b blow, o *Object, cells []grid.Cell) {
	if o.player != nil && b.by.player == nil {
		r.threaten(o.player, b, cells)
	} else {
		r.affect(b, o)
	}
}

// finish does what a blow does whether or not it has struck anyone.
func (r *Room) finish(b blow, cells []grid.Cell, from, at grid.Cell, target *Object) {
	kind := b.kind
	if ground := r.Rules.Grounds[kind.Ground]; ground != nil {
		r.lay(b.next(&ground.Do), ground, cells)
	}
	if m := b.by.monster; m != nil && kind.Summon != "" {
		r.summon(m, kind.Summon, max(kind.Count, 1))
	}
	if p := b.by.player; p != nil && kind.Refresh > 0 {
		r.refresh(p, kind.Refreshes, kind.Refresh)
	}
	for i := range kind.Then {
		r.performShown(b.next(&kind.Then[i]), from, at, target)
	}
}

// performShown is perform for a blow that no wind-up or prediction has shown.
func (r *Room) performShown(b blow, from, at grid.Cell, target *Object) {
	if kind := b.kind; kind.Shape == rules.Ring && kind.Ground == "" {
		r.showAt(b.by, from, kind.Effect(), kind.Reach)
	} else if kind.Shape == rules.Rain && kind.Ground == "" {
		r.showAt(b.by, at, kind.Effect(), kind.Radius)
	}
	r.perform(b, from, at, target)
}

// concerns reports whether a blow is for o, which may be nil.
func (r *Room) concerns(b blow, o *Object) bool {
	switch by := b.by; {
	case !b.kind.Kindly():
		return r.foes(by, o)
	case o == nil || o.State == rules.Dead:
		return false
	case by.player != nil:
		return o == by || o.player != nil && !r.Map.PvP
	}
	return o.monster != nil
}

// concerned returns those on some cells whom a blow is for, each once.
func (r *Room) concerned(b blow, cells []grid.Cell) (found []*Object) {
	for _, c := range cells {
		if o := r.creatureAt(c); r.concerns(b, o) && !slices.Contains(found, o) {
			found = append(found, o)
		}
	}
	return found
}

// affect does to one creature all that a blow does.
func (r *Room) affect(b blow, o *Object) {
	kind := b.kind
	if o.State == rules.Dead || !o.OnBoard { // a perk may have got there first
		return
	}
	if m := o.monster; m != nil && b.with.IsSkill() && m.Windup != nil && m.Windup.Breakable() {
		r.stagger(m, m.Windup.attack.Stagger)
	}
	if kind.Hurts() {
		r.wound(o, b, kind.Damage(b.damage))
	} else if m := o.monster; m != nil && b.by.player != nil {
		r.engage(m, b.by.player, 0)
	}
	if b.with != 0 && !kind.Kindly() {
		r.trigger(b.by, rules.OnHit, b.with, o)
	}
	hp, shield := r.ration(o, kind)
	r.heal(o, hp)
	r.shield(o, shield, kind.For)
	r.afflict(o, rules.Stun, kind.Freeze)
	if s, known := rules.StatusOf(kind.Status); known {
		r.afflict(o, s, kind.For)
	}
	if kind.Push != 0 && o != b.by {
		r.shove(o, b.by.nearest(o.Cell), kind.Push)
	}
}

// shoveTime is how long a player is slowed for each cell that a monster would be pushed.
const shoveTime = 400

// shove moves a monster some cells away from one, or toward it if that is negative, and breaks
// its wind-up. A player is only slowed, since their client could not foresee the move.
func (r *Room) shove(o *Object, from grid.Cell, cells int) {
	if o.player != nil {
		r.afflict(o, rules.Slow, rules.Millis(max(cells, -cells))*shoveTime)
	}
	for n := max(cells, -cells); n > 0 && o.monster != nil && o.State != rules.Dead && !o.steadfast(); n-- {
		way := from.Toward(o.nearest(from))
		if cells < 0 {
			way = o.nearest(from).Toward(from)
		}
		if to := o.Cell.Step(way, 1); !r.roomFor(o, to) || !r.move(o, to) {
			break
		}
		o.Windup, o.monster.route = nil, nil
	}
}

// refresh shortens the cooldown of one of p's abilities, or with no name of every skill.
func (r *Room) refresh(p *Player, name string, by rules.Millis) {
	for a := rules.Attack; a <= rules.Teleport; a++ {
		if a.Ability() == name || name == "" && a.IsSkill() {
			ready := &p.Body.Ready[a-rules.Attack]
			*ready = max(*ready-by, 0)
		}
	}
	r.markChanged(&p.Object)
}
