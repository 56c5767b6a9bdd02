package world

import (
	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
	"github.com/cango/cango/internal/wiring"
)

// Command carries out a player's command, and says why not if it did nothing.
func (r *Room) Command(p *Player, cmd rules.Command, now rules.Millis) rules.Refusal {
	r.now = now
	if p.building {
		return rules.Blocked
	}
	refusal := r.command(p, cmd)
	p.actedAt, p.clockLead, p.ownCell = now, cmd.Clock-now, p.Cell
	r.settle()
	if p.markStale { // with the answer, or a script would pull the same lever again
		r.refreshGoal(p)
	}
	return refusal
}

func (r *Room) command(p *Player, cmd rules.Command) rules.Refusal {
	r.landThreats(p, cmd.Seen)
	body, refusal := p.Kit.Apply(p.Body, cmd, r.board)
	if refusal == rules.Done && cmd.Action.UsesItem() {
		return r.useItem(p, cmd.Intent)
	}
	if body == p.Body {
		return refusal
	}
	p.Body, p.protectedUntil = body, 0
	if leapt := cmd.Action == rules.Teleport || cmd.Action.IsSkill() && p.Kit.Ability(cmd.Action).Dash; leapt && refusal == rules.Done {
		p.Facing = body.Facing
		r.showPredicted(&p.Object, rules.TeleportEffect, p.Cell.Distance(body.Cell))
	}
	from, ahead := p.Cell, p.Cell.Step(body.Facing, 1)
	bumped := cmd.Action == rules.Step && refusal == rules.Blocked
	if bumped && (cmd.Swap && r.swap(p, ahead) || r.bump(p, ahead)) {
		p.Body.Cell, p.Body.Doing, refusal = ahead, rules.Moving, rules.Done
	} else if bumped || cmd.Action == rules.Attack {
		r.greet(p, ahead, bumped)
	}
	r.act(&p.Object, body.Facing, p.Body.Doing, body.BusyUntil-cmd.Clock)
	if refusal != rules.Done {
		return refusal
	}
	r.countDeed(p, deeds[cmd.Action])
	r.followThrough(p, cmd, from)
	return rules.Done
}

// followThrough does in the room what a command has done to p's body.
func (r *Room) followThrough(p *Player, cmd rules.Command, from grid.Cell) {
	if p.Body.Cell != from {
		r.arrive(p, from)
	}
	switch cmd.Action {
	case rules.Jump:
		r.trigger(&p.Object, rules.OnJump, 0, nil)
	case rules.Teleport:
		p.trail = nil
		p.Warps++
		r.triggerAt(&p.Object, from, rules.Trigger(cmd.Action.Ability()), 0, nil)
	case rules.Attack, rules.Skill, rules.Skill2, rules.Skill3:
		r.trigger(&p.Object, rules.Trigger(cmd.Action.Ability()), 0, nil)
		r.useAbility(p, cmd)
	}
}

// arrive brings p to the cell that its body has reached.
func (r *Room) arrive(p *Player, from grid.Cell) {
	r.move(&p.Object, p.Body.Cell) // unless a swap has
	if len(r.things) > 0 {
		r.tread(p, from)
	}
	p.dodge()
	r.pickUp(p)
	p.restarted = false
	r.walkAway(p)
	if r.camps {
		r.passCamps(p)
	}
	if portal := r.portals[p.Cell]; portal != nil {
		if missing, barred := r.unmet(p, portal.When); barred {
			r.narrate(p, "This way is shut. "+r.explain("It", missing))
		} else if portal.Stair == "" {
			r.goThrough(p, &portal.Effects)
		} else if p.run == nil {
			r.takeStair(p, from, FirstFloor(0, 0, portal.Stair == wiring.DailyStair))
		} else {
			r.muster()
		}
	}
}
