package client

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// Foe reports whether MyPlayer can hurt o, which may be nil.
func (r *Replica) Foe(o *Object) bool {
	if o == nil || o.State == rules.Dead {
		return false
	}
	family := o.Template.Family()
	return family == rules.Monster || family == rules.Player && r.Map.PvP
}

// Resolve completes an intent from what is on screen: its direction, and for a
// melee attack the hit claim. It also returns the room time of that picture.
func (r *Replica) Resolve(in rules.Intent, now rules.Millis) (rules.Intent, rules.Millis) {
	me := r.Me
	melee := me.Kit.Ability(rules.Attack).Reach == 1
	seen := r.frameTime - max(r.Backdate-(now-r.frameAt), 0)
	if in.Action == rules.Step && melee {
		if o := r.CreatureAt(me.Body.Cell.Step(in.Dir, 1)); r.Foe(o) && o.Template.Family() == rules.Monster {
			in.Action = rules.Attack
		}
	}
	if in.Dir == grid.None {
		in.Dir = me.Body.Facing
		if in.Action == rules.Attack || in.Action.IsSkill() {
			in.Dir, _ = me.Kit.Aim(in.Action, me.Body, r.board, func(c grid.Cell) bool {
				o, _ := r.foeShownOn(c, now)
				return o != nil
			})
		}
	}
	if in.Action == rules.Attack && melee {
		if o, there := r.foeShownOn(me.Body.Cell.Step(in.Dir, 1), now); o != nil {
			in.Target, seen = o.ID, min(seen, there)
		}
	}
	return in, seen
}

// foeShownOn returns a foe that the player sees on c, and a room time at which it
// was there. It may have left since, and still be gliding off or on its way to
// the player's eyes.
func (r *Replica) foeShownOn(c grid.Cell, now rules.Millis) (*Object, rules.Millis) {
	if o := r.CreatureAt(c); r.Foe(o) {
		return o, r.frameTime
	}
	for _, o := range r.objects {
		if !r.Foe(o) {
			continue
		}
		o.glide(now)
		if seen, ok := o.shownOn(c, now-r.Backdate); ok {
			return o, seen
		}
	}
	return nil, 0
}
