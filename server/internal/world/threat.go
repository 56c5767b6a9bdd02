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
	blow        blow
	cells       []grid.Cell
	landed, due rules.Millis
}

func (r *Room) threaten(p *Player, b blow, cells []grid.Cell) {
	p.threats = append(p.threats, threat{b, cells, r.now, r.now + r.hearing(p)})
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
		r.affect(t.blow, &p.Object)
	}
}

// dodge forgets the threats that p has stepped out of.
func (p *Player) dodge() {
	p.threats = slices.DeleteFunc(p.threats, func(t threat) bool { return !slices.Contains(t.cells, p.Cell) })
}
