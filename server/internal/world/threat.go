package world

import (
	"slices"

	"github.com/cango/cango/grid"
	"github.com/cango/cango/internal/rules"
)

// dodgeMargin allows for the frame that showed the wind-up having been held back.
const dodgeMargin = 60

// threat is a monster's blow that has landed on a player's cell. The damage
// waits for one round trip, because a dodge that was in time on the player's
// screen may still be on its way.
type threat struct {
	by          *Object
	cells       []grid.Cell
	damage      int
	landed, due rules.Millis
}

func (r *Room) threaten(p *Player, by *Object, cells []grid.Cell, damage int) {
	wait := min(p.RoundTrip+dodgeMargin, r.Rules.Rewind.Monster)
	p.threats = append(p.threats, threat{by, cells, damage, r.now, r.now + wait})
}

// landThreats deals the damage that can no longer be dodged: because the wait
// is over, or because the player has seen the blow fall.
func (r *Room) landThreats(p *Player, seen rules.Millis) {
	for i := 0; i < len(p.threats); {
		t := p.threats[i]
		if r.now < t.due && seen < t.landed {
			i++
			continue
		}
		p.threats = slices.Delete(p.threats, i, i+1)
		r.hurt(&p.Object, t.by, t.damage)
	}
}

// dodge forgets the threats that p has stepped out of.
func (p *Player) dodge() {
	p.threats = slices.DeleteFunc(p.threats, func(t threat) bool { return !slices.Contains(t.cells, p.Cell) })
}
