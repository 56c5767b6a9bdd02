package game

import "github.com/cango/cango/internal/rules"

// ponderTime is how long MyPlayer stands still before an onlooker takes them to be looking at their offer.
const ponderTime rules.Millis = 700

// person returns some words about MyPlayer: the first for its own player, or else its name and the second.
func (p *play) person(own, named string) string {
	if p.onlooker {
		return p.Me.Name + named
	}
	return own
}

// showPick opens the talent or the boon that waits for one who stands in peace, and returns when that may change.
func (p *play) showPick() rules.Millis {
	wait := p.Me.Body.BusyUntil + ponderTime - p.Me.Clock(p.now)
	waits := p.Me.Sheet.GetTalentOffer() != nil && !p.Me.Sheet.GetFighting() && p.Me.Body.Doing != rules.Dead
	p.showsTalents = waits && wait <= 0
	if waits && wait > 0 {
		return p.now + wait
	}
	return never
}
